"""The pulse network: from a dancer's 2D joints to the beat's phase in each frame."""

import torch
from torch import Tensor, nn

from dance_core.learning.blocks import HEAD_WIDTH, TransformerBlock, rms_norm, time_angles
from dance_core.learning.weights import Model
from dance_core.pose.landmarks import BODY
from dance_core.pose.markers import SHOULDERS
from dance_core.pose.poses import RATE
from dyna2music.model.ssmd import torso_length

WINDOW = 192  # frames
PHASES = 24
FEATURES = 8 * len(BODY)
TASK_TEMPOS = 60 * 3 ** torch.linspace(0, 1, 49)


def joint_features(points: Tensor) -> Tensor:
    """(batch, frames, 15, 2) in square pixels, y down, NaN where unseen -> (batch, frames, FEATURES)."""
    neck, torso = points[:, :, SHOULDERS].mean(2, keepdim=True), torso_length(points)
    pose = (points - neck) / torso
    velocity = points.diff(dim=1, prepend=points[:, :1]) / torso * RATE
    change = velocity.diff(dim=1, prepend=velocity[:, :1])
    speed = velocity.norm(dim=-1, keepdim=True)
    parts = [pose, velocity.asinh() / 2, change.asinh() / 2, speed.log1p(), pose[..., :1].isnan()]
    return torch.cat(parts, -1).nan_to_num(0, 0, 0).flatten(2)


class Pulse(Model):
    kind = "pulse"

    def __init__(self, width: int = 256, depth: int = 6) -> None:
        super().__init__(width=width, depth=depth)
        self.read = nn.Conv1d(FEATURES, width, 3, padding=1)
        self.blocks = nn.ModuleList(TransformerBlock(width, dropout=0.1) for _ in range(depth))
        self.write = nn.Linear(width, PHASES + len(TASK_TEMPOS))  # the tempo is a second task that only training uses

    def forward(self, points: Tensor, with_tempo: bool = False) -> Tensor | tuple[Tensor, Tensor]:
        """(batch, frames, PHASES): the probability of each phase, where 0 is on the beat.

        With the tempo, both are given as log probabilities.
        """
        x = self.read(joint_features(points).mT).mT.float().contiguous()
        angles = time_angles(x.shape[1], HEAD_WIDTH // 2, x.device)
        for block in self.blocks:
            x = block(x, angles)
        phase, tempo = self.write(rms_norm(x)).float().tensor_split([PHASES], -1)
        return (phase.log_softmax(-1), tempo.log_softmax(-1)) if with_tempo else phase.softmax(-1)
