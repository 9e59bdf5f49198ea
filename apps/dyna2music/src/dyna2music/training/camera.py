"""A simulated camera on a dancer who faces it."""

import torch
from torch import Tensor

from dance_core.learning.randomness import chance, per_row
from dance_core.pose import simulation
from dance_core.pose.markers import HIPS
from dance_core.pose.simulation import turn


def film(points: Tensor, rough: bool = True) -> Tensor:
    """From 3D to 2D. `rough` is from any side, by a hand-held camera, and with a tracker's errors."""
    like = points[:, :1, :1, 0]
    points = turn(points, torch.randn_like(like) * torch.where(chance(like, 0.2), 2.0, 0.35) * rough, 0, 2)
    points = turn(turn(points, per_row(like, -0.25, 0.25), 1, 2), per_row(like, -0.08, 0.08), 0, 1)
    points = simulation.project(points, per_row(points, 2.5, 8))
    if not rough:
        return points
    points = simulation.shake(points)
    followed = points - points[:, :, HIPS].mean(2, keepdim=True)
    points = simulation.track(torch.where(chance(points, 0.1), followed, points))
    return points.masked_fill(simulation.unseen(points), torch.nan)
