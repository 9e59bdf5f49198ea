"""A small network that hears where beats are: on the kick and the snare, and not on the off-beat's hats or bass."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from dance_core.audio.sound import Sound
from dance_core.learning.weights import Model

FRAME_RATE, BANDS = 75, 40
_RATE, _WINDOW = 22_050, 1024
_DILATIONS = (1, 2, 4, 8, 16, 8, 1)
REACH = 2 * sum(_DILATIONS) + 2  # frames on each side that bear on an answer


def band_powers(sound: Sound) -> Tensor:
    """(frames, BANDS) at 75 Hz, on a scale that gives the bass many bands, and with a mean of 1."""
    samples = F.pad(torch.from_numpy(sound.resampled(_RATE).samples), (_WINDOW // 2, _WINDOW // 2))
    pitch = (torch.fft.rfftfreq(_WINDOW, 1 / _RATE) / 150).log1p()
    bands = (1 - (pitch[:, None] / pitch[-1] * (BANDS + 1) - 1 - torch.arange(BANDS)).abs()).relu()
    blocks, window = samples.unfold(0, _WINDOW, _RATE // FRAME_RATE).split(1024), torch.hann_window(_WINDOW)
    powers = torch.cat([torch.fft.rfft(block * window).abs().square() @ bands for block in blocks])
    return powers / (powers.mean() + 1e-12)


class BeatNetwork(Model):
    kind = "beats"

    def __init__(self, width: int = 48) -> None:
        super().__init__(width=width)
        self.read = nn.Conv1d(2 * BANDS, width, 3, padding=1)
        self.context = nn.ModuleList(nn.Conv1d(width, width, 5, padding=2 * d, dilation=d) for d in _DILATIONS)
        self.blocks = nn.ModuleList(nn.Linear(width, width) for _ in _DILATIONS)
        self.write = nn.Linear(width, 1)

    def forward(self, powers: Tensor) -> Tensor:
        """(batch, frames, BANDS) -> (batch, frames): the log odds that each frame is on a beat."""
        level = (powers + 1e-5).log()
        rise = F.pad(level[:, 2:] - level[:, :-2], (0, 0, 1, 1)).relu()
        x = self.read(torch.cat([(level + 3) / 6, rise], -1).mT).mT
        for context, block in zip(self.context, self.blocks, strict=True):
            x = x + block(F.dropout(F.gelu(context(F.layer_norm(x, x.shape[-1:]).mT)).mT, 0.1, self.training))
        return self.write(x)[..., 0] - 2
