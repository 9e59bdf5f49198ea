"""Random values for augmenting batches of (batch, frames, ...) tensors."""

import math

import torch
import torch.nn.functional as F
from torch import Tensor


def uniform(low: float, high: float, *shape: int) -> Tensor:
    return low + (high - low) * torch.rand(shape)


def per_row(like: Tensor, low: float, high: float) -> Tensor:
    """One uniform value for each row, shaped to broadcast against `like`."""
    return uniform(low, high, len(like), *[1] * (like.ndim - 1))


def chance(like: Tensor, probability: float) -> Tensor:
    """True for about this share of the rows."""
    return per_row(like, 0, 1) < probability


def wander(like: Tensor, period: float, *shape: int) -> Tensor:
    """Noise of (batch, frames, *shape) that takes a new unit normal value every `period` frames."""
    batch, frames = like.shape[:2]
    knots = torch.randn(batch, math.prod(shape), max(round(frames / period), 2))
    return F.interpolate(knots, frames, mode="linear").mT.reshape(batch, frames, *shape)
