"""Gives each piece its own room. The codec's sound is drier than any record's."""

import numpy as np
from scipy.signal import oaconvolve

from dyna2music.model.spectrograms import SAMPLE_RATE

_PIECE = 30 * SAMPLE_RATE
_HERTZ = (60, 110, 230, 450, 900, 3500, 11_000)
_SENT_DECIBELS = (-20, -12, -6, -2, 0, 0, -2)  # a bass in the room would be mud
_EARLIEST_SECONDS = 0.02


def add_room(samples: np.ndarray, random: np.random.Generator) -> None:
    """In place."""
    time = np.arange(3 * SAMPLE_RATE // 2) / SAMPLE_RATE
    echoes = random.normal(size=len(time)) * np.exp(-time / random.uniform(0.28, 0.48)) * (time > _EARLIEST_SECONDS)
    sent = np.interp(np.log1p(np.fft.rfftfreq(len(time), 1 / SAMPLE_RATE)), np.log(_HERTZ), _SENT_DECIBELS)
    echoes = np.fft.irfft(np.fft.rfft(echoes / np.linalg.norm(echoes)) * 10 ** (sent / 20))
    echoes = (random.uniform(0.45, 0.7) * echoes * (time < time[-1] - 0.05)).astype(np.float32)
    for start in reversed(range(0, len(samples), _PIECE)):  # from the end, so that no echo is echoed
        tail = oaconvolve(samples[start : start + _PIECE], echoes)[: len(samples) - start]
        samples[start : start + len(tail)] += tail
