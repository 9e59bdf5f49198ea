"""Where the floor is, and when the feet are on it."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from dance_core.motion.body import ANKLES, SIDES, TOES
from dance_core.motion.motion import Motion

FEET = ANKLES + TOES
TOE_HEIGHT = 0.02  # of the toe joint above the sole
_CONTACT_HEIGHTS = np.array([0.12, 0.12, 0.06, 0.06])


def floor_level(feet: np.ndarray) -> float:
    """From the feet's (frames, joints, 3): the height at which the lowest rests. A few bad frames do not move it."""
    return float(np.quantile(feet[..., 1].min(1), 0.1))


def foot_joints(motion: Motion) -> list[int]:
    """The left and right ankle, then the left and right toe, among the joints of `motion.with_tips()`."""
    roles = motion.skeleton.roles
    return [roles.get(f"{side}_{part}", roles[f"{side}_ankle"]) for part in ("ankle", "foot") for side in SIDES]


def foot_contacts(motion: Motion, speed: float = 0.35) -> np.ndarray:
    """(frames, 4): whether the left and right ankle, then the left and right toe, are low and slower than this."""
    feet, fps = motion.with_tips().positions[:, foot_joints(motion)], motion.fps
    velocity = gaussian_filter1d(feet, max(fps / 40, 0.6), axis=0, order=1, mode="nearest") * fps
    low = feet[..., 1] - floor_level(feet) < _CONTACT_HEIGHTS
    contacts: np.ndarray = low & (np.linalg.norm(velocity, axis=-1) < speed)
    return contacts


def on_the_floor(body: Motion) -> Motion:
    """A motion of the 24-joint body, raised or lowered until its floor is at y = 0."""
    return body.moved(shift=np.array([0, TOE_HEIGHT - floor_level(body.sampled().positions[:, TOES]), 0]))
