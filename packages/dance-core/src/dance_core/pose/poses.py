"""The dancers of a video, as landmarks over time."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.interpolate import PchipInterpolator

from dance_core.errors import DanceError
from dance_core.pose.landmarks import COUNT

RATE = 30
_LONGEST_BRIDGE = 0.21  # seconds between two sightings; any longer is a gap
_LONG_RUN = 3000  # frames; each such length splits the landmarks into one more group


@dataclass(frozen=True)
class Track:
    """One dancer at 30 Hz from time 0. In a gap the positions are NaN and the visibility is 0."""

    points: np.ndarray  # (frames, 33, 3)
    visibility: np.ndarray  # (frames, 33)
    world: np.ndarray  # (frames, 33, 3)
    size: tuple[int, int]
    breaks: np.ndarray  # the frames at which a new shot or another dancer begins

    def seen(self, threshold: float = 0.1) -> np.ndarray:
        """(frames, 33, 2), with NaN wherever a landmark is off the frame or surely hidden."""
        flat = self.points[..., :2]
        inside = ((flat >= 0) & (flat <= self.size)).all(-1)
        return np.where((inside & (self.visibility > threshold))[..., None], flat, np.float32("nan"))


@dataclass(frozen=True)
class Poses:
    """One row for each dancer in each frame where they were seen, in order of time.

    Dancers are numbered from 1, the most prominent first. Axes: x right, y down, z away from the camera.
    """

    times: np.ndarray  # (rows,) in seconds
    dancers: np.ndarray  # (rows,)
    points: np.ndarray  # (rows, 33, 3) in square pixels of the upright video; z is 0 at the hips
    visibility: np.ndarray  # (rows, 33), from 0 to 1
    world: np.ndarray  # (rows, 33, 3) in metres from between the hips
    cuts: np.ndarray  # the times at which new shots begin
    size: tuple[int, int]  # width and height
    duration: float

    @property
    def numbers(self) -> list[int]:
        return np.unique(self.dancers).tolist()

    def only(self, dancer: int) -> "Poses":
        if dancer not in self.numbers:
            raise DanceError(f"there is no dancer {dancer}. Choose from: {', '.join(map(str, self.numbers))}.")
        columns = ("times", "dancers", "points", "visibility", "world")
        return replace(self, **{name: getattr(self, name)[self.dancers == dancer] for name in columns})

    def track(self, dancer: int | None = None) -> Track:
        """One dancer. By default it is the most prominent, with the next standing in for long absences."""
        if dancer is not None:
            return self.only(dancer).track()
        rows = self._lead_rows()
        times, clock = self.times[rows], np.arange(max(round(self.duration * RATE), 1)) / RATE
        values = np.concatenate([self.points[rows], self.world[rows], self.visibility[rows, :, None]], -1)
        resampled = np.full((len(clock), COUNT, 7), np.nan, np.float32)
        changes = (np.diff(self.dancers[rows]) != 0) | (np.diff(np.searchsorted(self.cuts, times, "right")) != 0)
        for run in np.split(np.arange(len(rows)), 1 + np.flatnonzero(changes | (np.diff(times) > _LONGEST_BRIDGE))):
            if len(run) > 1:
                first, last = times[run[[0, -1]]]
                span = slice(*np.searchsorted(clock, [first - 0.5 / RATE, last + 0.5 / RATE]))
                # A long run is taken a few landmarks at a time, since its splines are many times its own size.
                for some in np.array_split(np.arange(COUNT), min(1 + len(run) // _LONG_RUN, COUNT)):
                    curve = PchipInterpolator(times[run], values[run[:, None], some])
                    resampled[span, some] = curve(np.clip(clock[span], first, last))
        breaks = np.searchsorted(clock, times[1:][changes] - 0.5 / RATE)
        return Track(resampled[..., :3], np.nan_to_num(resampled[..., 6]), resampled[..., 3:6], self.size, breaks)

    def _lead_rows(self) -> np.ndarray:
        rows = np.flatnonzero(self.dancers == self.numbers[0])
        for dancer in self.numbers[1:]:
            theirs = np.flatnonzero(self.dancers == dancer)
            taken = np.concatenate([[-self.duration], self.times[rows], [2 * self.duration]])
            after = np.searchsorted(taken, self.times[theirs])
            start, end = np.clip([taken[after - 1], taken[after]], 0, self.duration)
            rows = np.union1d(rows, theirs[(end - start > 1.5) & (taken[after] != self.times[theirs])])
        return rows
