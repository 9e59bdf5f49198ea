"""Measures of style transfer: CycleDance's FMD and FPD, and how much choreography is kept."""

from collections.abc import Iterable

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import find_peaks

from dance_core.metrics.frechet import frechet_distance
from dance_core.metrics.joints import about_pelvis, positions_at
from dance_core.motion.body import JOINT, both
from dance_core.motion.motion import Motion

_FPS = 30
_EXTREMITIES = [*both("wrist"), *both("ankle"), JOINT["head"]]


def _dynamics(motion: Motion) -> np.ndarray:
    positions = positions_at(motion, _FPS)
    parts = np.diff(positions, axis=0)[1:] * _FPS, np.diff(positions, 2, axis=0) * _FPS
    return np.concatenate(parts, 1).reshape(len(positions) - 2, -1)


def _key_poses(motion: Motion) -> np.ndarray:
    positions = positions_at(motion, _FPS)
    acceleration = np.linalg.norm(np.diff(positions, 2, axis=0), axis=-1).mean(1)
    peaks = find_peaks(acceleration)[0] + 1
    keys = peaks if len(peaks) > 1 else np.array([0, -1])  # a still or smooth motion has only its ends
    return (positions - positions[:, :1])[keys].reshape(len(keys), -1)


def fmd(motions: Iterable[Motion], reference: Iterable[Motion]) -> float:
    """The Fréchet distance between frames' joint velocities and their changes in one frame, in m/s at 30 fps."""
    first, second = (np.concatenate([_dynamics(motion) for motion in group]) for group in (motions, reference))
    return frechet_distance(first, second)


def fpd(motions: Iterable[Motion], reference: Iterable[Motion]) -> float:
    """The Fréchet distance between key poses, which are those at peaks of acceleration, in metres from the pelvis."""
    first, second = (np.concatenate([_key_poses(motion) for motion in group]) for group in (motions, reference))
    return frechet_distance(first, second)


def content(source: Motion, result: Motion) -> float:
    """How the smoothed paths of wrists, ankles and head about the pelvis correlate: 1 if unchanged, 0 if unrelated.

    It covers the time that both last. Each path's mean is removed, so that sharing a body's shape scores nothing.
    """
    paths = [about_pelvis(positions_at(motion, _FPS))[:, _EXTREMITIES] for motion in (source, result)]
    a, b = (gaussian_filter1d(path[: min(map(len, paths))], 0.1 * _FPS, axis=0, mode="nearest") for path in paths)
    a, b = a - a.mean(0), b - b.mean(0)
    return float((a * b).sum() / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-12))
