"""Turns latents into sound, piece by piece, so that only the sound itself grows with the length."""

import torch
from torch import Tensor

from dance_core.learning.devices import fast_precision
from dance_core.progress import Progress
from dyna2music.model.codec import DECODER_REACH, Codec
from dyna2music.model.spectrograms import FRAME, waveform

_PIECE, _JOIN = 300, 8  # frames that are turned into sound at once, and that two such pieces share


def play(codec: Codec, latents: Tensor, wave: Tensor, random: torch.Generator, progress: Progress) -> None:
    """Write over `wave`. If it holds a draft of the same notes, the search for phases starts from the draft's."""
    frames = latents.shape[1]
    for first in range(0, frames, _PIECE):
        progress("playing", first / frames)
        start, end = max(first - _JOIN, 0), min(first + _PIECE + _JOIN, frames)
        piece = wave[:, start * FRAME : end * FRAME]
        guess = piece.to(latents.device) + 1e-4 * torch.randn(piece.shape, generator=random).to(latents.device)
        piece[:] = waveform(_decode(codec, latents, start, end), guess, (first - start) * FRAME)


def _decode(codec: Codec, latents: Tensor, start: int, end: int) -> list[Tensor]:
    """The spectrograms of these frames."""
    low, high = max(start - DECODER_REACH, 0), min(end + DECODER_REACH, latents.shape[1])
    with fast_precision(latents.device):
        decoded = codec.decode(latents[:, low:high])
    return [m.unflatten(1, (high - low, -1))[:, start - low : end - low].flatten(1, 2) for m in decoded]
