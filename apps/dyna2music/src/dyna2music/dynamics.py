"""How hard a dancer is dancing, where their big hits are, and when they stop."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy.ndimage import gaussian_filter1d, maximum_filter1d, median_filter
from scipy.signal import find_peaks
from torch import Tensor

from dance_core.pose.poses import RATE
from dyna2music.model.spectrograms import mel_scale
from dyna2music.model.ssmd import joint_velocities

_LEAST, _MOST = -1.6, 0.6
_STILL_SPEED = 0.15  # torsos a second: about a tracker's jitter
_ENERGY_SECONDS = 0.45
_HIT_DROP, _HITS_APART_SECONDS = 1.6, 3.0  # the drop is in usual speeds
_STOPPED, _SHORTEST_DANCE_SECONDS = -1.0, 3.0
_BASS_SWELL, _TREBLE_SWELL = 0.55, 0.9


@dataclass(frozen=True)
class Dynamics:
    energy: np.ndarray  # (frames,) at 30 Hz: the log of the joints' speed over its usual value
    hits: np.ndarray  # the times at which a fast move stops short
    end: float | None  # when the dancer stops for good, or the clip does; None in an excerpt

    @classmethod
    def of(cls, points: Tensor) -> "Dynamics":
        """`points` is (frames, 15, 2), NaN where unseen. While the dancer is out of view, the energy carries over."""
        speed = joint_velocities(points[None])[0].norm(dim=-1).nanmean(1).numpy()
        clock, seen = np.arange(len(speed)), np.isfinite(speed)
        speed = np.interp(clock, clock[seen], speed[seen]) if seen.any() else np.ones(len(speed))
        speed = median_filter(speed, 3, mode="nearest") + _STILL_SPEED  # a cut or a glitch is one fast frame
        slow = gaussian_filter1d(speed, _ENERGY_SECONDS * RATE, mode="reflect")
        usual = np.median(slow[slow > np.quantile(slow, 0.9) / 3])
        energy = np.log(slow / usual).clip(_LEAST, _MOST)
        before = maximum_filter1d(speed, 7, origin=3)
        hits = find_peaks((before - speed) / usual, _HIT_DROP, distance=_HITS_APART_SECONDS * RATE)[0]
        end = (np.flatnonzero(energy > _STOPPED)[-1] + 1) / RATE
        return cls(energy, hits / RATE, end if end >= _SHORTEST_DANCE_SECONDS else None)

    def energy_at(self, times: np.ndarray) -> np.ndarray:
        return np.interp(times * RATE, np.arange(len(self.energy)), self.energy)


def swelled(magnitudes: list[Tensor], energy: Tensor) -> list[Tensor]:
    """Spectrograms, (batch, hops, bins), made louder and brighter with the energy, which is (batch, frames)."""
    results = []
    for magnitude in magnitudes:
        level = torch.nn.functional.interpolate(energy[:, None], magnitude.shape[1], mode="linear").mT
        swell = _BASS_SWELL + (_TREBLE_SWELL - _BASS_SWELL) * mel_scale(magnitude.shape[2])
        results.append(magnitude * (level * swell).exp().to(magnitude.device))
    return results
