"""A generator and its critics, which learn from one sum of losses in which each sees the other as fixed."""

import copy
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from cyclestardance.model.translator import Translator
from dance_core.learning.weights import Model

_AVERAGING = 0.99


class Contest(Model):
    """Saving it saves the running average of the generator's weights, which is steadier than the generator."""

    kind = Translator.kind

    def __init__(self, translator: Translator, critics: nn.Module) -> None:
        super().__init__()
        self.translator, self.critics = translator, critics
        self.average = copy.deepcopy(translator).requires_grad_(False)

    def rivals(self) -> list[nn.Module]:
        return [self.translator, self.critics]

    def save(self, path: Path) -> None:
        self.average.save(path)

    def update_average(self, step: int) -> None:
        with torch.no_grad():
            for slow, fast in zip(self.average.parameters(), self.translator.parameters(), strict=True):
                slow.lerp_(fast, max(1 - _AVERAGING, 5 / (step + 5)))

    def translate(self, motion: Tensor, style: Tensor, music: Tensor | None) -> Tensor:
        return self.translator(motion, F.one_hot(style, len(self.translator.styles)).float(), music)


def of_style(scores: Tensor, style: Tensor) -> Tensor:
    """From (batch, styles, places), each row's scores for its own style."""
    return scores[torch.arange(len(style)), style]
