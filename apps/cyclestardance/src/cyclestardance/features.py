"""The paper's 67 motion features at 30 fps.

They are the exponential maps of 21 joints, the pelvis's with its heading removed, and then the root's change in height,
its step to the side and forwards, and its change of heading. The head and the hands are the joints left out.
"""

import numpy as np
import torch.nn.functional as F
from torch import Tensor

from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY, OPPOSITE
from dance_core.motion.heading import heading
from dance_core.motion.motion import Motion
from dance_core.motion.tensors import from_exponential, pose_body

FPS, COUNT, MUSIC_COUNT = 30, 67, 35
JOINTS = [joint for joint, name in enumerate(BODY.names) if name not in ("head", "left_hand", "right_hand")]
ANGLES = 3 * len(JOINTS)
_MIRROR = [3 * JOINTS.index(OPPOSITE[joint]) + axis for joint in JOINTS for axis in range(3)] + [*range(ANGLES, COUNT)]
_MIRROR_SIGNS = [1, -1, -1] * len(JOINTS) + [1, -1, 1, -1]
_SLOTS = [JOINTS.index(joint) if joint in JOINTS else len(JOINTS) for joint in range(len(BODY))]


def angles(body: Motion) -> np.ndarray:
    """(frames, 21, 3), at the motion's own rate."""
    turns = body.rotations[:, JOINTS]
    turns[:, 0] = rot.about(1, -heading(body)) @ turns[:, 0]
    return rot.to_exponential(turns)


def motion_features(body: Motion) -> np.ndarray:
    """(frames, 67), for a motion on the 24-joint body."""
    body = body.resampled(FPS)
    way = heading(body)
    step = rot.apply(rot.about(1, -way), np.diff(body.root, axis=0, prepend=body.root[:1]))
    turn = np.diff(way, prepend=way[0])[:, None]
    return np.hstack([angles(body).reshape(-1, ANGLES), step[:, [1, 0, 2]], turn]).astype(np.float32)


def mirrored(features: Tensor) -> Tensor:
    return features[..., _MIRROR] * features.new_tensor(_MIRROR_SIGNS)


def positions(features: Tensor) -> Tensor:
    """(..., 67) -> (..., 24, 3): the joints about the pelvis, with the heading removed."""
    turns = F.pad(features[..., :ANGLES], (0, 3)).unflatten(-1, (-1, 3))[..., _SLOTS, :]
    return pose_body(from_exponential(turns))[0]
