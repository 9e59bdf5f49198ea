"""The groove network: from a motion's 3D joints to the beat's phase in each frame.

It errs on other dances than the pulse network does, so the two together are right more often than either.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from dance_core.learning.blocks import HEAD_WIDTH, ConvBlock, TransformerBlock, patches, rms_norm, time_angles
from dance_core.learning.weights import Model
from dance_core.pose.markers import SHOULDERS, heading_of
from dance_core.pose.poses import RATE
from dance_core.pose.simulation import turn
from dyna2music.model.pulse import PHASES, TASK_TEMPOS
from dyna2music.model.ssmd import torso_length

_CARRIERS = [0, 0, 0, 1, 2, 3, 4, 0, 0, 7, 8, 9, 10, 11, 12]  # the joint that each one hangs from
_FEATURES = 4 * 3 + 3  # four vectors, and the sizes of three
_JOINT_DROPOUT, _BLOCK_DROPOUT = 0.05, 0.1


def _features(points: Tensor) -> Tensor:
    """(batch, frames, 15, 3) with y up -> (batch, frames, 15, _FEATURES), on the body's own axes."""
    points = points / torso_length(points)
    velocity = points.diff(dim=1, prepend=points[:, :1]) * RATE
    moves = [velocity, velocity.diff(dim=1, append=velocity[:, -1:]), velocity - velocity[:, :, _CARRIERS]]
    pose, heading = points - points[:, :, SHOULDERS].mean(2, keepdim=True), heading_of(points)
    pose, *moves = (turn(vectors, heading, 0, 2) for vectors in (pose, *moves))
    squashed = [0.5 * move * (move.abs() + 1).rsqrt() for move in moves]
    sizes = [0.7 * (move.square().sum(-1, keepdim=True).sqrt() + 0.2).log() for move in moves]
    return torch.cat([pose, *squashed, *sizes], -1)


class Groove(Model):
    kind = "groove"

    def __init__(self, width: int = 128, depth: int = 3, patch: int = 3) -> None:
        super().__init__(width=width, depth=depth, patch=patch)
        self.read = nn.Linear(patch * len(_CARRIERS) * _FEATURES, width)
        self.blocks = nn.ModuleList([ConvBlock(width, expansion=2), *(TransformerBlock(width) for _ in range(depth))])
        self.write_phase, self.write_tempo = nn.Linear(width, patch * PHASES), nn.Linear(width, len(TASK_TEMPOS))

    def forward(self, points: Tensor, with_tempo: bool = False) -> Tensor | tuple[Tensor, Tensor]:
        """Answers as `Pulse` does."""
        (batch, frames), patch, x = points.shape[:2], self.config["patch"], _features(points)
        if self.training:
            x = x * F.dropout(torch.ones_like(x[:, :1, :, :1]), _JOINT_DROPOUT)
        x = self.read(patches(F.pad(x, (0, 0, 0, 0, 0, -frames % patch)), patch)).float()
        angles = time_angles(x.shape[1], HEAD_WIDTH // 2, x.device)
        for block in self.blocks:
            y = block(x, angles) if isinstance(block, TransformerBlock) else block(x)
            x = x.lerp(y, F.dropout(torch.ones_like(x[:, :1, :1]), _BLOCK_DROPOUT)) if self.training else y
        x = rms_norm(x)
        phase = self.write_phase(x).float().reshape(batch, -1, PHASES)[:, :frames]
        if not with_tempo:
            return phase.softmax(-1)
        tempo = self.write_tempo(x).float().repeat_interleave(patch, 1)[:, :frames]
        return phase.log_softmax(-1), tempo.log_softmax(-1)
