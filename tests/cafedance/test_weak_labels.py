import unicodedata

import pytest

from cafedance.dataset.weak_labels import weak_labels
from cafedance.knowledge.base import KnowledgeBase

KNOWLEDGE = KnowledgeBase.load()


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("2019/郁南禾楼舞表演.mp4", "helou"),
        ("藏族舞蹈/day 1/IMG_0001.MOV", "tibetan"),
        ("Монгол бүжиг/a.mp4", "mongolian"),
        ("कथक/1.mp4", "kathak"),
        (unicodedata.normalize("NFD", "부채춤.mp4"), "chaoxian"),
        ("UyghurDance02.mp4", "uyghur"),
        ("tibetan/andai.mp4", "mongolian"),
        ("Yi/a.mp4", "yi"),
        ("yi_dance.mp4", "yi"),
        ("zhang yi birthday.mp4", None),
        ("kathakali.mp4", None),
        ("kathak vs bharatanatyam.mp4", None),
        ("蒙古族街舞.mp4", None),
        ("tibetan/hip-hop encore.mp4", None),
        ("Sema/day 2/a.mp4", "Sema"),
        ("raw videos/2021-03/DCIM/a.mp4", None),
    ],
)
def test_a_name_gives_its_label(name, label):
    assert weak_labels([name], "videos", KNOWLEDGE) == [label]


def test_a_folders_name_is_one_tradition_however_it_is_spelt_and_in_file_names_too():
    names = ["Khon/a.mp4", "KHON/b.mp4", "unsorted/khon 3.mp4", "unsorted/c.mp4"]
    assert weak_labels(names, "videos", KNOWLEDGE) == ["Khon", "Khon", "Khon", None]


def test_the_root_counts_only_if_it_is_a_known_tradition():
    assert [weak_labels(["a.mp4"], root, KNOWLEDGE) for root in ("Helou 2020", "tmp-x7")] == [["helou"], [None]]
