"""The beats of a dance or a piece of music."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.interpolate import make_interp_spline


@dataclass(frozen=True)
class Beats:
    """Beats in seconds, from the last one before the dance starts to the first one after it ends.

    `confidence` estimates the chance that the tempo is the dancer's, its double or its half, and `rival_bpm` is the
    next-best reading. Both are None for a tempo that was given.
    """

    times: np.ndarray
    confidence: float | None = None
    rival_bpm: float | None = None
    downbeat: int = 0  # from 0 to 3: which of the first four beats from time 0 starts a bar

    @classmethod
    def steady(cls, bpm: float, first: float, duration: float) -> "Beats":
        period = 60 / bpm
        return cls(np.arange(first % period - period, duration + period, period))

    @property
    def bpm(self) -> float:
        return 60 / float(np.median(np.diff(self.times)))

    def reaching(self, duration: float) -> "Beats":
        """With the last tempo carried on, if need be, to past this time."""
        period = self.times[-1] - self.times[-2]
        later = np.arange(self.times[-1] + period, duration + period, period)
        return replace(self, times=np.concatenate([self.times, later]))

    def within(self, duration: float) -> np.ndarray:
        inside: np.ndarray = self.times[(self.times >= 0) & (self.times < duration)]
        return inside

    def place(self, times: np.ndarray) -> np.ndarray:
        """Each time's place in beats. The dance's first beat is 0, and the tempo goes on past both ends."""
        return np.asarray(make_interp_spline(self.times, self._numbers, k=1)(times))

    def time(self, places: np.ndarray) -> np.ndarray:
        """The inverse of `place`."""
        return np.asarray(make_interp_spline(self._numbers, self.times, k=1)(places))

    def bar_place(self, times: np.ndarray) -> np.ndarray:
        """As `place`, but counted from the first downbeat, so that bars start at multiples of 4."""
        return self.place(times) - self.downbeat

    def bar_time(self, places: np.ndarray) -> np.ndarray:
        return self.time(places + self.downbeat)

    @property
    def _numbers(self) -> np.ndarray:
        return np.arange(len(self.times)) - np.searchsorted(self.times, 0)
