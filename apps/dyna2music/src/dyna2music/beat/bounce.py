"""The plain spectrum of the joints' vertical speed. Nothing in it is learnt, so it holds for dances unlike AIST++."""

import numpy as np
import torch
from scipy.ndimage import gaussian_filter1d, uniform_filter1d
from torch import Tensor

from dance_core.pose.poses import RATE
from dyna2music.model.periodicity import TEMPOS
from dyna2music.model.ssmd import joint_velocities

_BINS, _BACKGROUND_BINS, _NEIGHBOURS = 2048, 30, 25
_HARMONICS = {1.0: 1.0, 2.0: 0.7, 0.5: 0.5}  # cycles a beat, and their weights


def bounce(points: Tensor, starts: Tensor, length: int) -> Tensor:
    """(windows, TEMPOS): how far each tempo stands out, in the windows at `starts` and their neighbours."""
    speed = joint_velocities(points[None])[0, :, :, 1].nan_to_num(0, 0, 0).clamp(-6, 6).numpy()
    bpm, taper, spectra = 60 * np.fft.rfftfreq(_BINS, 1 / RATE), np.hanning(length)[:, None] ** 0.5, []
    for start in starts.tolist():
        window = speed[start : start + length]
        power = np.abs(np.fft.rfft((window - window.mean(0)) * taper, _BINS, axis=0)) ** 2
        spectra.append((power / (power[(bpm > 40) & (bpm < 400)].mean(0) + 1e-6)).mean(1))
    near = uniform_filter1d(np.array(spectra), _NEIGHBOURS, axis=0, mode="reflect") + 1e-6
    peaks = np.log(near / gaussian_filter1d(near, _BACKGROUND_BINS) + 0.3)
    rows = [
        sum(weight * np.interp(TEMPOS * cycles, bpm, row) for cycles, weight in _HARMONICS.items()) for row in peaks
    ]
    return torch.tensor(np.array(rows), dtype=torch.float32)
