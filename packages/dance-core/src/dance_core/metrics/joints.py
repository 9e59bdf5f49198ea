"""Views of a motion that several measures share. Each is on the 24-joint body, whatever the motion's own rig."""

import numpy as np

from dance_core.motion import rotations as rot
from dance_core.motion.heading import facing
from dance_core.motion.motion import Motion
from dance_core.motion.retarget import to_body


def positions_at(motion: Motion, fps: float) -> np.ndarray:
    """(frames, 24, 3) in metres."""
    return to_body(motion).resampled(fps).positions.astype(float)


def about_pelvis(positions: np.ndarray) -> np.ndarray:
    """From the pelvis, and turned about the vertical so that the hips and shoulders face +z."""
    return rot.apply(rot.about(1, -np.arctan2(*facing(positions).T))[:, None], positions - positions[:, :1])


def speeds(positions: np.ndarray, fps: float) -> np.ndarray:
    """(frames, joints) in metres a second, centred on each frame."""
    return np.linalg.norm(np.gradient(positions, axis=0), axis=-1) * fps
