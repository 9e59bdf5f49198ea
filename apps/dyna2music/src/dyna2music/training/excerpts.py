"""Recorded music, re-timed to any beat and transposed, as the codec's spectrograms.

Only magnitudes are needed, so stretching time is a matter of where the windows are placed.
"""

from collections.abc import Sequence

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from dance_core.learning.randomness import uniform
from dyna2music.model.spectrograms import FRAME, LEVEL, SAMPLE_RATE, WINDOWS, mel_scale, unit_window
from dyna2music.training.sources import Recording

HOPS_A_FRAME = 4 * FRAME // WINDOWS[1]  # of the short window
_FINE_RATE = 2 * SAMPLE_RATE  # oversampled, so that linear interpolation is enough to transpose
_MARGIN, _SEMITONES = 4096, 3


class Excerpts:
    def __init__(self, recordings: Sequence[Recording]) -> None:
        self.recordings = list(recordings)
        self._waves = [_oversampled(recording) for recording in recordings]
        self._bpm = torch.tensor([recording.beats.bpm for recording in recordings])
        self._weight = torch.tensor([recording.sound.duration for recording in recordings]).sqrt()

    def pick(self, bpm: float) -> int:
        """A recording of about this tempo."""
        return int(torch.multinomial(self._weight * (torch.exp(-(((self._bpm / bpm).log() / 0.2) ** 2)) + 1e-6), 1))

    def cut(self, number: int, place: Tensor) -> list[Tensor]:
        """One (1, hops, bins) for each window, from a random bar on. `place` is each frame's, in beats from a bar line.

        A short recording repeats after its last whole bar.
        """
        beats, wave = self.recordings[number].beats, self._waves[number]
        length = max(int(beats.bar_place(np.array(self.recordings[number].sound.duration + 0.04))) // 4 * 4, 4)
        hops = np.arange(len(place) * HOPS_A_FRAME) / HOPS_A_FRAME
        fine = np.interp(hops, np.arange(len(place) + 1), np.append(place, 2 * place[-1] - place[-2]))
        fine += 4 * int(torch.randint(max(int(length - np.ptp(fine)) // 4, 1), ())) - fine[0] // 4 * 4
        centres = _MARGIN + torch.tensor(beats.bar_time(fine % length) * _FINE_RATE).long()
        stride = 2 * 2 ** (int(torch.randint(-_SEMITONES, _SEMITONES + 1, ())) / 12)
        gain, tilt, magnitudes = uniform(-0.25, 0.2), uniform(-0.3, 0.3), []
        for size in WINDOWS:
            offset = (torch.arange(size) - size // 2) * stride
            index = (centres[:: size // WINDOWS[1], None] + offset.floor().long()).clamp(0, len(wave) - 2)
            pieces = torch.lerp(wave[index].float(), wave[1:][index].float(), offset - offset.floor())
            spectrum = torch.fft.rfft(pieces * unit_window(size, pieces.device)).abs()
            magnitudes.append(spectrum[None] * (gain + tilt * mel_scale(size // 2 + 1)).exp())
        return magnitudes


def _oversampled(recording: Recording) -> Tensor:
    wave = torch.from_numpy(recording.sound.resampled(_FINE_RATE).samples)
    return F.pad(wave * LEVEL / wave.std().clamp_min(1e-6), (_MARGIN, _MARGIN)).half()


def layered(under: list[Tensor], over: list[Tensor], gain: float = 1.0) -> list[Tensor]:
    return [torch.hypot(a, gain * b) for a, b in zip(under, over, strict=True)]
