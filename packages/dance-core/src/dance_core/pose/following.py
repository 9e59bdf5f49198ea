"""Follows people from frame to frame, for as long as it is sure that they are the same."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dance_core.pose.appearance import outfit, outfit_distance
from dance_core.pose.blazepose import Landmarker, Sighting
from dance_core.pose.regions import mismatch
from dance_core.pose.search import Search, same_person
from dance_core.pose.tracklet import Tracklet
from dance_core.video.frames import Frame

_LOOK_AGAIN, _JUMP = 0.08, 0.2  # as a mismatch of regions
_PATIENCE, _GLANCE_EVERY, _SWEEP_EVERY = 0.6, 0.5, 1.0  # seconds
_SETTLED_AFTER, _SETTLED_GLANCE_EVERY = 4.0, 1.5  # a scene in which nobody new has appeared is looked over less often
_REPLACE = 1.3  # how much larger a newcomer must be to take the place of someone who is followed


@dataclass(eq=False)
class _Target:
    last: Sighting
    seen_at: float
    clear_at: float
    tracklet: Tracklet
    outfit: np.ndarray  # changes slowly, so that a moment on someone else does not spoil it


class Follower:
    """Takes a video a few frames at a time, and gathers `tracklets`.

    It follows at most `most` people, and nobody smaller than `least_size` times the largest.
    """

    def __init__(self, search: Search, landmarker: Landmarker, most: int, least_size: float) -> None:
        self._search, self._landmarker, self._most, self._least_size = search, landmarker, most, least_size
        self.tracklets: list[Tracklet] = []
        self._targets: list[_Target] = []
        self._shot, self._frame = 0, 0
        self._glanced_at = self._swept_at = self._found_at = -np.inf
        self._missing = True

    def cut(self) -> None:
        self._targets, self._shot, self._swept_at, self._missing = [], self._shot + 1, -np.inf, True

    def follow(self, frames: Sequence[Frame]) -> None:
        """The frames must be close enough in time for one region to hold a dancer in all of them."""
        self._add_newcomers(frames[0])
        for frame, sightings in zip(frames, self._look(frames), strict=True):
            present = {t: s for t, s in zip(self._targets, sightings, strict=True) if s.is_usable}
            for target, sighting in self._without_doubles(frame, present).items():
                self._record(target, frame, sighting)
            self._frame += 1
        kept = [target for target in self._targets if frames[-1].time - target.clear_at < _PATIENCE]
        self._missing |= len(kept) < len(self._targets)
        self._targets = kept

    def _is_unbroken(self, target: _Target) -> bool:
        return target.tracklet.frames[-1:] == [self._frame - 1]

    def _add_newcomers(self, frame: Frame) -> None:
        known = [t.last for t in self._targets if t.last.is_clear and self._is_unbroken(t)]
        sweep = self._missing and frame.time - self._swept_at > _SWEEP_EVERY
        pause = _GLANCE_EVERY if frame.time - self._found_at < _SETTLED_AFTER else _SETTLED_GLANCE_EVERY
        if not sweep and known and len(known) == len(self._targets) and frame.time - self._glanced_at < pause:
            return
        sizes = sorted(sighting.region[2] for sighting in known) or [0.0]
        smallest = sizes[0] * _REPLACE if len(known) >= self._most else sizes[-1] * self._least_size
        found = self._search(frame.image, known, smallest, sweep)
        self._glanced_at = frame.time
        if sweep:
            self._swept_at, self._missing = frame.time, not (known or found)
        if found:
            self._found_at = frame.time
            self._targets += [
                _Target(s, frame.time, frame.time, Tracklet(self._shot), outfit(frame.image, s)) for s in found
            ]
            self._targets.sort(key=lambda target: (target.last not in known + found, -target.last.region[2]))
            largest = self._targets[0].last.region[2]
            self._targets = [t for t in self._targets[: self._most] if t.last.region[2] > largest * self._least_size]

    def _look(self, frames: Sequence[Frame]) -> list[list[Sighting]]:
        """Every target in every frame, in one batch; then again wherever a target had moved far."""
        count = len(self._targets)
        looks = [(frame.image, target.last.region) for frame in frames for target in self._targets]
        sightings = self._landmarker(looks)
        retries = {}
        for index, (image, region) in enumerate(looks):
            so_far = [sighting for sighting in sightings[index::-count] if sighting.is_usable]
            if so_far and mismatch(so_far[0].region, region) > _LOOK_AGAIN:
                retries[index] = image, so_far[0].region
        for index, sighting in zip(retries, self._landmarker(list(retries.values())), strict=True):
            if sighting.is_usable and sighting.clarity > sightings[index].clarity - 0.03:
                sightings[index] = sighting
        return [sightings[row * count : (row + 1) * count] for row in range(len(frames))]

    def _without_doubles(self, frame: Frame, present: dict[_Target, Sighting]) -> dict[_Target, Sighting]:
        """When dancers cross, both regions can settle on the one in front. The better likeness keeps them."""

        def doubt(target: _Target) -> float:
            sighting = present[target]
            strangeness = outfit_distance(target.outfit, outfit(frame.image, sighting))
            return strangeness - sighting.clarity / 2 - 0.05 * self._is_unbroken(target)

        for a, b in itertools.combinations(list(present), 2):
            if a in present and b in present and same_person(present[a], present[b]):
                loser = max(b, a, key=doubt)
                del present[loser]
                if not loser.tracklet.frames:
                    loser.clear_at = -np.inf
        return present

    def _record(self, target: _Target, frame: Frame, sighting: Sighting) -> None:
        shift = np.linalg.norm(sighting.region[:2] - target.last.region[:2]) / target.last.region[2]
        if not self._is_unbroken(target) or shift > _JUMP * max(0.5, 10 * (frame.time - target.seen_at)):
            target.tracklet = Tracklet(self._shot)
            self.tracklets.append(target.tracklet)
        target.last, target.seen_at = sighting, frame.time
        if sighting.is_clear:
            target.clear_at = frame.time
        worn = outfit(frame.image, sighting)
        target.tracklet.add(self._frame, sighting, worn)
        target.outfit = 0.97 * target.outfit + 0.03 * worn
