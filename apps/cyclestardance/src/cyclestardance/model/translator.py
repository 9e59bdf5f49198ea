"""What a checkpoint holds: the generators, and the scales of their features."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from cyclestardance.features import ANGLES, COUNT, MUSIC_COUNT
from cyclestardance.model.generator import Generator
from cyclestardance.model.timing import blur, retimed, with_holds
from cyclestardance.settings import Setting
from dance_core.learning.devices import fast_precision
from dance_core.learning.weights import Model

WINDOW = 128  # the most frames that training shows it at once
_EDITS = 5


class Translator(Model):
    kind = "stardance"
    mean: Tensor
    spread: Tensor

    def __init__(
        self,
        styles: list[str],
        setting: dict[str, bool],
        holds: list[float] | None = None,
        width: int = 192,
        channels: int = 32,
    ) -> None:
        """`holds` is the share of each style's real dancing that is held still."""
        super().__init__(styles=styles, setting=setting, holds=holds, width=width, channels=channels)
        self.styles, self.setting = styles, Setting(**setting)
        count, outputs = 1 if self.setting.shared else len(styles), _EDITS if self.setting.guided else 1
        self.generators = nn.ModuleList(
            Generator(self.setting, len(styles), outputs, width, channels) for _ in range(count)
        )
        # Of the motion's features, then the music's.
        self.register_buffer("mean", torch.zeros(COUNT + MUSIC_COUNT))
        self.register_buffer("spread", torch.ones(COUNT + MUSIC_COUNT))
        self.habits = nn.Parameter(torch.zeros(len(styles), _EDITS, COUNT))

    def standardised(self, motion: Tensor) -> Tensor:
        return (motion - self.mean[:COUNT]) / self.spread[:COUNT]

    def forward(self, motion: Tensor, style: Tensor, music: Tensor | None = None) -> Tensor:
        """(batch, frames, 67) -> the same in another style. Each row of `style` is one-hot."""
        x = self.standardised(motion)
        music = None if music is None else (music - self.mean[COUNT:]) / self.spread[COUNT:]
        maps = x.new_zeros(len(x), _EDITS if self.setting.guided else 1, *x.shape[1:])
        for number, generator in enumerate(self.generators):
            rows = (style[:, number] > 0) | self.setting.shared
            if rows.any():
                with fast_precision(x.device):
                    maps[rows] = generator(x[rows], style[rows], None if music is None else music[rows])
        if not self.setting.guided:
            return maps[:, 0] * self.spread[:COUNT] + self.mean[:COUNT]
        # An edit is a mix of a new pose, larger moves, sharper moves, arriving early or late, and holding still.
        slow, level, ahead = blur(x, 2.5), x.mean(1, keepdim=True), 2 * torch.gradient(blur(x, 1), dim=1)[0]
        speed = blur(torch.gradient(motion[..., :ANGLES], dim=1)[0].norm(dim=-1, keepdim=True), 1)
        held = (retimed(motion, speed.square() + 1e-5) - motion) / self.spread[:COUNT]
        edits = torch.stack([torch.ones_like(x), slow - level, x - slow, ahead, 2 * held], 1)
        amounts = blur(maps, 1) + 3 * torch.einsum("bs,sef->bef", style, self.habits)[:, :, None]
        change = (amounts * edits).sum(1) * self.spread[:COUNT]
        edited = motion + F.pad(change[..., :ANGLES], (0, COUNT - ANGLES))
        holds = None if self.training else self.config["holds"]
        return edited if holds is None else with_holds(edited, style @ style.new_tensor(holds))
