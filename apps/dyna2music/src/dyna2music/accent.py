"""Makes each beat plain, as a gate and a transient shaper would, so that no off-beat can outweigh it.

The sound dips just before the beat and snaps back on it. Nothing moves in time.
"""

from itertools import pairwise

import numpy as np
from scipy.ndimage import gaussian_filter1d

from dance_core.audio.sound import Sound
from dance_core.rhythm.beats import Beats

_DIP, _SNAP, _LIFT = (-10, 0.09), (12, 0.005), (3, 0.09)  # decibels, and the seconds that they take
_RISE_SECONDS = 0.001
_BASS_SECONDS = 0.00045  # a Gaussian that halves the power at 300 Hz


def accent(sound: Sound, beats: Beats) -> None:
    """In place. The bass is left alone: lifted, its peaks would make the limiter duck every beat again."""
    times = beats.reaching(sound.duration).times
    edges = np.concatenate([[-np.inf], (times[1:] + times[:-1]) / 2, [np.inf]]).clip(0, sound.duration)
    for beat, (start, end) in zip(times, pairwise(np.rint(edges * sound.rate).astype(int)), strict=True):
        piece, since = sound.samples[start:end], np.arange(start, end) / sound.rate - beat
        before = _DIP[0] * np.exp(-np.square(since / _DIP[1]))
        after = sum(decibels * np.exp(-since.clip(0) / seconds) for decibels, seconds in (_SNAP, _LIFT))
        decibels = before + (after - before) * (since / _RISE_SECONDS + 0.5).clip(0, 1)
        piece += (10 ** (decibels / 20) - 1) * (piece - gaussian_filter1d(piece, _BASS_SECONDS * sound.rate))
