"""The tri-modal alignment network, equations 12 and 13."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from cafedance.knowledge.base import ATTRIBUTES

EMBEDDING = 32
_TEMPERATURE = 0.1


class Projection(nn.Linear):
    """E = tanh(W [F + C]), for each token."""

    def __init__(self, features: int) -> None:
        super().__init__(features + ATTRIBUTES, EMBEDDING)

    def embed(self, features: Tensor, culture: Tensor) -> Tensor:
        return self(torch.cat([features, culture[:, None].expand(-1, features.shape[1], -1)], -1)).tanh()


def alignment_loss(motion: Tensor, audio: Tensor) -> Tensor:
    """Each dance must pick its own music from the batch's, and from its own a quarter or half of a beat out.

    Both are (batch, tokens, EMBEDDING). Their means are removed, or the shared culture would give the answer away.
    """
    rivals = torch.cat([audio.roll(shift, 1) for shift in (0, 1, 2, -1)])
    motion, rivals = (F.normalize((x - x.mean(1, keepdim=True)).flatten(1)) for x in (motion, rivals))
    return F.cross_entropy(motion @ rivals.T / _TEMPERATURE, torch.arange(len(motion), device=motion.device))
