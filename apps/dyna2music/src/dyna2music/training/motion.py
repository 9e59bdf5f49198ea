"""Pretrains the motion encoder: it must restore joints and moments that are hidden from it."""

import torch
from torch import Tensor, nn

from dance_core.learning.randomness import wander
from dance_core.pose.landmarks import BODY
from dyna2music.model.motion_encoder import RESTORED
from dyna2music.model.pulse import joint_features

_JOINT_MASK, _FRAME_MASK = 0.7, 1.1  # thresholds on unit noise, which hide about a fifth and a tenth


def masked(points: Tensor) -> tuple[Tensor, Tensor]:
    hidden = (wander(points, 8, len(BODY), 1) > _JOINT_MASK) | (wander(points, 3, 1, 1) > _FRAME_MASK)
    return points.masked_fill(hidden, torch.nan), points


def restoration_loss(model: nn.Module, shown: Tensor, points: Tensor) -> Tensor:
    truth = joint_features(points).unflatten(-1, (len(BODY), -1))
    error = (model(shown, restored=True) - truth[..., :RESTORED]).abs()
    return (error * (1 - truth[..., -1:])).mean()
