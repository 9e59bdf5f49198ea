"""The generator's losses: the flow's, TMA-Net's and WSOM's."""

from pathlib import Path

import torch
from torch import Tensor, nn

from cafedance import features
from cafedance.model.generator import NOISE, PATCH, Brief, Generator
from cafedance.model.tma import Projection, alignment_loss
from cafedance.training.wsom import Wsom, curriculum_weight
from dance_core.learning.weights import Model

# Speed and acceleration are a small part of a pose's variance, and much of a style.
_DIFFERENCE_WEIGHTS = (1.0, 4.0, 4.0)
_ALIGNMENT_WEIGHT, _WSOM_WEIGHT, _WSOM_SHARE = 0.02, 0.1, 4


def flow_loss(guess: Tensor, clean: Tensor, t: Tensor) -> Tensor:
    """The error in the clean motion, weighted towards the flow's end as an error in its velocity would be."""
    error = guess - clean
    total = sum(w * error.diff(n=order, dim=1).square().mean((1, 2)) for order, w in enumerate(_DIFFERENCE_WEIGHTS))
    return (total / (1 - t).clamp_min(0.15)).mean()


def noised(clean: Tensor) -> tuple[Tensor, Tensor]:
    t = (1.3 * torch.randn(len(clean), device=clean.device) - 0.7).sigmoid()
    return torch.lerp(NOISE * torch.randn_like(clean), clean, t[:, None, None]), t


class Objective(Model):
    """The generator with the parts that only training needs. Saving it saves the generator."""

    kind = Generator.kind

    def __init__(self, generator: Generator) -> None:
        super().__init__()
        self.generator = generator
        self.see = Projection(PATCH * features.JOINTS) if generator.setting.tma else None
        self.wsom = Wsom() if generator.setting.wsom else None

    def rivals(self) -> list[nn.Module]:
        return [part for part in (self.generator, self.see, self.wsom) if part]

    def save(self, path: Path) -> None:
        self.generator.save(path)

    def forward(self, share_done: float, clean: Tensor, culture: Tensor, heard: Tensor, *told: Tensor) -> Tensor:
        """`culture` and `heard` are whole. `told` is the brief, from which they are often left out."""
        brief, (noisy, t) = Brief(*told), noised(clean)
        guess = self.generator(noisy, t, brief).motion
        loss = flow_loss(guess, clean, t)
        attributes = self.generator.culture_vector(culture).detach()
        if self.see and (has_music := heard.isfinite().flatten(1).all(1)).any():
            steps = torch.gradient(clean[has_music, :, : features.TURNS], dim=1)[0].unflatten(-1, (-1, 6)).norm(dim=-1)
            seen = self.see.embed(steps.unflatten(1, (-1, PATCH)).flatten(2), attributes[has_music])
            audio = self.generator.audio_embedding(heard[has_music], attributes[has_music])
            loss = loss + _ALIGNMENT_WEIGHT * alignment_loss(seen, audio)
        if self.wsom:
            # Early in the flow the best guess is a blur, which should not be pushed to look real.
            rows = t.topk(max(len(t) // _WSOM_SHARE, 1)).indices
            critics, generators = self.wsom(clean[rows], guess[rows], attributes[rows])
            loss = loss + critics - critics.detach() + _WSOM_WEIGHT * curriculum_weight(share_done) * generators
        return loss
