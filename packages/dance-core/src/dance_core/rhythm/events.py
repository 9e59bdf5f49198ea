"""Beats from events that tend to fall on them, such as drum hits or a dancer's pauses."""

from collections.abc import Iterator

import numpy as np
import torch

from dance_core.rhythm.beats import Beats
from dance_core.rhythm.decoder import PHASES, STEP_SECONDS, best_path

_STRAY_SHARE = 0.25  # of the events, which are off any beat


def beats_of_events(events: torch.Tensor, rate: int, duration: float, tempos: np.ndarray, width: float) -> Beats:
    """`events` is (frames,) of weights, and `width` is how far, in seconds, an event usually is from its beat."""
    return Beats(best_path(_evidence(events, rate, tempos, width), tempos).beats(duration))


def _evidence(events: torch.Tensor, rate: int, tempos: np.ndarray, width: float) -> Iterator[np.ndarray]:
    frames, harmonics = round(STEP_SECONDS * rate), torch.arange(PHASES // 2)
    hertz = torch.tensor(tempos[:, None] / 60, dtype=torch.float32)
    apart = ((torch.arange(PHASES) / PHASES + 0.5) % 1 - 0.5) / hertz
    density = _STRAY_SHARE + (1 - _STRAY_SHARE) * PHASES * (-((apart / width) ** 2) / 2).softmax(1)
    shape = torch.fft.rfft(density.log())[:, harmonics]
    from_middle = hertz * (torch.arange(frames) - frames / 2) / rate
    within_step = (2j * torch.pi * harmonics[:, None] * from_middle[:, None]).exp()
    for step in torch.nn.functional.pad(events, (0, -len(events) % frames)).view(-1, frames):
        yield torch.fft.irfft(shape * (within_step @ step.to(within_step.dtype)), PHASES).numpy()
