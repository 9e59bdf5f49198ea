import pytest

from cafedance.knowledge.base import SHIPPED, KnowledgeBase
from dance_core.errors import DanceError


def test_the_shipped_base_is_ten_distinct_dances_by_108_attributes():
    base = KnowledgeBase.load()
    assert len(base.vocabulary) == 108
    assert len({tuple(base.vector(name)) for name in base.names}) == 10
    assert {"helou", "tibetan", "uyghur", "mongolian"} <= set(base.names)
    assert all(dance.sources for dance in base.dances.values())


def edited(tmp_path, addition):
    (path := tmp_path / "mine.toml").write_text(SHIPPED.read_text("utf-8") + addition, "utf-8-sig", newline="\r\n")
    return KnowledgeBase.load(path)


def test_a_copy_saved_on_windows_adds_a_tradition(tmp_path):
    base = edited(tmp_path, '[dances.khon]\naliases = ["โขน"]\nattributes = ["Mask", "hand-signs"]')
    assert base.aliases["โขน"] == "khon"
    assert [base.vocabulary[n] for n in base.vector("khon").nonzero()[0]] == ["mask", "hand signs"]


@pytest.mark.parametrize(
    ("addition", "message"),
    [
        ('[dances.khon]\nattributes = ["masks"]', "Did you mean 'mask'"),
        ('[dances.khon]\naliases = ["Kathak"]', "names both kathak and khon"),
        ("[dances.khon]\nalias = []", "dances.khon.alias"),
        ("[dances.khon", "not TOML"),
    ],
)
def test_a_mistake_is_named(tmp_path, addition, message):
    with pytest.raises(DanceError, match=message):
        edited(tmp_path, addition)
