import numpy as np
import pytest

from cafedance.dataset.formation import shape_of
from cafedance.dataset.labelling import Evidence, Labeller, Sight
from cafedance.dataset.splitting import split_sources
from cafedance.knowledge.base import KnowledgeBase
from dance_core.motion.rotations import unit

CENTRES = unit(np.random.default_rng(0).normal(size=(3, 64)))


def looks(kinds):
    rows = unit(CENTRES[kinds] + 0.04 * np.random.default_rng(len(kinds)).normal(size=(len(kinds), 64)))
    return Evidence(np.arange(len(kinds)), rows.astype("f"), np.full((len(kinds), 1), np.nan, "f"))


def labeller(kinds, labels):
    return Labeller(looks(kinds), labels, KnowledgeBase.load(), Sight(0.7, {}))


def test_labels_spread_to_what_is_alike_and_to_nothing_else():
    model = labeller([0, 0, 1, 1] + [0, 1, 2] * 4, ["helou", "helou", "khon", "khon"] + [None] * 12)
    guesses, confidence = model(looks([0, 1, 2]))
    assert guesses[:2] == ["helou", "khon"]
    assert (confidence >= 0.85).tolist() == [True, True, False]


def test_one_known_culture_does_not_claim_everything():
    assert (labeller([0, 2], ["helou", None])(looks([0, 2, 1]))[1] >= 0.85).tolist() == [True, False, False]


def test_a_file_in_the_wrong_folder_is_doubted():
    trust = labeller([0] * 8 + [1] * 9, ["helou"] * 9 + ["khon"] * 8).confidence_in_names()
    assert np.flatnonzero(trust < 0.85).tolist() == [8]


ANGLES = np.arange(8) * np.pi / 4


@pytest.mark.parametrize(
    ("places", "shape"),
    [
        ([(0, 5)], "solo"),
        ([(0, 5), (1, 7)], "pair"),
        ([(-2, 6.1), (-1, 5.8), (0, 6.2), (1, 5.9), (2, 6)], "line"),
        ([(-2, 4), (0, 6), (2, 8)], "line"),
        (np.column_stack([2 * np.cos(ANGLES), 7 + 2.6 * np.sin(ANGLES)]), "circle"),
        ([(-2, 5), (0, 7), (2, 5), (-2, 9), (2, 9), (0.5, 6.5)], "scatter"),
    ],
)
def test_formations(places, shape):
    assert shape_of(np.array(places, float)) == shape


def test_each_culture_is_trained_on_and_shared_footage_is_in_one_split():
    cultures = {"00000000": "rare", "10000000": "a", "80000000": "a", "90000000": "a", "f0000000": "a"}
    splits = split_sources(cultures, [("f0000000", "10000000")])
    assert list(splits.values()) == ["train", "test", "train", "train", "test"]


def test_a_dropped_copy_does_not_take_a_cultures_only_video_into_the_test_split():
    splits = split_sources({"00000000": "", "80000000": "rare", "90000000": ""}, [("00000000", "80000000")])
    assert splits["80000000"] == "train"
