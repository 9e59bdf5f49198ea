"""The networks that judge a generator in training. Each gives a score for every style, (batch, styles, places)."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from cyclestardance.features import ANGLES, COUNT
from cyclestardance.model.gated import SHRINK, as_map, downsampler
from dance_core.motion.body import BODY

TRACES = 3 * 3 * (len(BODY) - 1) + 2 * ANGLES


class GatedCritic(nn.Module):
    """The paper's 2D network on motion features: the discriminators, and the domain classifier."""

    def __init__(self, styles: int, channels: int = 32) -> None:
        super().__init__()
        self.down = downsampler(1, channels, normed=True)
        self.write = nn.Conv2d(channels, styles, (-(-COUNT // SHRINK), 3), padding=(0, 1))

    def forward(self, motion: Tensor) -> Tensor:
        return self.write(self.down(as_map(motion)))[:, :, 0].float()


def traces(motion: Tensor, positions: Tensor) -> Tensor:
    """(batch, frames - 2, TRACES): each joint's place, velocity and acceleration, and its angles and their change."""
    place, angles = positions[:, :, 1:].flatten(2), motion[:, 1:, :ANGLES]
    velocity = place.diff(dim=1)
    return torch.cat([place[:, 1:-1], velocity[:, 1:], velocity.diff(dim=1), angles[:, :-1], angles.diff(dim=1)], -1)


class TraceCritic(nn.Module):
    """A discriminator and a classifier on standardised traces, which share their first layers."""

    def __init__(self, styles: int, width: int = 256) -> None:
        super().__init__()
        self.read, self.local = nn.Linear(TRACES, 2 * width), nn.Linear(4 * 2 * width, width)
        self.real, self.real_as = nn.Linear(width, 1), nn.Linear(width, styles, bias=False)
        self.style = nn.Linear(3 * width, styles)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """How real each moment is in each style, the logits of the whole clip's style, and the features behind them."""
        moments = F.relu(self.read(x.asinh()))
        phrases = F.leaky_relu(
            self.local(moments[:, : moments.shape[1] // 4 * 4].reshape(len(x), -1, 4 * moments.shape[2]))
        )
        pooled = (torch.cat([moments.mean(1), phrases.relu().mean(1)], -1).float() + 0.02).log()
        real = (self.real(phrases) + self.real_as(phrases)).mT.float()  # a projection discriminator
        return real, self.style(F.dropout(pooled - pooled.mean(1, keepdim=True), 0.3, self.training)).float(), pooled
