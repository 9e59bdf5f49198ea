"""Sound as two magnitude spectrograms, and back. The long window holds pitch, and the short one holds attacks."""

import torch
import torch.nn.functional as F
from torch import Tensor

SAMPLE_RATE, FRAME = 30_720, 1024  # one latent frame is 1/30 s
FRAME_RATE = SAMPLE_RATE // FRAME
WINDOWS = (2048, 512)  # each hops by a quarter of its length
LEVEL = 0.15  # the RMS that the codec expects
_MOMENTUM = 0.9


def mel_scale(bins: int) -> Tensor:
    """Each bin's place on the mel scale, from 0 to 1."""
    scale = (torch.linspace(0, SAMPLE_RATE / 2, bins) / 700).log1p()
    return scale / scale[-1]


def mel_bands(bins: int, count: int = 48) -> Tensor:
    """(bins, count): weights that average the bins of each band."""
    bands = (1 - (mel_scale(bins)[:, None] * (count - 1) - torch.arange(count)).abs()).relu()
    return bands / bands.sum(0).clamp_min(1e-6)


def unit_window(size: int, device: torch.device) -> Tensor:
    hann = torch.hann_window(size, device=device)
    window: Tensor = hann / hann.norm()
    return window


def _stft(wave: Tensor, size: int) -> Tensor:
    window = unit_window(size, wave.device)
    return torch.stft(wave, size, size // 4, window=window, pad_mode="constant", return_complex=True).mT


def _istft(spectrum: Tensor, size: int) -> Tensor:
    return torch.istft(spectrum.mT, size, size // 4, window=unit_window(size, spectrum.device))


def spectrograms(wave: Tensor) -> list[Tensor]:
    """(batch, samples), a whole number of frames at about LEVEL -> one (batch, hops, bins) for each window."""
    return [_stft(wave, size)[:, :-1].abs() for size in WINDOWS]


def waveform(magnitudes: list[Tensor], guess: Tensor, held: int, iterations: int = 12) -> Tensor:
    """Find a phase by fast Griffin-Lim, against both windows in turn. The short one goes last, for sharp attacks.

    It starts from the wave `guess`, whose first `held` samples it keeps and then eases away from, to continue them.
    """
    targets = [F.pad(magnitude, (0, 0, 0, 1)) for magnitude in magnitudes]
    wave = last = guess
    opening, hold = guess[:, :held].clone(), torch.linspace(2, 0, held, device=guess.device).clamp(max=1)
    for _ in range(iterations):
        for size, target in zip(WINDOWS, targets, strict=True):
            wave = _istft(target * _stft(wave, size).sgn(), size)
            wave[:, :held].lerp_(opening, hold)
        wave, last = wave + _MOMENTUM * (wave - last), wave
    return last
