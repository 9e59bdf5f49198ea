"""Spatio-spectral motion decomposition (section 3.2): the slow and fast energy of each body part."""

import torch
import torch.nn.functional as F
from torch import Tensor

from dance_core.pose.markers import HIPS, SHOULDERS
from dance_core.pose.poses import RATE

# The part that each of the 15 joints is in: the torso, then the left and right arm and leg; or upper and lower body.
_PART_OF = {5: (0, 0, 0, 1, 2, 1, 2, 0, 0, 3, 4, 3, 4, 3, 4), 2: (0,) * 7 + (1,) * 8, 1: (0,) * 15}
_SLOW_FRAMES = 2.0  # a Gaussian that halves the amplitude at 2.8 Hz
_CAP = 0.995


def torso_length(points: Tensor) -> Tensor:
    """(batch, frames, 15, axes), NaN where unseen -> (batch, 1, 1, 1)."""
    neck, hips = points[:, :, SHOULDERS].mean(2, keepdim=True), points[:, :, HIPS].mean(2, keepdim=True)
    torso = (neck - hips).norm(dim=-1, keepdim=True).nanmean(1, keepdim=True)
    shoulders = points[:, :, SHOULDERS].diff(dim=2).norm(dim=-1, keepdim=True).nanmean(1, keepdim=True)
    return torch.where(torso.isnan(), 1.6 * shoulders, torso)  # filmed from the waist up


def joint_velocities(points: Tensor) -> Tensor:
    """In torsos a second."""
    steps = points.diff(dim=1) / torso_length(points) * RATE
    return torch.cat([steps[:, :1], steps], 1)


def by_part(values: Tensor, parts: int) -> Tensor:
    """(batch, frames, 15, width) -> (batch, frames, parts, width): the mean over each part's joints."""
    members = F.one_hot(torch.tensor(_PART_OF[parts], device=values.device)).T.to(values.dtype)
    return members / members.sum(1, keepdim=True) @ values


def part_energy(points: Tensor, parts: int = 5, bands: int = 2) -> Tensor:
    """(batch, frames, parts, bands): mean squared speed, capped at each clip's 99.5th percentile. Unseen is still."""
    velocity = joint_velocities(points).nan_to_num(0, 0, 0)
    split = [velocity]
    if bands == 2:
        reach = round(3 * _SLOW_FRAMES)
        kernel = (-((torch.arange(-reach, reach + 1).to(velocity) / _SLOW_FRAMES) ** 2) / 2).softmax(0)
        padded = F.pad(velocity.flatten(2).mT, (reach, reach), "replicate")
        slow = (padded.unfold(2, len(kernel), 1) * kernel).sum(-1).mT.view_as(velocity)
        split = [slow, velocity - slow]
    energy = by_part(torch.stack([band.square().sum(-1) for band in split], -1), parts).float()
    return energy.minimum(energy.quantile(_CAP, dim=1, keepdim=True))
