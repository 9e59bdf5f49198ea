"""Equations 3 to 5: from features to cultures, and back to the 108 attributes."""

from torch import Tensor, nn

from cafedance.knowledge.base import ATTRIBUTES


class CultureRetrieval(nn.Linear):
    def __init__(self, width: int) -> None:
        super().__init__(width, ATTRIBUTES)

    def scores(self, features: Tensor, prototypes: Tensor) -> Tensor:
        """q K^T / sqrt(108), with q = f W_c. `prototypes` is K, (cultures, 108)."""
        return self(features) @ prototypes.T / ATTRIBUTES**0.5

    def attributes(self, features: Tensor, prototypes: Tensor) -> Tensor:
        """C_t = softmax(scores) K."""
        return self.scores(features, prototypes).softmax(-1) @ prototypes
