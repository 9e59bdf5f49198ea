"""The music autoencoder: two spectrograms <-> 64 numbers at 30 Hz. It stands in for the paper's frozen VAE."""

import torch
from torch import Tensor, nn

from dance_core.learning.blocks import ConvBlock
from dance_core.learning.weights import Model
from dyna2music.model.spectrograms import FRAME, WINDOWS

LATENT = 64
DECODER_REACH = 16  # frames on each side that bear on a decoded frame
_BINS = [size // 2 + 1 for size in WINDOWS]
_VALUES = [4 * FRAME // size * bins for size, bins in zip(WINDOWS, _BINS, strict=True)]  # in one latent frame


class Codec(Model):
    """A VAE of fixed posterior variance: batch norm holds the means to the unit prior."""

    kind = "codec"

    def __init__(self, width: int = 512) -> None:
        super().__init__(width=width)
        self.read = nn.Linear(sum(_VALUES), width)
        self.encoder_blocks = nn.Sequential(*(ConvBlock(width) for _ in range(3)))
        self.squeeze = nn.Linear(width, LATENT)
        self.whiten = nn.BatchNorm1d(LATENT, affine=False, momentum=0.02)
        self.expand = nn.Conv1d(LATENT, width, 3, padding=1)
        self.decoder_blocks = nn.Sequential(*(ConvBlock(width) for _ in range(5)))
        self.norm = nn.LayerNorm(width)
        self.write = nn.Linear(width, sum(_VALUES))

    def forward(self, magnitudes: list[Tensor], noise: Tensor) -> list[Tensor]:
        """There and back, with noise of this size on the latents."""
        latents = self.encode(magnitudes)
        return self.decode(latents + noise * torch.randn_like(latents))

    def encode(self, magnitudes: list[Tensor]) -> Tensor:
        """One (batch, hops, bins) for each window -> (batch, frames, LATENT)."""
        x = torch.cat([m.reshape(len(m), -1, count) for m, count in zip(magnitudes, _VALUES, strict=True)], -1)
        x = self.squeeze(self.encoder_blocks(self.read(4 * x**0.3 - 1).float()))
        latents: Tensor = self.whiten(x.float().mT).mT
        return latents

    def decode(self, latents: Tensor) -> list[Tensor]:
        x = self.norm(self.decoder_blocks(self.expand(latents.mT).mT.float().contiguous()))
        x = (self.write(x).float() - 4).clamp(max=3).exp()
        return [part.reshape(len(x), -1, bins) for part, bins in zip(x.split(_VALUES, -1), _BINS, strict=True)]
