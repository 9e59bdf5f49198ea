"""Puts a generated dance on a stage: feet that hold the floor, and a dancer who stays near the middle."""

from dataclasses import replace

import numpy as np
from scipy.ndimage import gaussian_filter1d

from dance_core.motion.contacts import FEET, foot_contacts, on_the_floor
from dance_core.motion.foot_locking import lock_feet
from dance_core.motion.motion import Motion

_GROUND = np.array([1, 0, 1], np.float32)
_CARRIED_SHARE, _CARRY_SECONDS = 0.9, 0.05
_HOMING_SECONDS = 5
_FASTEST_SUPPORT, _FASTEST_SLIP = 2.5, 1.6  # metres a second, of a low foot before and after the pelvis is carried


def staged(body: Motion, contacts: np.ndarray) -> Motion:
    """`contacts` is the generator's own, (frames, 4). It misses many, so any foot that is low counts too."""
    if len(body) < 2:
        return body
    steps = np.gradient(body.positions[:, FEET], axis=0) * _GROUND
    supports = contacts | foot_contacts(body, _FASTEST_SUPPORT)
    stillest = np.where(supports, np.linalg.norm(steps, axis=-1), np.inf).argmin(1)
    slip = steps[np.arange(len(steps)), stillest] * supports.any(1, keepdims=True)
    # A planted foot that slips is mostly a pelvis that travelled wrongly.
    root = body.root - _CARRIED_SHARE * gaussian_filter1d(slip, _CARRY_SECONDS * body.fps, axis=0).cumsum(0)
    root -= gaussian_filter1d(root, _HOMING_SECONDS * body.fps, axis=0, mode="reflect") * _GROUND
    body = on_the_floor(replace(body, root=root.astype(np.float32)))
    return lock_feet(body, contacts | foot_contacts(body, _FASTEST_SLIP))
