import pytest

from dance_core.atomic import atomic


def write(path, text, failure=None):
    with atomic(path) as partial:
        partial.write_text(text)
        if failure:
            raise failure


def test_a_result_takes_its_name_in_a_new_folder(tmp_path):
    write(tmp_path / "a" / "b" / "result.txt", "whole")
    assert [path.read_text() for path in (tmp_path / "a" / "b").iterdir()] == ["whole"]


@pytest.mark.parametrize("failure", [OSError, KeyboardInterrupt])
def test_a_failure_keeps_the_old_file_and_leaves_nothing(tmp_path, failure):
    write(old := tmp_path / "old.txt", "old")
    for path in (old, tmp_path / "a" / "b" / "new.txt"):
        with pytest.raises(failure):
            write(path, "half", failure)
    assert list(tmp_path.iterdir()) == [old]
    assert old.read_text() == "old"
