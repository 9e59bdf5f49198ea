import pytest

from cafedance.dataset.corrections import read_corrections, write_template
from dance_core.errors import DanceError

NAMES = ["=1+1.mp4", "day 1/a, b.mp4", "day 1/舞.mp4", "day 10/c.mp4"]


def read(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "c.csv").write_bytes(text.encode(encoding))
    return read_corrections(path, NAMES, ["kathak", "helou"], {"禾楼舞": "helou"})


@pytest.mark.parametrize(
    "text",
    [
        "file,culture\nday 1/舞.mp4,helou",
        "\ufeffFile;Culture;Note\r\n;;\r\n.\\day 1\\舞.mp4; Helou ;seen twice\r\n./=1+1.mp4;;\r\n",
        "sep=;\nculture;file\n禾楼舞;./day 1/舞.mp4\n",
        'Corrections, May\n\nfile\tculture\n"day 1/舞.mp4"\tHELOU\n',
    ],
)
def test_a_sheet_is_read_however_it_was_saved(tmp_path, text):
    assert read(tmp_path, text) == {"day 1/舞.mp4": "helou"}


def test_a_files_row_outranks_its_folders(tmp_path):
    corrected = read(tmp_path, 'file,culture\n"day 1/a, b.mp4",Drop\nday 1/,Khon')
    assert corrected == {"day 1/a, b.mp4": "drop", "day 1/舞.mp4": "Khon"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("file,culture\nday 10/d.mp4,helou", "line 2: there is no file .* Did you mean 'day 10/c.mp4'"),
        ("file,culture\nday 10,kathk", "nearly 'kathak'"),
        ("file,culture\nday 10,kathak\nday 10,helou", "both kathak and helou"),
        ("file,culture\nday 1/a, b.mp4,helou", "more cells"),
        ("day 10,helou", "must name the columns"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(DanceError, match=message):
        read(tmp_path, text)


def test_another_encoding_is_not_guessed(tmp_path):
    with pytest.raises(DanceError, match="UTF-8"):
        read(tmp_path, "file,culture\nday 1/舞.mp4,helou", "gbk")


def test_the_template_holds_no_formula_and_corrects_nothing(tmp_path):
    write_template(path := tmp_path / "c.csv", NAMES)
    assert path.read_text("utf-8-sig").splitlines()[1] == "./=1+1.mp4,"
    assert read_corrections(path, NAMES, [], {}) == {}
