"""Where the floor is, and when the feet are on it. Positions are the 24-joint body's, (frames, 24, 3)."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from dance_core.motion.body import ANKLES, TOES

FEET = ANKLES + TOES
TOE_HEIGHT = 0.02  # of the toe joint above the sole
_CONTACT_HEIGHTS = np.array([0.12, 0.12, 0.06, 0.06])
_CONTACT_SPEED = 0.35  # metres a second


def floor_level(toes: np.ndarray) -> float:
    """From (frames, 2, 3): the height at which the lower toe rests. A few bad frames do not move it."""
    return float(np.quantile(toes[..., 1].min(1), 0.1))


def foot_contacts(positions: np.ndarray, fps: float) -> np.ndarray:
    """(frames, 4): whether the left and right ankle, then the left and right toe, are low and nearly still."""
    feet = positions[:, FEET]
    velocity = gaussian_filter1d(feet, max(fps / 40, 0.6), axis=0, order=1, mode="nearest") * fps
    low = feet[..., 1] - floor_level(positions[:, TOES]) < _CONTACT_HEIGHTS
    contacts: np.ndarray = low & (np.linalg.norm(velocity, axis=-1) < _CONTACT_SPEED)
    return contacts
