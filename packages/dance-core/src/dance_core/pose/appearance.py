"""What a dancer wears, as a few colours that tell them from the others."""

import numpy as np

from dance_core.pose import landmarks
from dance_core.pose.blazepose import Sighting


def _between(starts: list[int], ends: list[int], shares: tuple[float, float]) -> np.ndarray:
    """(24, 33) weights of points along the lines from each start to its end."""
    one_hot, share = np.eye(landmarks.COUNT), np.linspace(*shares, 24 // len(starts))[:, None, None]
    weights: np.ndarray = (one_hot[starts] * (1 - share) + one_hot[ends] * share).reshape(24, -1)
    return weights


# Both sides go into each part, so that a turn or a swap of sides changes nothing.
_PARTS = np.stack(
    [
        _between(landmarks.SHOULDERS, landmarks.HIPS[::-1], (0.15, 0.45)),
        _between(landmarks.SHOULDERS, landmarks.HIPS[::-1], (0.5, 0.8)),
        _between(landmarks.SHOULDERS, landmarks.ELBOWS, (0.3, 1.0)),
        _between(landmarks.HIPS, landmarks.KNEES, (0.2, 0.9)),
        _between(landmarks.KNEES, landmarks.ANKLES, (0.1, 0.8)),
    ]
)


def outfit(image: np.ndarray, sighting: Sighting) -> np.ndarray:
    """(5, 3): the colours of chest, belly, upper arms, thighs and shins, from 0 to 1."""
    spots = np.clip(_PARTS @ sighting.points[:, :2], 0, np.array(image.shape[1::-1]) - 1).astype(int)
    # The root spreads out dark colours, which most dancers wear.
    colours: np.ndarray = np.sqrt(image[spots[..., 1], spots[..., 0]] / np.float32(255)).mean(1)
    return colours


def outfit_distance(a: np.ndarray, b: np.ndarray) -> float:
    """About 0.04 for one dancer at two moments, and over 0.1 for two who are dressed differently."""
    return float(np.linalg.norm(a - b, axis=-1).mean() / np.sqrt(3))
