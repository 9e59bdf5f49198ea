"""Sound as two magnitude spectrograms, and back. The long window holds pitch, and the short one holds attacks."""

import torch
import torch.nn.functional as F
from torch import Tensor

SAMPLE_RATE, FRAME = 30_720, 1024  # one latent frame is 1/30 s
WINDOWS = (2048, 512)  # each hops by a quarter of its length
_MOMENTUM = 0.9


def _window(size: int, device: torch.device) -> Tensor:
    hann = torch.hann_window(size, device=device)
    window: Tensor = hann / hann.norm()
    return window


def _stft(wave: Tensor, size: int) -> Tensor:
    window = _window(size, wave.device)
    return torch.stft(wave, size, size // 4, window=window, pad_mode="constant", return_complex=True).mT


def _istft(spectrum: Tensor, size: int) -> Tensor:
    return torch.istft(spectrum.mT, size, size // 4, window=_window(size, spectrum.device))


def spectrograms(wave: Tensor) -> list[Tensor]:
    """(batch, samples), a whole number of frames at about 0.15 RMS -> one (batch, hops, bins) for each window."""
    return [_stft(wave, size)[:, :-1].abs() for size in WINDOWS]


def waveform(magnitudes: list[Tensor], opening: Tensor, generator: torch.Generator, iterations: int = 16) -> Tensor:
    """Find a phase by fast Griffin-Lim, against both windows in turn. The short one goes last, for sharp attacks.

    The wave is held to `opening`, (batch, samples), and then eased away from it, so that it continues it smoothly.
    """
    targets = [F.pad(magnitude, (0, 0, 0, 1)) for magnitude in magnitudes]
    phase = 2 * torch.pi * torch.rand(targets[0].shape, generator=generator).to(opening.device)
    wave = last = _istft(torch.polar(targets[0], phase), WINDOWS[0])
    held = opening.shape[1]
    hold = torch.linspace(2, 0, held, device=opening.device).clamp(max=1)
    for _ in range(iterations):
        for size, target in zip(WINDOWS, targets, strict=True):
            wave = _istft(target * _stft(wave, size).sgn(), size)
            wave[:, :held].lerp_(opening, hold)
        wave, last = wave + _MOMENTUM * (wave - last), wave
    return last
