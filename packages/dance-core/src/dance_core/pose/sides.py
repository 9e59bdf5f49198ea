"""Repairs frames in which the pose network took left for right."""

import numpy as np

from dance_core.pose.landmarks import BODY, COUNT, OPPOSITE, torso_length

_SAME = np.arange(COUNT)
_LEGS = _SAME >= 23
# As found; all swapped; the legs swapped; all but the legs swapped.
_ORDERS = np.stack([_SAME, OPPOSITE, np.where(_LEGS, OPPOSITE, _SAME), np.where(_LEGS, _SAME, OPPOSITE)])
# Charged each frame, so that the network's own reading wins wherever it lasts.
_DOUBT = np.array([0, 0.02, 0.012, 0.02])


def side_orders(points: np.ndarray) -> np.ndarray:
    """For (frames, 33, 2) in a row, the order of landmarks, (frames, 33), in which the body moves least.

    A real turn brings the two sides together before they cross. A mistake trades them in a single frame.
    """
    readings = points[:, _ORDERS[:, BODY]] / max(float(np.median(torso_length(points))), 1e-6)
    moves = np.linalg.norm(readings[1:, :, None] - readings[:-1, None], axis=-1).mean(-1)
    totals, choices = _DOUBT, []
    for move in moves:
        choices.append((move + totals).argmin(1))
        totals = (move + totals).min(1) + _DOUBT
    path = [int(totals.argmin())]
    for choice in reversed(choices):
        path.append(int(choice[path[-1]]))
    return _ORDERS[path[::-1]]
