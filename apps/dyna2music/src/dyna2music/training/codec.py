"""Trains the codec to restore both spectrograms from noisy latents."""

import torch
from torch import Tensor, nn

from dance_core.learning.randomness import per_row, uniform
from dance_core.pose.poses import RATE
from dyna2music.model.spectrograms import mel_bands, mel_scale
from dyna2music.training.excerpts import Excerpts

_FRAMES = 64


def draw_spectrograms(music: Excerpts, batch: int) -> tuple[Tensor, ...]:
    """Sums of two excerpts widen what the codec has heard."""
    tempos = 110 * (0.2 * torch.randn(batch)).exp()
    cuts = [
        music.cut(music.pick(bpm), uniform(0, 4) + torch.arange(_FRAMES) * bpm / 60 / RATE) for bpm in tempos.tolist()
    ]
    layer = uniform(-3, 1, batch, 1, 1).relu()
    return tuple(torch.hypot(m, layer * m.roll(1, 0)) for m in map(torch.cat, zip(*cuts, strict=True)))


def spectral_loss(model: nn.Module, *magnitudes: Tensor) -> Tensor:
    total = magnitudes[0].new_zeros(())
    noise = per_row(magnitudes[0], 0, 0.4).to(total.device)
    for heard, true in zip(model(list(magnitudes), noise), magnitudes, strict=True):
        weight, bands = (
            (-2.2 * mel_scale(true.shape[2])).exp().to(true.device),
            mel_bands(true.shape[2]).to(true.device),
        )
        fine = ((heard + 1e-5) ** 0.3 - (true + 1e-5) ** 0.3).abs() * weight / weight.mean()
        coarse = (heard.square() @ bands + 1e-9) ** 0.15 - (true.square() @ bands + 1e-9) ** 0.15
        total = total + fine.mean() + 0.5 * coarse.abs().mean()
    return 5 * total
