"""The paper's 2-1-2D generator, with its motion, music and cross-modal transformers."""

import torch
from torch import Tensor, nn

from cyclestardance.features import COUNT, MUSIC_COUNT
from cyclestardance.model.gated import SHRINK, Residual, Transformer, as_map, downsampler, upsampler
from cyclestardance.settings import Setting

_ROWS = -(-COUNT // SHRINK)
_MUSIC_WIDTH = 64


class Encoder(nn.Module):
    """One modality: 2D convolutions, a reshape to 1D, residual convolutions and a transformer."""

    def __init__(self, features: int, channels: int, width: int, setting: Setting) -> None:
        super().__init__()
        # Instance norm would hide how large the moves are, which an edit needs to know.
        self.down = downsampler(1, channels, normed=not setting.guided)
        self.flatten = nn.Linear(channels * -(-features // SHRINK), width)
        self.blocks = nn.Sequential(Residual(width), Residual(width), Transformer(width, int(setting.transformers)))

    def forward(self, x: Tensor) -> Tensor:
        return self.blocks(self.flatten(self.down(as_map(x)).flatten(1, 2).mT).float())


class Generator(nn.Module):
    def __init__(self, setting: Setting, styles: int, outputs: int, width: int, channels: int) -> None:
        super().__init__()
        self.motion = Encoder(COUNT, channels, width, setting)
        self.music = Encoder(MUSIC_COUNT, channels // 4, _MUSIC_WIDTH, setting) if setting.music else None
        self.join = nn.Linear(width + _MUSIC_WIDTH, width)
        self.style = nn.Linear(styles, 2 * width)
        self.blocks = nn.Sequential(Transformer(width, int(setting.music)), Residual(width), Residual(width))
        self.norm, self.unflatten = nn.LayerNorm(width), nn.Linear(width + styles, channels * _ROWS)
        self.up = nn.Sequential(upsampler(channels, channels // 2), upsampler(channels // 2, channels // 4))
        self.write = nn.Conv2d(channels // 4, outputs, 3, padding=1)

    def forward(self, motion: Tensor, style: Tensor, music: Tensor | None) -> Tensor:
        """(batch, frames, 67), (batch, styles) and (batch, frames, 35) -> (batch, outputs, frames, 67)."""
        x = self.motion(motion)
        heard = self.music(music) if self.music and music is not None else x.new_zeros(*x.shape[:2], _MUSIC_WIDTH)
        scale, shift = self.style(3 * style)[:, None].float().chunk(2, -1)
        x = self.norm(self.blocks(self.join(torch.cat([x, heard], -1)) * (1 + scale) + shift))
        x = self.unflatten(torch.cat([x, style[:, None].expand(-1, x.shape[1], -1)], -1))
        maps = x.unflatten(-1, (_ROWS, -1)).permute(0, 3, 2, 1).contiguous(memory_format=torch.channels_last)
        return self.write(self.up(maps))[:, :, :COUNT, : motion.shape[1]].mT.float()
