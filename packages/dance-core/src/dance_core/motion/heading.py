"""The way that the 24-joint body faces."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from dance_core.motion.body import both
from dance_core.motion.motion import Motion

_SMOOTHING_SECONDS = 0.1


def facing(positions: np.ndarray) -> np.ndarray:
    """(frames, 2): x and z of the way that the hips and shoulders face. It is short when the body lies on its side."""
    left, right = positions[:, [both("hip"), both("shoulder")]].sum(1).swapaxes(0, 1)
    x, _, z = (left - right).T
    return np.stack([-z, x], -1)


def heading(body: Motion) -> np.ndarray:
    """(frames,) in radians from +z, smoothed, since it is barely defined while a dancer rolls."""
    way = gaussian_filter1d(facing(body.positions), _SMOOTHING_SECONDS * body.fps, axis=0, mode="nearest")
    return np.unwrap(np.arctan2(*way.T))
