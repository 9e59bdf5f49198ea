"""Equations 3 to 6: features are projected onto the 108 attributes, and matched with each culture's."""

import torch
import torch.nn.functional as F
from torch import Tensor

from cafedance.model.retrieval import CultureRetrieval

_PROTOTYPE_DECAY = 0.01  # the paper's lambda
_PROJECTION_DECAY = 0.02


class CultureClassifier:
    """`prototypes` is K's starting value."""

    @torch.enable_grad()
    def __init__(self, features: Tensor, targets: Tensor, weights: Tensor, prototypes: Tensor) -> None:
        self._retrieval, self._prototypes = CultureRetrieval(features.shape[1]), prototypes.clone().requires_grad_()
        for parameter in self._retrieval.parameters():
            torch.nn.init.zeros_(parameter)
        self._retrieval.bias.requires_grad_(False)
        optimiser = torch.optim.LBFGS(
            [self._retrieval.weight, self._prototypes], max_iter=40, history_size=10, line_search_fn="strong_wolfe"
        )

        def loss() -> Tensor:
            optimiser.zero_grad()
            value = F.cross_entropy(self(features), targets, reduction="none") @ weights
            value = value + _PROTOTYPE_DECAY * self._prototypes.square().sum()
            value = value + _PROJECTION_DECAY * self._retrieval.weight.square().sum()
            value.backward()
            return value

        optimiser.step(loss)

    def __call__(self, features: Tensor) -> Tensor:
        return self._retrieval.scores(features, self._prototypes)
