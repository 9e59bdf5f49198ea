"""Where MediaPipe's landmarks sit on the 24-joint body."""

import numpy as np
import torch
from torch import Tensor

from dance_core.motion.body import JOINT
from dance_core.pose import landmarks

# The left landmark, the joint that carries it, and its place on that joint's axes.
_LEFT_SIDE = [
    (11, "left_shoulder", (0, 0, 0)),
    (13, "left_elbow", (0, 0, 0)),
    (15, "left_wrist", (0, 0, 0)),
    (23, "left_hip", (0.03, 0.02, 0)),
    (25, "left_knee", (0, 0, 0)),
    (27, "left_ankle", (0, 0, 0)),
    (31, "left_foot", (0, 0, 0.03)),
    (7, "head", (0.075, 0.05, -0.01)),
    (29, "left_ankle", (-0.01, -0.05, -0.04)),
    (17, "left_wrist", (0.08, -0.01, -0.03)),
    (19, "left_wrist", (0.09, -0.01, 0.02)),
]
_MARKERS = [(landmarks.NOSE, "head", (0.0, 0.03, 0.11))] + [
    marker
    for index, joint, (x, y, z) in _LEFT_SIDE
    for marker in ((index, joint, (x, y, z)), (index + 1, joint.replace("left", "right"), (-x, y, z)))
]

LANDMARKS = [index for index, _, _ in _MARKERS]
"""The landmarks that have a marker. The first 15 are `landmarks.BODY`."""
OPPOSITE = [LANDMARKS.index(landmarks.OPPOSITE[index]) for index in LANDMARKS]
SHOULDERS, ARMS, HIPS = slice(1, 3), slice(3, 7), slice(7, 9)
JOINTS = [JOINT[joint] for _, joint, _ in _MARKERS]
_PLACES = np.array([place for _, _, place in _MARKERS], np.float32)


def heading_of(points: Tensor) -> Tensor:
    """(..., markers, 3) -> (..., 1): the turn about the vertical that would square the shoulders and hips to +z."""
    across = -(points[..., SHOULDERS, :].diff(dim=-2) + points[..., HIPS, :].diff(dim=-2))
    return torch.atan2(across[..., 2], across[..., 0])


def markers(positions: Tensor, orientations: Tensor) -> Tensor:
    """From the body's (..., 24, 3) and (..., 24, 3, 3) in the world to (..., markers, 3)."""
    places = torch.as_tensor(_PLACES, device=positions.device)
    return positions[..., JOINTS, :] + (orientations[..., JOINTS, :, :] * places[:, None]).sum(-1)
