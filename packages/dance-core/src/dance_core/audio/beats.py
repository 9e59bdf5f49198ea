"""The beats of music, with a steady phase."""

from pathlib import Path

import numpy as np
import torch

from dance_core.audio.beat_network import FRAME_RATE, REACH, BeatNetwork, band_powers
from dance_core.audio.sound import Sound
from dance_core.errors import DanceError
from dance_core.learning.weights import SHIPPED
from dance_core.rhythm.beats import Beats
from dance_core.rhythm.events import beats_of_events

_TEMPOS = np.geomspace(60, 200, 803)  # 0.15% apart
_PIECE, _BEAT_WIDTH = 4000, 0.025  # in frames, and in seconds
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
        return beats_of_events(torch.cat(pieces).sigmoid(), FRAME_RATE, sound.duration, _TEMPOS, _BEAT_WIDTH)
