"""Looks for people who are not being followed yet."""

import itertools
from collections.abc import Sequence

import numpy as np

from dance_core.pose.blazepose import Detector, Landmarker, Sighting
from dance_core.pose.landmarks import NOSE, TORSO, torso_length
from dance_core.pose.regions import mismatch

# The detector is timid about all but the nearest face, so the landmark network has the last word.
_DETECTED = 0.3
_CLARITY_ALONE, _CLARITY_OVERLAPPING = 0.5, 0.62
_MOST_CANDIDATES = 16


def same_person(a: Sighting, b: Sighting) -> bool:
    """Whether two sightings in one frame have their head and torso in the same place."""
    apart = np.linalg.norm(a.points[[NOSE, *TORSO], :2] - b.points[[NOSE, *TORSO], :2], axis=1)
    size = max(torso_length(a.points[:, :2]), torso_length(b.points[:, :2]), a.region[2] / 8, b.region[2] / 8)
    return bool(np.median(apart) < 0.25 * size)


def _tiles(width: int, height: int) -> np.ndarray:
    """The whole frame, then overlapping squares, in which small figures are large enough to be detected."""
    tiles, longer = [(width / 2, height / 2, float(max(width, height)), 0.0)], max(width, height)
    for side in (longer * 0.56, longer * 0.3):
        centres = [
            np.linspace(side / 2, length - side / 2, 1 + int(np.ceil((length - side) / (0.7 * side))))
            if length > 1.05 * side
            else [length / 2]
            for length in (width, height)
        ]
        tiles += [(x, y, side, 0.0) for x, y in itertools.product(*centres)]
    return np.array(tiles)


class Search:
    """One video's search. A glance takes in the whole frame and the next tile; a sweep takes in every tile."""

    def __init__(self, detector: Detector, landmarker: Landmarker) -> None:
        self._detector, self._landmarker, self._glances = detector, landmarker, itertools.count()

    def __call__(self, image: np.ndarray, known: Sequence[Sighting], smallest: float, sweep: bool) -> list[Sighting]:
        """The people besides those `known` whose region's side is at least `smallest`, largest first."""
        tiles = _tiles(*image.shape[1::-1])
        tiles = tiles[tiles[:, 2] > smallest * 0.8] if smallest < tiles[1, 2] else tiles[:1]
        if not sweep and len(tiles) > 2:
            tiles = tiles[[0, 1 + next(self._glances) % (len(tiles) - 1)]]
        taken = [sighting.region for sighting in known]
        for region in self._detector(image, tiles, _DETECTED):
            if region[2] > smallest * 0.8 and all(mismatch(region, other) > 0.12 for other in taken):
                taken.append(region)
        found = self._landmarker([(image, region) for region in taken[len(known) :][:_MOST_CANDIDATES]])
        # A real person grows clearer when the network looks again where it says that they are.
        for clarity in (0.3, 0.42):
            found = self._landmarker([(image, sighting.region) for sighting in _distinct(found, known, clarity)])
        people = list(known)
        for sighting in _distinct(found, known, _CLARITY_ALONE):
            overlaps = any(_stands_in(sighting, other) for other in people)
            if sighting.region[2] >= smallest and (sighting.clarity > _CLARITY_OVERLAPPING or not overlaps):
                people.append(sighting)
        return sorted(people[len(known) :], key=lambda sighting: -sighting.region[2])


def _stands_in(a: Sighting, b: Sighting) -> bool:
    """Whether the middle of `a`'s torso is on `b`'s body, as that of a figure made up from `b`'s limbs would be."""
    return bool(np.linalg.norm(b.points[:, :2] - a.points[TORSO, :2].mean(0), axis=1).min() < b.region[2] / 10)


def _distinct(found: list[Sighting], known: Sequence[Sighting], clarity: float) -> list[Sighting]:
    """The sightings clearer than this that are of nobody else, clearest first."""
    kept = list(known)
    for sighting in sorted(found, key=lambda sighting: -sighting.clarity):
        if sighting.is_usable and sighting.clarity > clarity and not any(same_person(sighting, s) for s in kept):
            kept.append(sighting)
    return kept[len(known) :]
