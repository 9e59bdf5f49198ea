"""The beats of music, with a steady phase."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from dance_core.audio.beat_network import FRAME_RATE, REACH, BeatNetwork, band_powers
from dance_core.audio.sound import Sound
from dance_core.errors import DanceError
from dance_core.learning.weights import SHIPPED
from dance_core.rhythm.beats import Beats
from dance_core.rhythm.decoder import PHASES, STEP_SECONDS, best_path

_TEMPOS = np.geomspace(60, 200, 803)  # 0.15% apart
_STEP, _PIECE = round(STEP_SECONDS * FRAME_RATE), 4000  # frames
_BEAT_WIDTH, _STRAY_SHARE = 0.025, 0.25  # in seconds, and the share of the network's answer that is off any beat
_SHORTEST_SECONDS, _SILENCE = 2, 1e-4


class BeatTracker:
    def __init__(self, checkpoint: Path | None = None) -> None:
        self._network = BeatNetwork.load(checkpoint or SHIPPED / "beats.safetensors")

    @torch.inference_mode()
    def __call__(self, sound: Sound) -> Beats:
        """The tempo is from 60 to 200 BPM. It may drift, or change for a new song, and it runs on through a pause."""
        if sound.duration < _SHORTEST_SECONDS:
            raise DanceError(f"{sound.duration:.2f} s of sound is too short for a beat. Give at least 2 s.")
        if np.ptp(sound.samples) < _SILENCE:
            raise DanceError("the sound is silent, so it has no beat. Give music.")
        powers, pieces = band_powers(sound), []
        for start in range(0, len(powers), _PIECE):
            first = max(start - REACH, 0)
            pieces.append(self._network(powers[None, first : start + _PIECE + REACH])[0, start - first :][:_PIECE])
        return Beats(best_path(_evidence(torch.cat(pieces).sigmoid()), _TEMPOS).beats(sound.duration))


def _evidence(nearness: torch.Tensor) -> Iterator[np.ndarray]:
    """The network's answer is read as events that fall close to the beats of the true grid, or else anywhere."""
    rate, harmonics = torch.tensor(_TEMPOS[:, None] / 60, dtype=torch.float32), torch.arange(PHASES // 2)
    apart = ((torch.arange(PHASES) / PHASES + 0.5) % 1 - 0.5) / rate
    density = _STRAY_SHARE + (1 - _STRAY_SHARE) * PHASES * (-((apart / _BEAT_WIDTH) ** 2) / 2).softmax(1)
    shape = torch.fft.rfft(density.log())[:, harmonics]
    within_step = (
        2j * torch.pi * harmonics[:, None] * (rate * (torch.arange(_STEP) - _STEP / 2) / FRAME_RATE)[:, None]
    ).exp()
    for step in torch.nn.functional.pad(nearness, (0, -len(nearness) % _STEP)).view(-1, _STEP):
        yield torch.fft.irfft(shape * (within_step @ step.to(within_step.dtype)), PHASES).numpy()
