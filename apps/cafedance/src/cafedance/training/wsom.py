"""The weakly supervised optimisation module, equations 15 to 17."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from cafedance import features
from cafedance.knowledge.base import ATTRIBUTES
from dance_core.learning.blocks import ConvBlock, rms_norm
from dance_core.learning.rivalry import held_fixed

_WIDTH = 64
# At ten times this, the generator learns tics on the beat that fool the critic for a while.
_ADVERSARIAL_WEIGHT = 0.01


def curriculum_weight(share_done: float) -> float:
    """Equation 17, with its 20,000 and 50,000 steps read as shares of 100,000."""
    return 0.1 if share_done < 0.2 else 0.5 if share_done < 0.5 else 1.0


class Wsom(nn.Module):
    """D_c and Phi on one trunk. Phi reads the motion itself, since a ViT would need each guess rendered."""

    def __init__(self) -> None:
        super().__init__()
        self.read = nn.Linear(2 * features.COUNT, _WIDTH)
        self.context = nn.Sequential(*(ConvBlock(_WIDTH, 2) for _ in range(2)))
        self.write = nn.Linear(_WIDTH, 1 + 2 * ATTRIBUTES)

    def _judge(self, motion: Tensor, culture: Tensor) -> tuple[Tensor, Tensor]:
        """How real each motion is as this culture's, as log odds, and how far its attributes are from the culture's."""
        x = self.read(torch.cat([motion[:, 1::2], 3 * motion.diff(dim=1)[:, ::2]], -1))
        verdict = self.write(rms_norm(self.context(F.gelu(x))).mean(1)).float()
        real, fit, attributes = verdict.split([1, ATTRIBUTES, ATTRIBUTES], 1)
        return real[:, 0] + (fit * culture).mean(1), (attributes - culture).norm(dim=1) / ATTRIBUTES**0.5

    def forward(self, real: Tensor, guess: Tensor, culture: Tensor) -> tuple[Tensor, Tensor]:
        """The critic's loss, and the generator's."""
        odds, distance = self._judge(torch.cat([real, guess.detach()]), culture.repeat(2, 1))
        as_real, as_guess = odds.chunk(2)
        critics = (F.softplus(-as_real) + F.softplus(as_guess)).mean() + 3 * distance[: len(real)].mean()
        with held_fixed(self):
            odds, distance = self._judge(guess, culture)
        return critics, _ADVERSARIAL_WEIGHT * F.softplus(-odds).mean() + distance.mean()
