"""Endless training examples for the lift: motion capture, varied, and seen through simulated cameras and trackers."""

from collections.abc import Iterable

import numpy as np
import roma
import torch
from torch import Tensor

from dance_core.learning.randomness import chance, per_row, uniform, wander
from dance_core.motion import rotations as rot
from dance_core.motion.body import JOINT, OPPOSITE, TOES, both
from dance_core.motion.contacts import FEET, TOE_HEIGHT, floor_level
from dance_core.motion.motion import Motion
from dance_core.motion.tensors import from_columns, from_exponential, pose_body
from dance_core.pose import simulation
from dance_core.pose.lift.network import Lifted
from dance_core.pose.markers import HIPS, markers
from dance_core.pose.poses import RATE
from dance_core.pose.simulation import turn

_FPS = 60
_ARMS = slice(JOINT["left_collar"], None)
_LEGS = both("hip") + both("knee") + both("ankle")
_SQUAT = torch.tensor([-1.2, -1.2, 2.2, 2.2, -1, -1])  # their bends in a full one, which street dancers seldom do


class Examples:
    def __init__(self, motions: Iterable[Motion]) -> None:
        turns, roots = [], []
        for motion in (motion.resampled(_FPS) for motion in motions):
            turns.append(rot.to_exponential(motion.rotations))
            roots.append(motion.root - (0, floor_level(motion.positions[:, TOES]) - TOE_HEIGHT, 0))
        self._turns, self._roots = (torch.tensor(np.concatenate(x), dtype=torch.float32) for x in (turns, roots))
        self._length = torch.tensor([len(root) for root in roots])
        self._start = self._length.cumsum(0) - self._length

    def draw(self, batch: int, frames: int = 48, *, vary: bool = True) -> tuple[Tensor, ...]:
        """The network's three inputs, then the fields of the `Lifted` that it should give."""
        rotations, root = self._dance(batch, frames, vary)
        yaw = torch.randn(batch) * torch.where(torch.rand(batch) < 0.4, 2.0, 0.4)
        facing = from_exponential(yaw[:, None] * torch.eye(3)[1])[:, None]
        rotations[:, :, 0], root = facing @ rotations[:, :, 0], (facing @ root[..., None])[..., 0]
        camera = torch.stack([0.17 * torch.randn(batch), 1 / uniform(1.6, 7, batch)], -1)
        inputs = _film(rotations, root - root.mean(1, keepdim=True), camera)
        velocity = torch.gradient(root[..., ::2], dim=1)[0] * RATE
        return *inputs, *Lifted(rotations, velocity, root[..., 1], camera[:, None].expand(-1, frames, -1))

    def _cut(self, batch: int, frames: int) -> tuple[Tensor, Tensor]:
        # Long takes are freestyles, whose poses vary most.
        take = torch.multinomial(self._length**1.5, batch, replacement=True)[:, None]
        steps = torch.arange(frames) * uniform(0.6, 1.25, batch, 1) * _FPS / RATE
        place = (steps + per_row(steps, 0, 1) * (self._length[take] - 2 - steps[:, -1:]).relu()).minimum(
            self._length[take] - 2
        )
        index, share = self._start[take] + place.long(), place.frac()[..., None]
        before, after = (roma.rotvec_to_unitquat(self._turns[index + step]) for step in (0, 1))
        between = before.lerp(after * (before * after).sum(-1, keepdim=True).sign(), share[..., None])
        turns = roma.unitquat_to_rotvec(torch.nn.functional.normalize(between, dim=-1))
        return turns, self._roots[index].lerp(self._roots[index + 1], share)

    def _dance(self, batch: int, frames: int, vary: bool) -> tuple[Tensor, Tensor]:
        turns, root = self._cut(batch, frames)
        if not vary:
            return from_exponential(turns), root
        clearance = pose_body(from_exponential(turns))[0][:, :, FEET, 1].amin(2) + root[..., 1]
        turns[:, :, _ARMS] = torch.where(chance(turns, 0.4), turns.roll(1, 0), turns)[:, :, _ARMS]
        # People at home bend their backs and knees less than street dancers do, and other traditions hold other poses.
        calm = per_row(turns, 0.2, 2.5).clamp(max=1)
        turns[:, :, 1 : _ARMS.start] *= calm
        habit = torch.randn_like(turns[:, :1]) * per_row(turns, -0.1, 0.12).relu()
        habit[:, :, _ARMS] *= 2.5
        turns[:, :, 1:] += habit[:, :, 1:]
        squat = (0.2 + 0.5 * wander(turns, 24, 1)).clamp(0, 1) * chance(turns, 0.2)[..., 0]
        unbent = (1 - turns[:, :, both("knee"), 0].amax(2, keepdim=True) / 2).relu()
        turns[:, :, _LEGS, 0] += squat * unbent * _SQUAT
        root = root * calm[..., 0]
        mirrored = chance(turns, 0.5)
        turns = torch.where(mirrored, turns[:, :, OPPOSITE] * torch.tensor([1, -1, -1]), turns)
        root = torch.where(mirrored[..., 0], root * torch.tensor([-1, 1, 1]), root)
        rotations = from_exponential(turns)
        root[..., 1] = clearance - pose_body(rotations)[0][:, :, FEET, 1].amin(2)
        return rotations, root


def _straightened(rotations: Tensor) -> Tensor:
    """MediaPipe's world landmarks often show the legs and the back as straighter than they are."""
    pelvis, bends, arms = rotations.tensor_split([1, _ARMS.start], 2)
    bends = bends.lerp(torch.eye(3), per_row(bends, -0.3, 0.45).relu())
    return torch.cat([pelvis, from_columns(bends[..., :2]), arms], 2)


def _film(rotations: Tensor, root: Tensor, camera: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """What MediaPipe would report of this dance: 2D points, world landmarks, and which are seen."""
    bodies = torch.stack([markers(*pose_body(turns)) for turns in (rotations, _straightened(rotations))])
    _, batch, _, count, _ = bodies.shape
    pitch, distance = camera[:, 0, None, None], 1 / camera[:, 1, None, None, None]
    # Other builds, and other ideas of where a joint is.
    bodies = bodies * uniform(0.92, 1.08, batch, 1, 1, 3)
    body, world = bodies + per_row(bodies[0], 0, 0.02) * torch.randn(batch, 1, count, 3)
    points = simulation.shake(simulation.project(turn(body + root[:, :, None], -pitch, 1, 2), distance))
    # Its depth is poor: it leans, is too flat or too deep, and wanders.
    world = turn(world - world[:, :, HIPS].mean(2, keepdim=True), -pitch - 0.2 * torch.randn_like(pitch), 1, 2)
    doubt = per_row(world, 0.02, 0.11) * (0.3 + 1.5 * world.norm(dim=-1, keepdim=True))
    drift = torch.randn(batch, 1, count, 3) + wander(world, 14, count, 3) + 0.5 * wander(world, 2, count, 3)
    world = world * torch.tensor([1, -1, -1])
    world[..., 2:] *= per_row(world, 0.3, 1.3)
    world = world + doubt * drift * torch.tensor([0.4, 0.4, 1])
    points, world = simulation.track(torch.cat([points, world * per_row(world, 0.8, 1.05)], -1)).split([2, 3], -1)
    return points, world, ~simulation.unseen(points)
