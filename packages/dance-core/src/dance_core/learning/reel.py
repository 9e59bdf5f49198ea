"""Takes of different lengths, and random crops of them."""

from collections.abc import Sequence

import torch
from torch import Tensor


class Reel:
    """Each take is (frames, ...). By default a take is drawn as often as its length says."""

    def __init__(self, takes: Sequence[Tensor], weights: Tensor | None = None) -> None:
        self.takes, self.lengths = takes, torch.tensor([len(take) for take in takes])
        self.weights = self.lengths.float() if weights is None else weights

    def draw(self, batch: int, frames: int, stride: int = 1) -> tuple[Tensor, Tensor]:
        """(batch, frames, ...), and the take that each is from. Starts and lengths are multiples of `stride`.

        Takes that are shorter than `frames` get their share too, in batches of shorter crops.
        """
        frames = min(frames, int(self.lengths[torch.multinomial(self.weights, 1)])) // stride * stride
        rows = torch.multinomial(self.weights * (self.lengths >= frames), batch, replacement=True)
        starts = (torch.rand(batch) * ((self.lengths[rows] - frames) // stride + 1)).long() * stride
        crops = [self.takes[row][start : start + frames] for row, start in zip(rows, starts, strict=True)]
        return torch.stack(crops), rows
