import numpy as np
import pytest

from dance_core.audio.sound import Sound
from dance_core.rhythm.beats import Beats
from dyna2music.accent import accent

RATE = 32_000


def gain(hertz, times):
    """In decibels, of a steady tone with a beat at 0.5 s."""
    sound = Sound(np.cos(2 * np.pi * hertz * np.arange(RATE) / RATE).astype(np.float32), RATE)
    accent(sound, Beats.steady(120, 0, 0.2))
    return 20 * np.log10(np.abs(sound.samples[np.rint(np.array(times) * RATE).astype(int)]))


def test_the_sound_dips_before_a_beat_and_peaks_on_it():
    assert gain(4000, [0.26, 0.499, 0.501, 0.59, 0.74]) == pytest.approx([0, -10, 12.8, 1.1, 0.2], abs=0.2)


def test_the_bass_is_left_alone():
    assert gain(50, [0.49, 0.51]) == pytest.approx([0, 0], abs=0.1)
