"""Music on a given beat, of any length."""

from functools import partial

import numpy as np
import torch
from torch import Tensor

from dance_core.audio.sound import Sound
from dance_core.learning.devices import fast_precision
from dance_core.learning.flow import euler
from dance_core.progress import Progress, unreported
from dance_core.rhythm.beats import Beats
from dyna2music.model.codec import DECODER_REACH, LATENT, Codec
from dyna2music.model.prior import LONGEST_PERIOD, PATCH, WINDOW, Brief, Prior
from dyna2music.model.spectrograms import FRAME, SAMPLE_RATE, waveform

_FRAME_RATE = SAMPLE_RATE // FRAME
_STEPS, _CLARITY = 16, 0.3
_CONTEXT = 160  # frames of the music so far that each window continues
_PIECE, _JOIN = 300, 8  # frames that are turned into sound at once, and that two such pieces share
_ACCENT_DECIBELS, _ACCENT_SECONDS, _ACCENT_LEAD, _BASS_HERTZ = 7.0, 0.09, 0.015, 200


class Composer:
    def __init__(self, prior: Prior, codec: Codec) -> None:
        self._prior, self._codec, self.styles = prior, codec, prior.styles

    @torch.no_grad()
    def __call__(self, beats: Beats, seconds: float, style: str, seed: int, progress: Progress = unreported) -> Sound:
        """At least `seconds` of unmastered music."""
        generator = torch.Generator().manual_seed(seed)
        frames = PATCH * int(np.ceil(seconds * _FRAME_RATE / PATCH))
        place, number = beats.place(np.arange(frames) / _FRAME_RATE), self.styles.index(style)
        latents = torch.full((1, frames, LATENT), torch.nan, device=self._prior.device)
        for start in range(0, max(frames - _CONTEXT, 1), WINDOW - _CONTEXT):
            progress("composing", start / frames)
            window = slice(start, start + WINDOW)
            latents[:, window] = self._fill(latents[:, window], place[window], number, generator)
        return Sound(self._play(latents, beats, generator, progress).numpy(), SAMPLE_RATE)

    def _fill(self, known: Tensor, place: np.ndarray, style: int, generator: torch.Generator) -> Tensor:
        """One window of latents, (1, frames, LATENT), with music wherever `known` is NaN."""
        brief = Brief(
            # Whole periods are dropped so that float32 still resolves a frame hours in.
            beat=known.new_tensor(place - max(place[0], 0) // LONGEST_PERIOD * LONGEST_PERIOD)[None],
            intensity=known.new_zeros(1, len(place)),
            style=torch.tensor([style], device=known.device),
            mix=known.new_ones(1),
            clarity=known.new_full((1,), _CLARITY),
            known=known,
        )
        noise = torch.randn(known.shape, generator=generator).to(known.device)
        with fast_precision(known.device):
            return torch.where(known.isnan(), euler(partial(self._prior, brief=brief), noise, _STEPS), known)

    def _decode(self, latents: Tensor, beats: Beats, start: int, end: int) -> list[Tensor]:
        """The spectrograms of these frames, with the beats accented."""
        low, high = max(start - DECODER_REACH, 0), min(end + DECODER_REACH, latents.shape[1])
        magnitudes = []
        for magnitude in self._codec.decode(latents[:, low:high]):
            hops = magnitude.shape[1] // (high - low)
            gain = _accent(beats, np.arange(start * hops, end * hops) / hops / _FRAME_RATE, magnitude.shape[2])
            magnitudes.append(magnitude[:, (start - low) * hops : (end - low) * hops] * gain.to(magnitude.device))
        return magnitudes

    def _play(self, latents: Tensor, beats: Beats, generator: torch.Generator, progress: Progress) -> Tensor:
        """Turn latents into sound piece by piece, so that only the sound itself grows with the length."""
        frames = latents.shape[1]
        wave = torch.zeros(1, frames * FRAME)
        for first in range(0, frames, _PIECE):
            progress("playing", first / frames)
            start, end = max(first - _JOIN, 0), min(first + _PIECE + _JOIN, frames)
            opening = wave[:, start * FRAME : first * FRAME].to(latents.device)
            wave[:, start * FRAME : end * FRAME] = waveform(
                self._decode(latents, beats, start, end), opening, generator
            )
        return wave[0]


def _accent(beats: Beats, times: np.ndarray, bins: int) -> Tensor:
    """A gain, (times, bins), that lifts each beat as a side-chain would, so that no off-beat can outweigh it.

    The bass is left alone: lifted, its peaks would make the limiter duck every beat again.
    """
    since = torch.tensor(beats.place(times + _ACCENT_LEAD) % 1 * 60 / beats.bpm, dtype=torch.float32)
    share = ((torch.linspace(0, SAMPLE_RATE / 2, bins) - _BASS_HERTZ) / (2 * _BASS_HERTZ)).clamp(0, 1)
    return 10 ** (_ACCENT_DECIBELS / 20 * ((-since / _ACCENT_SECONDS).exp() - 0.3)[:, None] * share)
