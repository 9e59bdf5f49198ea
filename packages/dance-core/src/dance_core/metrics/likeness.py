"""Likeness: how closely three bars of music replay any place in other music, in any key.

Music is compared as a roll: the loudness of each semitone in each sixteenth note. The likeness is the cosine between
two stretches of roll, with their row and column means removed.
"""

from collections.abc import Sequence

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from dance_core.audio.sound import Sound
from dance_core.windows import window_starts

SPAN = 48  # sixteenths
_LOWEST_NOTE, _NOTES, _KEYS = 36, 72, 6  # from C2, and up to six semitones either way
_RATE, _WINDOW, _HOP = 11_025, 2048, 256
_FLOOR_DECIBELS = 50
_BLOCK = 512
_FFT = 256  # sixteenths of the catalogue that are searched by one transform


class Semitones:
    """The power of each semitone of a sound over time, from which rolls are cut at any tempo."""

    def __init__(self, sound: Sound) -> None:
        samples = torch.from_numpy(sound.resampled(_RATE).samples)
        notes = 69 + 12 * (torch.fft.rfftfreq(_WINDOW, 1 / _RATE).clamp_min(1) / 440).log2()
        bands = (1 - (notes[:, None] - _LOWEST_NOTE - torch.arange(_NOTES)).abs()).relu()
        window, total = torch.hann_window(_WINDOW), np.zeros((len(samples) // _HOP + 2, _NOTES))
        for hop in range(0, len(total) - 1, _BLOCK):
            rows, start = total[hop + 1 :][:_BLOCK], hop * _HOP - _WINDOW // 2
            block = F.pad(samples[max(start, 0) : start + _BLOCK * _HOP + _WINDOW], (max(-start, 0), _WINDOW))
            rows[:] = torch.fft.rfft(block.unfold(0, _WINDOW, _HOP)[: len(rows)] * window).abs().square() @ bands
        self._running_total = total.cumsum(0, out=total)

    def roll(self, edges: np.ndarray) -> np.ndarray:
        """(72, sixteenths) in whole decibels above a floor, for sixteenths with these edges in seconds."""
        hops, total = edges * _RATE / _HOP + 0.5, self._running_total
        power = np.diff([np.interp(hops, np.arange(len(total)), note) for note in total.T]) / np.diff(hops)
        level = power / (np.quantile(power, 0.99) + 1e-12) * 10 ** (_FLOOR_DECIBELS / 10)
        return np.rint(10 * np.log10(1 + level)).astype(np.uint8)


def rolls_at_three_tempos(sound: Sound, beats: np.ndarray) -> list[np.ndarray]:
    """The sound's rolls at these beats' tempo, its double and its half, where it has three bars of them."""
    semitones, numbers, rolls = Semitones(sound), np.arange(len(beats)), []
    for per_beat in (4, 8, 2):
        edges = np.interp(np.arange(numbers[-1] * per_beat + 1) / per_beat, numbers, beats)
        edges = edges[(edges >= 0) & (edges <= sound.duration)]
        if len(edges) > SPAN:
            rolls.append(semitones.roll(edges))
    return rolls


class Catalogue:
    """Rolls of known tracks, to search."""

    def __init__(self, rolls: Sequence[np.ndarray]) -> None:
        roll = torch.from_numpy(np.concatenate(rolls, 1)).float()
        roll -= roll.mean()
        blocks = F.pad(roll, (0, _FFT)).unfold(1, _FFT, _FFT - SPAN + 1)
        self._spectra = torch.fft.rfft(blocks).permute(2, 0, 1).contiguous()  # (frequencies, notes, blocks)
        track = torch.arange(len(rolls)).repeat_interleave(torch.tensor([roll.shape[1] for roll in rolls]))
        self._track, self._count = track[: 1 - SPAN], len(rolls)
        self._scale = (self._track == track[SPAN - 1 :]) / _centred_norms(roll.double()).float().clamp_min(1)

    def likeness(self, roll: np.ndarray, hop: int = SPAN // 2) -> np.ndarray:
        """(stretches, tracks): each track's best likeness, from 0 to 1, to stretches that cover the roll."""
        starts = window_starts(roll.shape[1], SPAN, hop)
        stretches = torch.from_numpy(roll[_KEYS:-_KEYS]).float().unfold(1, SPAN, 1)[:, starts].transpose(0, 1)
        stretches = stretches - stretches.mean(1, keepdim=True)
        stretches = F.normalize((stretches - stretches.mean(2, keepdim=True)).flatten(1)).view(stretches.shape)
        result = []
        for batch in stretches.split(16):
            spectra = torch.fft.rfft(batch, _FFT).conj().permute(2, 0, 1).contiguous()
            best = torch.zeros(len(batch), len(self._track))
            for key, scale in enumerate(self._scale):
                sums = torch.fft.irfft((spectra @ self._spectra[:, key : key + batch.shape[1]]).permute(1, 2, 0))
                # A centred stretch ignores the means of what it is multiplied with, so only the norms need centring.
                best = best.maximum(sums[..., : 1 - SPAN].flatten(1)[:, : len(scale)] * scale)
            tracks = self._track.expand(len(batch), -1)
            result.append(torch.zeros(len(batch), self._count).scatter_reduce(1, tracks, best, "amax"))
        return torch.cat(result).numpy()


def _centred_norms(roll: Tensor) -> Tensor:
    """(keys, places): the norm of each stretch of the roll, once its row and column means are removed."""
    height = _NOTES - 2 * _KEYS

    def sums(x: Tensor, dim: int, length: int) -> Tensor:
        running = F.pad(x.cumsum(dim), (1, 0) if dim else (0, 0, 1, 0))
        return running.narrow(dim, length, x.shape[dim] - length + 1) - running.narrow(
            dim, 0, x.shape[dim] - length + 1
        )

    rows, columns = sums(roll, 1, SPAN), sums(roll, 0, height)
    squares = sums(sums(roll.square(), 0, height), 1, SPAN)
    squares -= sums(rows.square(), 0, height) / SPAN + sums(columns.square(), 1, SPAN) / height
    return (squares + sums(rows, 0, height).square() / (height * SPAN)).relu().sqrt()
