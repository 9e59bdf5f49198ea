"""Rotations and the body's pose in torch, with gradients. roma has the first two, but takes seconds to import."""

import torch
import torch.nn.functional as F
from torch import Tensor

from dance_core.motion.body import BODY
from dance_core.motion.kinematics import forward_kinematics


def from_exponential(vectors: Tensor) -> Tensor:
    """(..., 3) -> (..., 3, 3), by Rodrigues' formula."""
    angle = (vectors.square().sum(-1) + 1e-12).sqrt()[..., None, None]
    identity = torch.eye(3).to(vectors)
    cross = torch.linalg.cross(identity.expand(*vectors.shape, 3), vectors[..., None, :])
    outer = vectors[..., :, None] * vectors[..., None, :]
    return angle.cos() * identity + angle.sin() / angle * cross + 2 * ((angle / 2).sin() / angle).square() * outer


def from_columns(columns: Tensor) -> Tensor:
    """(..., 3, 2) -> the rotation whose first column is along the first, and whose second is nearest the second."""
    x = F.normalize(columns[..., 0], dim=-1)
    z = F.normalize(torch.linalg.cross(x, columns[..., 1]), dim=-1)
    return torch.stack([x, torch.linalg.cross(z, x), z], -1)


def pose_body(rotations: Tensor) -> tuple[Tensor, Tensor]:
    """The positions about the pelvis, and the orientations, for (..., 24, 3, 3)."""
    offsets = rotations.new_tensor(BODY.offsets)
    return forward_kinematics(BODY.parents, offsets, rotations, rotations.new_zeros(*rotations.shape[:-3], 3))
