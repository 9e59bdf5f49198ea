"""Finishes music like a record: a standard loudness, no clipping, and no click at either end."""

from itertools import pairwise

import numpy as np
import pyloudnorm
from scipy.ndimage import maximum_filter1d, uniform_filter1d

from dance_core.audio.sound import Sound
from dance_core.audio.writing import RATE
from dance_core.windows import window_starts

# Lossy codecs overshoot the peaks that they are given.
_CEILING = 10 ** (-2 / 20)
_BASS_HERTZ = 200
_LIMITER_SECONDS, _FADE_IN_SECONDS, _FADE_OUT_SECONDS = 0.012, 0.004, 0.25
_PIECE, _REACH = 30 * RATE, RATE // 5  # samples that are worked on at once, and the limiter's context for them


def master(sound: Sound, lufs: float = -14.0, out: np.ndarray | None = None) -> Sound:
    """The sound at 48 kHz and at this integrated loudness (ITU-R BS.1770), with peaks under -2 dB.

    The result is written at the start of `out`. A sound of a lower rate may lie there too, and so is never held twice.
    """
    count = round(sound.duration * RATE)
    samples = np.empty(count, np.float32) if out is None else out[:count]
    _resample(sound, samples)
    edges = window_starts(len(samples), 0, _PIECE).tolist()
    for _ in range(3):  # limiting takes back some of each gain
        shortfall = lufs - _loudness(np.split(samples, edges[1:-1]))
        if np.isfinite(shortfall):
            samples *= np.float32(10 ** (shortfall / 20))
            before = samples[:0]
            for start, end in pairwise(edges):
                piece = np.concatenate([before, samples[start : end + _REACH]])
                limited, before = _limit(piece)[len(before) :], samples[start:end][-_REACH:].copy()
                samples[start:end] = limited[: end - start]
        if abs(shortfall) < 1:
            break
    rise, fall = round(_FADE_IN_SECONDS * RATE), round(_FADE_OUT_SECONDS * RATE)
    samples[:rise] *= np.linspace(0, 1, rise)
    samples[-fall:] *= np.cos(np.linspace(0, np.pi / 2, fall)) ** 2
    return Sound(samples, RATE)


def _resample(sound: Sound, out: np.ndarray) -> None:
    """From the end, so that nothing is written over before it is read. Each piece has a second of context."""
    for start in reversed(range(0, len(out), _PIECE)):
        piece, first = out[start : start + _PIECE], max(start // RATE - 1, 0)
        around = sound.samples[first * sound.rate : ((start + _PIECE) // RATE + 1) * sound.rate]
        fine = Sound(around, sound.rate).resampled(RATE).lasting((start + len(piece)) / RATE - first)
        piece[:] = fine.samples[-len(piece) :]


def _loudness(pieces: list[np.ndarray]) -> float:
    powers = [10 ** (pyloudnorm.Meter(RATE).integrated_loudness(piece) / 10) for piece in pieces]
    return float(10 * np.log10(np.mean([power for power in powers if power > 0]))) if max(powers) > 0 else -np.inf


def _limit(samples: np.ndarray) -> np.ndarray:
    """Most peaks are a kick's bass. Ducking that first spares the attack above it."""
    width = round(RATE / _BASS_HERTZ / 3) | 1
    bass = uniform_filter1d(uniform_filter1d(samples, width), width)
    excess = np.maximum(np.abs(samples) - np.float32(_CEILING), 0)
    samples = samples - bass * _duck(np.minimum(excess / (np.abs(bass) + np.float32(1e-6)), np.float32(0.6)))
    return samples * (1 - _duck(1 - _CEILING / np.maximum(np.abs(samples), np.float32(_CEILING))))


def _duck(needed: np.ndarray) -> np.ndarray:
    """A smooth reduction that is nowhere less than the one needed, since the averages stay in the maximum's reach."""
    reach = round(_LIMITER_SECONDS * RATE) // 2 * 2
    return uniform_filter1d(uniform_filter1d(maximum_filter1d(needed, 2 * reach + 1), reach + 1), reach + 1)
