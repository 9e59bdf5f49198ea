"""Turned squares of a frame, which is what the pose networks look at.

A region is a row of (centre x, centre y, side, angle), in pixels and clockwise radians.
"""

from typing import Literal

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

_MARGIN = 1.25


def region_around(hips: np.ndarray, rim: np.ndarray) -> np.ndarray:
    """The regions, (..., 4), that hold a body upright, from its centre and the top of the circle round it."""
    x, y = np.moveaxis(rim - hips, -1, 0)
    return np.stack([hips[..., 0], hips[..., 1], 2 * _MARGIN * np.hypot(x, y), np.arctan2(x, -y)], -1)


def turning(regions: np.ndarray) -> np.ndarray:
    """(..., 2, 2): multiplying a row vector by this takes it from the region's axes to the frame's."""
    cos, sin = np.cos(regions[..., 3]), np.sin(regions[..., 3])
    return np.stack([np.stack([cos, sin], -1), np.stack([-sin, cos], -1)], -2)


def to_frame(points: np.ndarray, regions: np.ndarray) -> np.ndarray:
    """(regions, points, 2), from 0 to 1 across each region -> pixels."""
    pixels: np.ndarray = (points - 0.5) @ turning(regions) * regions[:, None, 2:3] + regions[:, None, :2]
    return pixels


def mismatch(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """How far apart two regions are, as a share of their size."""
    shift = np.linalg.norm(a[..., :2] - b[..., :2], axis=-1) / np.maximum(a[..., 2], b[..., 2])
    zoom = np.abs(np.log(a[..., 2] / b[..., 2]))
    turn = np.abs((a[..., 3] - b[..., 3] + np.pi) % (2 * np.pi) - np.pi)
    distance: np.ndarray = np.maximum.reduce([shift, zoom / 2, turn / 4])
    return distance


def crop(image: np.ndarray, region: np.ndarray, side: int, outside: Literal["zeros", "border"]) -> Tensor:
    """The region as (1, 3, side, side), from 0 to 255."""
    axes = turning(region) * region[2] / 2
    reach, size = np.abs(axes).sum(0) + 2, np.array(image.shape[1::-1])
    low = np.clip(region[:2] - reach, 0, size - 1).astype(int)
    high = np.clip(region[:2] + reach, low + 1, size).astype(int)
    step = max(int(region[2] / side / 1.5), 1)  # pixels that no sample would touch need not be converted
    # Channels first, so that the copy runs along rows and not over three values at a time.
    patch = np.ascontiguousarray(image[low[1] : high[1] : step, low[0] : high[0] : step].transpose(2, 0, 1), np.float32)
    half = np.array(patch.shape[:0:-1]) * step / 2
    # MediaPipe samples at the corners of its output pixels, and the networks' answers assume it.
    ticks = torch.arange(side) * (2 / side) - 1
    centre, (across, down) = torch.tensor((region[:2] - low + step / 2) / half - 1), torch.tensor(axes / half)
    grid = (centre + ticks[:, None] * across).float() + (ticks[:, None] * down).float()[:, None]
    return F.grid_sample(torch.from_numpy(patch)[None], grid[None], padding_mode=outside, align_corners=False)
