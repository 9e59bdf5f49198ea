"""Whether a dance is on its music's beat. Beats are rising times in seconds."""

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import argrelmin

from dance_core.metrics.joints import positions_at, speeds
from dance_core.motion.motion import Motion
from dance_core.rhythm.beats import Beats

_FPS, _SHIFTS = 60, 48
_CYCLES_A_BEAT = (0.5, 1, 2)
_WRONG_TEMPOS = (0.79, 0.87, 0.93, 1.07, 1.15, 1.23)


def motion_beats(motion: Motion) -> np.ndarray:
    """The dance's pauses: minima of mean joint speed, smoothed over 5 frames at 60 fps as Bailando does."""
    return argrelmin(gaussian_filter1d(speeds(positions_at(motion, _FPS), _FPS).mean(1), 5))[0] / _FPS


def closeness(events: np.ndarray, others: np.ndarray, sigma: float = 0.05) -> float:
    """The mean over events of exp(-d^2 / 2 sigma^2), with d the distance to the nearest other. 0 if either is empty."""
    if not len(events) or not len(others):
        return 0.0
    nearest = others[np.searchsorted((others[1:] + others[:-1]) / 2, events)]
    return float(np.exp(-np.square((events - nearest) / sigma) / 2).mean())


def _during(motion: Motion, beats: np.ndarray) -> np.ndarray:
    return beats[(beats >= 0) & (beats < motion.duration)]


def beat_alignment(motion: Motion, beats: np.ndarray, sigma: float = 0.05) -> float:
    """Mean closeness of each music beat to a pause in the motion, from 0 to 1 (Bailando). More pauses raise it."""
    return closeness(_during(motion, beats), motion_beats(motion), sigma)


def pause_alignment(motion: Motion, beats: np.ndarray, sigma: float = 0.05) -> float:
    """Mean closeness of each pause in the motion to a music beat, from 0 to 1 (FACT's direction)."""
    return closeness(motion_beats(motion), beats, sigma)


def beat_gain(motion: Motion, beats: np.ndarray, sigma: float = 0.05) -> float:
    """Beat alignment, less its mean over all shifts of the music: 0 for unrelated music, however many the pauses."""
    pauses, beats = motion_beats(motion), _during(motion, beats)
    shifts = np.arange(_SHIFTS) / _SHIFTS * (np.median(np.diff(beats)) if len(beats) > 1 else motion.duration)
    scores = [closeness((beats + shift) % motion.duration, pauses, sigma) for shift in shifts]
    return scores[0] - float(np.mean(scores))


def beat_locking(motion: Motion, beats: np.ndarray) -> float:
    """The share of the variance in the joints' speeds that the beat's phase explains, less that at wrong tempos."""
    speed = speeds(positions_at(motion, _FPS), _FPS)
    speed -= speed.mean(0)
    if len(beats) < 2 or np.abs(speed).max() < 1e-6:
        return 0.0
    place = Beats(beats).place(np.arange(len(speed)) / _FPS)

    def explained(tempo: float) -> float:
        angles = 2 * np.pi * tempo * place[:, None] * _CYCLES_A_BEAT
        basis = np.linalg.qr(np.hstack([np.cos(angles), np.sin(angles)]))[0]
        return float(np.square(basis.T @ speed).sum() / np.square(speed).sum())

    return explained(1) - float(np.mean([explained(tempo) for tempo in _WRONG_TEMPOS]))
