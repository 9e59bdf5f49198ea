"""The bar network: given the beats, it says which of each four starts a bar."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from dance_core.learning.blocks import ConvBlock, rms_norm
from dance_core.learning.weights import Model
from dyna2music.model.pulse import FEATURES, joint_features

_SAMPLES_A_BEAT, _FRAME_WIDTH = 8, 32


class Bars(Model):
    kind = "bars"

    def __init__(self, width: int = 64, depth: int = 2) -> None:
        super().__init__(width=width, depth=depth)
        self.read_frame, self.read = nn.Linear(FEATURES, _FRAME_WIDTH), nn.Linear(_SAMPLES_A_BEAT * _FRAME_WIDTH, width)
        self.blocks = nn.Sequential(*(ConvBlock(width, expansion=2) for _ in range(depth)))
        self.write = nn.Linear(width, 4)

    def forward(self, points: Tensor, place: Tensor) -> Tensor:
        """(batch, 4): for each of the first four whole beats in `place`, the summed log odds that it starts a bar."""
        beats = max(int((place[:, -1] - place[:, 0].ceil()).median()), 1)
        wanted = place[:, :1].ceil() + torch.arange(beats * _SAMPLES_A_BEAT, device=place.device) / _SAMPLES_A_BEAT
        frames = torch.searchsorted(place.contiguous(), wanted).clamp(max=place.shape[1] - 1)
        x = F.gelu(self.read_frame(joint_features(points)))
        x = (x.roll(1, 1) + x).gather(1, frames[..., None].expand(-1, -1, _FRAME_WIDTH))
        x = self.blocks(self.read(F.dropout(x, 0.2, self.training).reshape(len(x), beats, -1)))
        in_bar = (torch.arange(beats, device=x.device)[:, None] - torch.arange(4, device=x.device)) % 4
        return self.write(rms_norm(x)).float().gather(2, in_bar.expand(len(x), -1, -1)).sum(1) / beats**0.5
