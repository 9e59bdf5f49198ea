"""Turns latents into sound, piece by piece, so that only the sound itself grows with the length."""

import numpy as np
import torch
from torch import Tensor

from dance_core.learning.devices import fast_precision
from dance_core.progress import Progress
from dance_core.rhythm.beats import Beats
from dyna2music.model.codec import DECODER_REACH, Codec
from dyna2music.model.spectrograms import FRAME, FRAME_RATE, SAMPLE_RATE, waveform

_PIECE, _JOIN = 300, 8  # frames that are turned into sound at once, and that two such pieces share
_ACCENT_DECIBELS, _ACCENT_SECONDS, _ACCENT_LEAD, _BASS_HERTZ = 7.0, 0.09, 0.015, 200


def play(
    codec: Codec, latents: Tensor, beats: Beats, wave: Tensor, random: torch.Generator, progress: Progress
) -> None:
    """Write over `wave`. If it holds a draft of the same notes, the search for phases starts from the draft's."""
    frames = latents.shape[1]
    for first in range(0, frames, _PIECE):
        progress("playing", first / frames)
        start, end = max(first - _JOIN, 0), min(first + _PIECE + _JOIN, frames)
        piece = wave[:, start * FRAME : end * FRAME]
        guess = piece.to(latents.device) + 1e-4 * torch.randn(piece.shape, generator=random).to(latents.device)
        piece[:] = waveform(_decode(codec, latents, beats, start, end), guess, (first - start) * FRAME)


def _decode(codec: Codec, latents: Tensor, beats: Beats, start: int, end: int) -> list[Tensor]:
    """The spectrograms of these frames, with the beats accented."""
    low, high = max(start - DECODER_REACH, 0), min(end + DECODER_REACH, latents.shape[1])
    with fast_precision(latents.device):
        decoded, magnitudes = codec.decode(latents[:, low:high]), []
    for magnitude in decoded:
        hops = magnitude.shape[1] // (high - low)
        gain = _accent(beats, np.arange(start * hops, end * hops) / hops / FRAME_RATE, magnitude.shape[2])
        magnitudes.append(magnitude[:, (start - low) * hops : (end - low) * hops] * gain.to(magnitude.device))
    return magnitudes


def _accent(beats: Beats, times: np.ndarray, bins: int) -> Tensor:
    """A gain, (times, bins), that lifts each beat as a side-chain would, so that no off-beat can outweigh it.

    The bass is left alone: lifted, its peaks would make the limiter duck every beat again.
    """
    since = torch.tensor(beats.place(times + _ACCENT_LEAD) % 1 * 60 / beats.bpm, dtype=torch.float32)
    share = ((torch.linspace(0, SAMPLE_RATE / 2, bins) - _BASS_HERTZ) / (2 * _BASS_HERTZ)).clamp(0, 1)
    return (_ACCENT_DECIBELS / 20 * np.log(10) * ((-since / _ACCENT_SECONDS).exp() - 0.3)[:, None] * share).exp()
