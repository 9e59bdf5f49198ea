"""Bends the network's guess until it lies on the landmarks, for poses that are unlike any that it was trained on."""

import torch
import torch.nn.functional as F
from torch import Tensor

from dance_core.motion.contacts import FEET
from dance_core.motion.tensors import from_exponential, pose_body
from dance_core.pose.lift.network import Lifted, in_metres
from dance_core.pose.markers import markers
from dance_core.pose.simulation import project, turn

_STEPS, _RATE = 25, 0.03
_KNOT_FRAMES = 4  # corrections are smooth, so the tracker's jitter stays out
_TOLERANCE = 0.06  # metres; landmarks much further off are probably wrong
_STIFFNESS = 1.5


def fit_to_picture(guess: Lifted, points: Tensor, world: Tensor, seen: Tensor) -> Lifted:
    """The arguments after `guess` are the network's."""
    frames = points.shape[1]
    target, weight = in_metres(points, world, seen)[0].nan_to_num(), seen.float()
    count = weight.sum(2, keepdim=True).clamp_min(1)
    target = (target - (target * weight).sum(2, keepdim=True) / count) * weight
    pitch, nearness = guess.camera.median(1).values.unbind(-1)
    knots = points.new_zeros(1, guess.rotations.shape[2] * 3, frames // _KNOT_FRAMES + 2, requires_grad=True)

    def bent() -> Tensor:
        bends = F.interpolate(knots, frames, mode="linear").mT.unflatten(-1, (-1, 3))
        return guess.rotations @ from_exponential(bends)

    # torch.optim would import the compiler, which takes longer than the whole fit.
    momentum, energy = torch.zeros_like(knots), torch.zeros_like(knots)
    for step in range(_STEPS):
        with torch.enable_grad():
            shown = project(turn(markers(*pose_body(bent())), -pitch, 1, 2), 1 / nearness.clamp(0.1, 0.7))
            shown = (shown - (shown * weight).sum(2, keepdim=True) / count) * weight
            zoom = (shown * target).sum((2, 3), keepdim=True) / (shown.square().sum((2, 3), keepdim=True) + 1e-6)
            misfit = ((shown * zoom - target) / _TOLERANCE).square().sum(-1).log1p().sum()
            (slope,) = torch.autograd.grad(misfit + _STIFFNESS * _KNOT_FRAMES * knots.square().sum(), knots)
        momentum, energy = momentum.lerp(slope, 0.3), energy.lerp(slope.square(), max(0.1, 1 / (step + 1)))
        knots.data -= _RATE * (1 - step / _STEPS) * momentum / (energy.sqrt() + 1e-3)

    rotations = bent().detach()
    before, after = (pose_body(turns)[0][:, :, FEET, 1].amin(2) for turns in (guess.rotations, rotations))
    return guess._replace(rotations=rotations, height=guess.height + before - after)
