"""What the generator hears besides the beat: onset strength and loudness.

Timbre and harmony are left out. With only 60 pieces behind AIST++, they would name the piece and its choreography.
"""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from dance_core.audio.beat_network import FRAME_RATE, band_powers
from dance_core.audio.features import ENVELOPE, MFCC
from dance_core.audio.sound import Sound

COUNT = 2
_LIVELIEST, _QUIETEST = 0.15, -1.5
_FULL_BAND_DECIBELS, _DECIBELS_A_UNIT = 3, 30


class Cues:
    def __init__(self, onsets: np.ndarray, loudness: np.ndarray, rate: float) -> None:
        self._values, self._rate = np.stack([onsets, loudness], -1, dtype=np.float32), rate

    @classmethod
    def of_sound(cls, sound: Sound) -> "Cues":
        level = 10 * np.log10(band_powers(sound).numpy() + 1e-8)
        rise = np.maximum(np.diff(level, axis=0, prepend=level[:1]), 0).mean(1)
        return cls(rise, level.mean(1), FRAME_RATE)

    @classmethod
    def of_features(cls, features: np.ndarray, rate: float) -> "Cues":
        """From the 35 music features of AIST++. The first MFCC is the sum of 128 bands' decibels over its root."""
        return cls(features[:, ENVELOPE], features[:, MFCC.start] / np.sqrt(128), rate)

    def at(self, times: np.ndarray) -> np.ndarray:
        """(times, COUNT), each in its own standard deviations, and NaN where there is no music."""
        smooth = gaussian_filter1d(self._values, self._rate / 60, axis=0)
        scaled = ((smooth - smooth.mean(0)) / (smooth.std(0) + 1e-3)).clip(-3, 3)
        clock = np.arange(len(scaled)) / self._rate
        return np.stack([np.interp(times, clock, cue, right=np.nan) for cue in scaled.T], -1, dtype=np.float32)

    def energy(self, times: np.ndarray) -> np.ndarray:
        """How hard to dance: 0 for the song's usual level, a little more at its height, and far less in silence."""
        level = gaussian_filter1d(self._values[:, 1], self._rate / 2, mode="reflect")
        wanted = ((level - np.quantile(level, 0.7) + _FULL_BAND_DECIBELS) / _DECIBELS_A_UNIT).clip(
            _QUIETEST, _LIVELIEST
        )
        return np.interp(times, np.arange(len(level)) / self._rate, wanted).astype(np.float32)
