import numpy as np
import pytest

from dance_core.audio.sound import Sound
from dance_core.metrics.likeness import Catalogue, rolls_at_three_tempos


def tune(seed, bpm, key=0, skip=0):
    """Eight bars of random eighth notes, and their beats."""
    notes = np.random.default_rng(seed).integers(55, 90, 64)[skip:] + key
    pitch = (440 * 2 ** ((notes - 69) / 12)).repeat(round(30 / bpm * 16_000))
    return Sound(np.float32(np.sin(2 * np.pi * pitch.cumsum() / 16_000)), 16_000), np.arange(33) * 60 / bpm


@pytest.mark.parametrize("heard_as", [1, 2])
def test_a_copy_is_found_in_another_key_at_another_tempo(heard_as):
    catalogue = Catalogue([rolls_at_three_tempos(*tune(seed, 120))[0] for seed in range(3)])
    sound, beats = tune(1, 100, key=-3, skip=10)
    rolls = rolls_at_three_tempos(sound, beats[::heard_as])
    first, second, third = np.concatenate([catalogue.likeness(roll) for roll in rolls]).max(0)
    assert second > 0.9
    assert max(first, third) < 0.35


def test_likeness_is_the_best_centred_cosine():
    track, roll = (np.random.default_rng(count).integers(50, size=(72, count), dtype=np.uint8) for count in (60, 48))

    def unit(x):
        x = x - x.mean(0) - x.mean(1, keepdims=True) + x.mean()
        return x / np.linalg.norm(x)

    cosines = [(unit(roll[6:-6]) * unit(track[k : k + 60, t : t + 48])).sum() for k in range(13) for t in range(13)]
    assert Catalogue([track]).likeness(roll).item() == pytest.approx(max(cosines), abs=1e-5)
