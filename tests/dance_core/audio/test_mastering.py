import numpy as np
import pyloudnorm
import pytest

from dance_core.audio.mastering import master
from dance_core.audio.sound import Sound


@pytest.mark.parametrize("gain", [0.01, 5])
def test_drums_end_at_the_standard_loudness_without_clipping(gain):
    time = np.arange(96_000) / 32_000
    drums = np.random.default_rng(0).normal(size=len(time)) * np.exp(-(time % 0.5) / 0.05) + 0.3 * np.cos(900 * time)
    result = master(Sound(np.float32(gain * drums), 32_000))
    assert (result.rate, result.duration) == (48_000, 3)
    assert pyloudnorm.Meter(48_000).integrated_loudness(result.samples) == pytest.approx(-14, abs=0.5)
    assert np.abs(result.samples).max() < 0.795
    assert np.abs(result.samples[[0, -1]]).max() < 1e-4


def test_silence_stays_silent():
    assert not master(Sound(np.zeros(48_000, np.float32), 48_000)).samples.any()


def test_a_long_sound_is_mastered_over_itself_without_a_seam():
    tones = [np.float32(0.1 * np.sin(2 * np.pi * 441.3 * np.arange(61 * rate) / rate)) for rate in (30_720, 48_000)]
    samples = np.zeros(62 * 48_000, np.float32)
    samples[: len(tones[0])] = tones[0]
    result = master(Sound(samples[: len(tones[0])], 30_720), out=samples)
    assert np.shares_memory(result.samples, samples)
    ours, true = result.samples[48_000:-24_000], tones[1][48_000:-24_000]
    assert np.abs(ours - true * ours.std() / true.std()).max() < 1e-3
