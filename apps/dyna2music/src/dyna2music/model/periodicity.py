"""The periodicity network: it scores each tempo and phase of a window by the spectra of learnt motion signals.

The pulse network knows how a beat looks in the dances that it saw. This one asks only what repeats, which carries
over to other dances.
"""

import torch
from torch import Tensor, nn

from dance_core.learning.blocks import ConvBlock
from dance_core.learning.weights import Model
from dance_core.pose.poses import RATE
from dyna2music.model.pulse import FEATURES, PHASES, joint_features

SLOWEST, FASTEST = 60, 180
TEMPOS = SLOWEST * (FASTEST / SLOWEST) ** torch.linspace(0, 1, 73)
# Cycles a beat. Only the whole numbers, which come first, say anything about the phase.
_HARMONICS, _WHOLE = (1, 2, 3, 4, 1 / 2, 1 / 4, 3 / 2), 4


class Periodicity(Model):
    kind = "periodicity"

    def __init__(self, width: int = 96, depth: int = 2, signals: int = 32) -> None:
        super().__init__(width=width, depth=depth, signals=signals)
        self.read = nn.Conv1d(FEATURES, width, 3, padding=1)
        self.blocks = nn.Sequential(*(ConvBlock(width, expansion=2) for _ in range(depth)))
        self.signals = nn.Linear(width, signals)
        self.judge = nn.Sequential(
            nn.Linear(len(_HARMONICS) * signals + 1, 96),
            nn.GELU(),
            nn.Dropout(0.1),
            nn.Linear(96, 1 + _WHOLE * signals),
        )

    def forward(self, points: Tensor) -> Tensor:
        """(batch, tempos, PHASES): the log probability of each tempo and of the phase at the window's middle."""
        x = self.signals(self.blocks(self.read(joint_features(points).mT).mT.contiguous()))
        x = x - x.mean(1, keepdim=True)
        x = x / (x.square().mean(1, keepdim=True) + 0.05).sqrt()
        tempos, harmonics = TEMPOS.to(x.device), x.new_tensor(_HARMONICS)
        offset = torch.arange(x.shape[1], device=x.device) - (x.shape[1] - 1) / 2
        taper = torch.cos(torch.pi * offset / x.shape[1]).sqrt()
        angles = (2 * torch.pi * tempos[:, None, None] / 60 * harmonics[:, None] * offset / RATE).flatten(0, 1)
        cosines, sines = (
            ((wave * 4 * taper / taper.sum()) @ x).unflatten(1, (len(tempos), -1))
            for wave in (angles.cos(), angles.sin())
        )
        strengths = (cosines.square() + sines.square() + 1e-4).sqrt().flatten(2)
        verdict = self.judge(torch.cat([strengths, (3 * (tempos / 110).log()).expand(len(x), -1)[..., None]], -1))
        trust = verdict[..., 1:].unflatten(-1, (_WHOLE, -1))
        phases = 2 * torch.pi * harmonics[:_WHOLE, None] * torch.arange(PHASES, device=x.device) / PHASES
        even, odd = ((trust * part[:, :, :_WHOLE]).sum(-1) for part in (cosines, sines))
        scores: Tensor = verdict[..., :1] + even @ phases.cos() - odd @ phases.sin()
        return scores.flatten(1).log_softmax(1).view_as(scores)
