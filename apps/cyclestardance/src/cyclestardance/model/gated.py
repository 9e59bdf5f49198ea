"""The gated convolutions of CycleGAN-VC2. Maps are (batch, channels, features, frames)."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from dance_core.learning.blocks import HEAD_WIDTH, TransformerBlock, time_angles

SHRINK = 4  # by which two downsampling layers divide the features and the frames


def gated(inputs: int, outputs: int, stride: int = 1, normed: bool = True) -> nn.Sequential:
    norm = nn.GroupNorm(2 * outputs, 2 * outputs) if normed else nn.Identity()  # instance norm, but faster
    return nn.Sequential(nn.Conv2d(inputs, 2 * outputs, 3, stride, padding=1), norm, nn.GLU(1))


def downsampler(inputs: int, channels: int, normed: bool) -> nn.Sequential:
    half = channels // 2
    return nn.Sequential(
        gated(inputs, half // 2, 1, False), gated(half // 2, half, 2, normed), gated(half, channels, 2, normed)
    )


def upsampler(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, 8 * outputs, 3, padding=1), nn.PixelShuffle(2), nn.GLU(1))


def as_map(x: Tensor) -> Tensor:
    """From (batch, frames, features)."""
    return x.mT[:, None].contiguous(memory_format=torch.channels_last)


class Residual(nn.Module):
    """A gated 1D convolution on (batch, tokens, width)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm, self.up, self.down = nn.LayerNorm(width), nn.Linear(3 * width, 2 * width), nn.Linear(width, width)
        nn.init.zeros_(self.down.weight)

    def forward(self, x: Tensor) -> Tensor:
        y = F.pad(self.norm(x), (0, 0, 1, 1))
        return x + self.down(F.glu(self.up(torch.cat([y[:, :-2], y[:, 1:-1], y[:, 2:]], -1))))


class Transformer(nn.Module):
    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.blocks = nn.ModuleList(TransformerBlock(width) for _ in range(depth))

    def forward(self, x: Tensor) -> Tensor:
        angles = time_angles(x.shape[1], HEAD_WIDTH // 2, x.device)
        for block in self.blocks:
            x = block(x, angles)
        return x
