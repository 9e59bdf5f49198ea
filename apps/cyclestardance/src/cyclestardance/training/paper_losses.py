"""The paper's objective: adversarial, cycle, identity, two-step adversarial and domain classification losses."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from cyclestardance.model.critics import GatedCritic
from cyclestardance.model.translator import Translator
from cyclestardance.training.contest import Contest, of_style
from dance_core.learning.rivalry import held_fixed

_CYCLE, _IDENTITY, _CLASSIFICATION = 10, 5, 5
_IDENTITY_SHARE = 0.2  # of the run. The paper's 2% is 10,000 steps, which is more than a whole run on a CPU.


class PaperContest(Contest):
    def __init__(self, translator: Translator, steps: int) -> None:
        styles, shared = len(translator.styles), translator.setting.shared
        # StarDance has one discriminator for each step of the cycle, and CycleDance one for each style too.
        critics = {
            name: nn.ModuleList(GatedCritic(styles) for _ in range(1 if shared else styles))
            for name in ("first", "second", *["classifier"] * shared)
        }
        super().__init__(translator, nn.ModuleDict(critics))
        self._groups, self._steps = critics, steps

    def optimisers(self) -> list[torch.optim.Optimizer]:
        pairs = (self.translator, 2e-4), (self.critics, 1e-4)
        return [torch.optim.Adam(part.parameters(), rate, betas=(0.5, 0.999)) for part, rate in pairs]

    def _verdict(self, name: str, motion: Tensor, style: Tensor, is_real: bool) -> Tensor:
        x, group = self.translator.standardised(motion), self._groups[name]
        owner = style % len(group)
        scores = [of_style(critic(x[owner == n]), style[owner == n]) for n, critic in enumerate(group) if n in owner]
        return F.softplus(-torch.cat(scores) if is_real else torch.cat(scores)).mean()

    def _misclassification(self, motion: Tensor, style: Tensor) -> Tensor | float:
        if "classifier" not in self._groups:
            return 0.0
        logits = self._groups["classifier"][0](self.translator.standardised(motion))
        return F.cross_entropy(logits, style[:, None].expand(-1, logits.shape[2]))

    def _difference(self, a: Tensor, b: Tensor) -> Tensor:
        return F.l1_loss(self.translator.standardised(a), self.translator.standardised(b))

    def forward(self, step: int, motion: Tensor, music: Tensor | None, source: Tensor, target: Tensor) -> Tensor:
        self.update_average(step)
        restyled = self.translate(motion, target, music)
        returned = self.translate(restyled, source, music)
        with held_fixed(self.critics):
            loss = self._verdict("first", restyled, target, True) + self._verdict("second", returned, source, True)
            loss = loss + _CYCLE * self._difference(returned, motion)
            loss = loss + _CLASSIFICATION * self._misclassification(restyled, target)
        if step < _IDENTITY_SHARE * self._steps:
            loss = loss + _IDENTITY * self._difference(self.translate(motion, source, music), motion)
        for name, fake, style in (("first", restyled, target), ("second", returned, source)):
            loss = loss + self._verdict(name, motion, source, True) + self._verdict(name, fake.detach(), style, False)
        return loss + self._misclassification(motion, source)
