"""Whether a body could move like this. Lower is better."""

import numpy as np

from dance_core.metrics.joints import positions_at
from dance_core.motion.body import ANKLES, TOES
from dance_core.motion.contacts import floor_level
from dance_core.motion.motion import Motion

_FPS = 30


def foot_slide(motion: Motion) -> float:
    """The mean ground speed of the stiller toe, in m/s, while a toe is within 5 cm of the floor."""
    toes = positions_at(motion, _FPS)[:, TOES]
    speed = np.linalg.norm(np.diff(toes[..., ::2], axis=0), axis=-1).min(1) * _FPS
    grounded = toes[1:, :, 1].min(1) < floor_level(toes) + 0.05
    return float(speed[grounded].mean()) if grounded.any() else 0.0


def pfc(motion: Motion) -> float:
    """EDGE's physical foot contact: the root should not accelerate unless a foot is planted. Stillness scores 0."""
    positions = positions_at(motion, _FPS)
    acceleration = np.diff(positions[:, 0], 2, axis=0)
    acceleration[:, 1] = np.maximum(acceleration[:, 1], 0)  # falling needs no foot
    push = np.linalg.norm(acceleration, axis=-1)
    steps = np.linalg.norm(np.diff(positions[1:, [ANKLES, TOES], ::2], axis=0), axis=-1).min(1)
    return float((push / (push.max() + 1e-12) * steps.prod(1)).mean() * 1e4)
