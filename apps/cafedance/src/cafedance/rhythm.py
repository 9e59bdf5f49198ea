"""The beat that the generator counts in."""

import numpy as np
import torch
from scipy.ndimage import gaussian_filter1d

from dance_core.metrics.joints import positions_at, speeds
from dance_core.motion.motion import Motion
from dance_core.rhythm.beats import Beats
from dance_core.rhythm.events import beats_of_events

USUAL_BPM = 105.0
_FPS, _TEMPOS = 30, np.geomspace(70, 145, 487)
_PAUSE_WIDTH, _PAUSE_WEIGHT = 0.06, 0.6


def dancers_beats(motion: Motion) -> Beats:
    """For a dance without music: the grid on which its joints most often come to rest."""
    speed = gaussian_filter1d(speeds(positions_at(motion, _FPS), _FPS), 0.7, axis=0, mode="nearest")
    usual = gaussian_filter1d(speed, _FPS / 3, axis=0, mode="nearest")
    pauses = ((usual - speed) / (usual + 0.1)).mean(1)
    events = torch.tensor(_PAUSE_WEIGHT * pauses / (pauses.std() + 1e-3), dtype=torch.float32)
    return beats_of_events(events, _FPS, motion.duration, _TEMPOS, _PAUSE_WIDTH)


def counted_near(beats: Beats, bpm: float) -> Beats:
    """These beats, every other one of them, or their halves too: whichever tempo is nearest to `bpm`."""
    numbers, stride = np.arange(len(beats.times)), 2.0 ** np.clip(round(np.log2(beats.bpm / bpm)), -1, 1)
    if stride == 1 or len(numbers) < 4:
        return beats
    return Beats(np.interp(np.arange(0, numbers[-1] + 0.1, stride), numbers, beats.times))
