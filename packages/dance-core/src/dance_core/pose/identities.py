"""Joins tracklets into dancers, across occlusions, crossings and cuts."""

import itertools
from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from dance_core.pose.appearance import outfit_distance
from dance_core.pose.tracklet import Tracklet

_NEW_DANCER = 3.0  # the cost above which a tracklet is someone else
_OUTFIT_UNIT = 0.06
_MOST_REMEMBERED = 40
_SHORTEST_STAY = 0.5  # seconds


class _Dancer:
    def __init__(self) -> None:
        self.tracklets: list[Tracklet] = []
        self._outfits: list[np.ndarray] = []

    def add(self, tracklet: Tracklet) -> None:
        self.tracklets.append(tracklet)
        self._outfits = (self._outfits + list(tracklet.rows["outfit"][-300:]))[-300:]
        self._outfit = np.median(self._outfits, 0)

    def cost(self, tracklet: Tracklet, outfit: np.ndarray, times: np.ndarray) -> float:
        """How unlikely it is that this dancer goes on as the tracklet, by their clothes, place and size."""
        last = self.tracklets[-1]
        gap = times[tracklet.frames[0]] - times[last.frames[-1]]
        clothes = outfit_distance(self._outfit, outfit) / _OUTFIT_UNIT
        if last.shot != tracklet.shot:
            return clothes + 1.2
        # The ends of a tracklet are where it went wrong, so look a little way in.
        before, after = (np.median(rows["region"], 0) for rows in (last.rows[-9:], tracklet.rows[:9]))
        travel = np.linalg.norm(after[:2] - before[:2]) / max(before[2], after[2]) / (0.15 + 0.2 * gap)
        growth = abs(np.log(after[2] / before[2])) / (0.5 + 0.3 * gap)
        # The same clothes somewhere else may be a jump cut.
        return float(clothes + min(travel + growth + min(gap / 4, 1), 2.4))


def join(tracklets: Sequence[Tracklet], times: np.ndarray) -> list[list[Tracklet]]:
    """Each dancer's tracklets, in order. Whoever is only glimpsed is taken for a false detection."""
    dancers: list[_Dancer] = []
    for start, group in itertools.groupby(tracklets, key=lambda tracklet: tracklet.frames[0]):
        starting = list(group)
        dancers.sort(key=lambda dancer: -dancer.tracklets[-1].frames[-1])
        free = [dancer for dancer in dancers[:_MOST_REMEMBERED] if dancer.tracklets[-1].frames[-1] < start]
        costs = np.full((len(starting), len(free) + len(starting)), _NEW_DANCER)
        for row, tracklet in enumerate(starting):
            outfit = np.median(tracklet.rows["outfit"][:90], 0)
            costs[row, : len(free)] = [dancer.cost(tracklet, outfit, times) for dancer in free]
        for row, column in zip(*linear_sum_assignment(costs), strict=True):
            if column < len(free):
                free[column].add(starting[row])
            elif starting[row].rows["is_clear"].sum() > 3:
                dancers.append(_Dancer())
                dancers[-1].add(starting[row])
    return [dancer.tracklets for dancer in dancers if _time_in_clear_view(dancer.tracklets, times) >= _SHORTEST_STAY]


def _time_in_clear_view(tracklets: Sequence[Tracklet], times: np.ndarray) -> float:
    """In the best of these tracklets."""
    return max(float(np.ptp(times[tracklet.frames]) * tracklet.rows["is_clear"].mean()) for tracklet in tracklets)
