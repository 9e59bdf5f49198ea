import numpy as np
import pytest

from dance_core.audio import features
from dance_core.audio.beats import BeatTracker
from dance_core.audio.sound import Sound
from dance_core.errors import DanceError
from dance_core.metrics.tempo import f_measure

RATE = 22_050


def groove(beats, seconds):
    """A kick on each beat, and a louder hi-hat between the beats."""
    time = np.arange(seconds * RATE) / RATE

    def since(events):
        return time - np.concatenate([[-9], events])[np.searchsorted(events, time, "right")]

    kick, hat = since(beats), since((beats[1:] + beats[:-1]) / 2)
    noise = np.diff(np.random.default_rng(0).normal(size=len(time) + 1))
    kicks = np.sin(2 * np.pi * (55 * kick - 2 * np.exp(-kick / 0.02))) * np.exp(-kick / 0.08)
    return Sound(np.float32(0.5 * kicks + 0.2 * noise * np.exp(-hat / 0.03)), RATE)


@pytest.mark.parametrize(("bpm", "seconds"), [(124, 60), (101.5, 8), (140, 3)])
def test_beats_are_on_the_kick_to_the_very_end(bpm, seconds):
    truth = np.arange(0.17, seconds, 60 / bpm)
    found = BeatTracker()(groove(truth, seconds))
    assert found.within(seconds) == pytest.approx(truth, abs=0.025)
    assert found.bpm == pytest.approx(bpm, rel=0.005)


def test_a_band_that_speeds_up_is_followed():
    truth = np.cumsum(60 / np.linspace(112, 124, 100))
    assert f_measure(truth[truth < 50], BeatTracker()(groove(truth, 50)).within(50)[1:]) > 0.97


@pytest.mark.parametrize(("seconds", "message"), [(1, "too short"), (3, "silent")])
def test_no_beat_is_made_up(seconds, message):
    with pytest.raises(DanceError, match=message):
        BeatTracker()(Sound(np.zeros(seconds * RATE, np.float32), RATE))


def test_features_mark_the_note_the_hits_and_the_beats():
    drums = groove(np.arange(0.5, 4, 0.5), 4)
    note = 0.2 * np.sin(2 * np.pi * 440 * np.arange(4 * RATE) / RATE)
    values = features.music_features(Sound(np.float32(drums.samples + note), RATE), BeatTracker()(drums))
    assert values.shape == (120, 35)
    assert values[:, features.CHROMA].mean(0).argmax() == 9
    assert {15, 30, 45, 60, 75, 90, 105} <= set(np.flatnonzero(values[:, features.BEATS]))
    hats = np.arange(0.75, 3.5, 0.5)
    for times in (features.onsets(drums), np.flatnonzero(values[:, features.PEAKS]) / 30):
        assert np.abs(times[:, None] - hats).min(0).max() < 0.05
