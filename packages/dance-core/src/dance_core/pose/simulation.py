"""Motion capture as a camera and a pose tracker would see it: the training data for models that read landmarks.

Points are (batch, frames, markers, 2 or 3) at 30 Hz, for a leading part of `markers.LANDMARKS`.
"""

import torch
from torch import Tensor

from dance_core.learning.randomness import chance, per_row, wander
from dance_core.pose import markers


def turn(points: Tensor, angle: Tensor, a: int, b: int) -> Tensor:
    """Turn axis `b` towards axis `a`. The angle broadcasts against one coordinate."""
    axes, cos, sin = list(points.unbind(-1)), angle.cos(), angle.sin()
    axes[a], axes[b] = axes[a] * cos + axes[b] * sin, axes[b] * cos - axes[a] * sin
    return torch.stack(axes, -1)


def swap_sides(points: Tensor) -> Tensor:
    return points[:, :, markers.OPPOSITE[: points.shape[2]]]


def mirror(points: Tensor) -> Tensor:
    """As a mirror shows it, with left and right named anew."""
    return swap_sides(torch.cat([-points[..., :1], points[..., 1:]], -1))


def project(points: Tensor, distance: Tensor) -> Tensor:
    """What a camera this far along +z sees, with y down, in metres at the origin's depth."""
    return points[..., :2] * torch.tensor([1, -1]) * distance / (distance - points[..., 2:]).clamp_min(1)


def shake(points: Tensor) -> Tensor:
    """A hand-held camera's zooms and pans."""
    points = points * (wander(points, 40, 1, 1) * per_row(points, -0.15, 0.15).relu()).exp()
    return points + wander(points, 24, 1, 2) * per_row(points, -0.15, 0.15).relu()


def track(points: Tensor) -> Tensor:
    """A tracker's errors: blur, jitter, stray limbs, swapped sides, and repeated or missing frames."""
    batch, frames, count, axes = points.shape
    padded = torch.cat([points[:, :1], points, points[:, -1:]], 1)
    points = torch.where(chance(points, 0.3), (padded[:, :-2] + 2 * points + padded[:, 2:]) / 4, points)
    error = per_row(points, 0.001, 0.014) * (0.6 * wander(points, 8, count, 1)).exp()
    points = points + error * (torch.randn_like(points) + 1.5 * wander(points, 4, count, axes))
    stray = (wander(points, 3, count, 1) - 1.6).relu() * chance(points, 0.5)
    points = points + 0.2 * stray * wander(points, 4, count, axes)
    points = torch.where(chance(points, 0.25) & (wander(points, 4, 1, 1) > 1.7), swap_sides(points), points)
    clock, rows = torch.arange(frames), torch.arange(batch)[:, None]
    repeated = chance(points[..., 0, 0], 0.15) & (torch.rand(batch, frames) < 0.18)
    points = points[rows, (clock - repeated.long()).clamp_min(0)]
    step = torch.where(chance(points[..., 0, 0], 0.1), torch.randint(2, 4, (batch, 1)), 1)  # 15 or 10 fps
    before = clock // step * step
    share = ((clock - before) / step)[..., None, None]
    return torch.lerp(points[rows, before], points[rows, (before + step).clamp_max(frames - 1)], share)


def unseen(points: Tensor) -> Tensor:
    """A mask of (batch, frames, markers, 1): legs below the frame, hidden joints, and frames with nobody found."""
    count = points.shape[2]
    landmark = torch.tensor(markers.LANDMARKS[:count])[:, None]
    below = landmark >= 25 + 2 * per_row(points, 0, 10).floor()
    hidden = chance(points, 0.3) & (wander(points, 16, count, 1) > 1.3)
    return below | hidden | (chance(points, 0.2) & (wander(points, 8, 1, 1) > 1.4))
