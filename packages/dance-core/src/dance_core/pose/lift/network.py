"""A small temporal network that reads landmarks and gives the 24-joint body's rotations and travel."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from dance_core.learning.blocks import ConvBlock, rms_norm
from dance_core.learning.devices import fast_precision
from dance_core.learning.weights import Model
from dance_core.motion.body import BODY
from dance_core.motion.tensors import from_columns
from dance_core.pose.markers import HIPS, LANDMARKS
from dance_core.pose.poses import RATE

_FEATURES = 6 * len(LANDMARKS) + 3
_SCALE_FRAMES = 31


class Lifted(NamedTuple):
    """Each is (batch, frames, ...), with y up and z towards the camera."""

    rotations: Tensor  # (24, 3, 3)
    velocity: Tensor  # (2,): the pelvis's, along x and z, in metres a second
    height: Tensor  # the pelvis's, above the floor
    camera: Tensor  # (2,): its pitch in radians, and 1 over its distance


def in_metres(points: Tensor, world: Tensor, seen: Tensor) -> tuple[Tensor, Tensor]:
    """2D landmarks about the hips in metres, and the pixels in a metre, which come from the world landmarks."""
    centred = points - points[:, :, HIPS].mean(2, keepdim=True)
    pixels, metres = ((x.square() * seen).nan_to_num().sum((2, 3)) for x in (centred, world[..., :2]))
    pixels, metres = (F.avg_pool1d(x, _SCALE_FRAMES, 1, _SCALE_FRAMES // 2) + 1e-6 for x in (pixels, metres))
    scale = (pixels / metres).sqrt()[..., None, None]
    return centred / scale, scale


class Lift(Model):
    kind = "lift"

    def __init__(self, width: int = 256, depth: int = 6) -> None:
        super().__init__(width=width, depth=depth)
        self.read = nn.Linear(_FEATURES, width)
        self.blocks = nn.Sequential(*(ConvBlock(width) for _ in range(depth)))
        self.write = nn.Linear(width, 6 * len(BODY) + 5)
        nn.init.zeros_(self.write.weight)
        nn.init.zeros_(self.write.bias)

    def forward(self, points: Tensor, world: Tensor, seen: Tensor) -> Lifted:
        """Points, world landmarks and a mask, (batch, frames, markers, 2 or 3 or 1), on MediaPipe's axes at 30 Hz."""
        flat, scale = in_metres(points, world, seen)
        hips = points[:, :, HIPS].mean(2, keepdim=True)
        travel = torch.cat([hips.diff(dim=1) / scale[:, 1:], 4 * scale.log().diff(dim=1)], -1)[:, :, 0] * RATE
        joints = torch.cat([3 * flat, 3 * world, torch.ones_like(flat[..., :1])], -1) * seen
        x = torch.cat([joints.flatten(2), F.pad(travel.asinh(), (0, 0, 1, 0))], -1).nan_to_num(0, 0, 0)
        x = self.read(x)
        with fast_precision(x.device):
            x = self.blocks(x)
        turns, velocity, height, camera = self.write(rms_norm(x)).split([6 * len(BODY), 2, 1, 2], -1)
        columns = turns.unflatten(-1, (len(BODY), 3, 2)) + torch.eye(3, 2, device=x.device)
        return Lifted(from_columns(columns), velocity, 0.9 + 0.2 * height[..., 0], 0.2 * camera)
