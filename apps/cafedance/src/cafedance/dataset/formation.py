"""How the dancers stand: how many, and in a line, a circle or a scatter."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from dance_core.pose.landmarks import BODY, HIPS
from dance_core.pose.poses import Poses

_LENS = 1.0  # the focal length, in the picture's longer sides
_LINE_WIDTH, _CIRCLE_WIDTH, _CIRCLE_ERROR, _FEWEST_IN_A_CIRCLE = 0.22, 0.45, 0.16, 5
_DEPTH_DOUBT = 0.06  # people's heights differ, so a distance that is read from one is this far out
_MOMENTS = 10


def formation_of(poses: Poses, dancers: Sequence[int], start: float, end: float) -> tuple[int, str]:
    """The usual number of these dancers between these times, and their usual shape."""
    theirs = np.isin(poses.dancers, dancers)
    times = np.unique(poses.times[theirs & (poses.times >= start) & (poses.times < end)])
    moments = [
        _floor_places(poses, theirs & (poses.times == time)) for time in times[:: max(len(times) // _MOMENTS, 1)]
    ]
    count = int(np.quantile([len(places) for places in moments], 0.6, method="nearest"))
    return count, Counter(shape_of(places) for places in moments if len(places) == count).most_common(1)[0][0]


def shape_of(places: np.ndarray) -> str:
    """`places` is (dancers, 2): metres across the picture, and from the camera."""
    if len(places) < 3:
        return "solo" if len(places) == 1 else "pair"
    centred = places - places.mean(0)
    lengths, axes = np.linalg.svd(centred / np.sqrt(len(places)), full_matrices=False)[1:]
    if lengths[1] < _LINE_WIDTH * lengths[0] + _DEPTH_DOUBT * abs(axes[1, 1]) * places[:, 1].mean() / 2:
        return "line"
    rounded = centred @ axes.T / lengths  # a wrong lens makes an ellipse of a circle
    centre = np.linalg.lstsq(
        np.column_stack([2 * rounded, np.ones(len(places))]), np.square(rounded).sum(1), rcond=None
    )[0][:2]
    radii = np.linalg.norm(rounded - centre, axis=1)
    is_round = lengths[1] > _CIRCLE_WIDTH * lengths[0] and radii.std() < _CIRCLE_ERROR * radii.mean()
    return "circle" if is_round and len(places) >= _FEWEST_IN_A_CIRCLE else "scatter"


def _floor_places(poses: Poses, rows: np.ndarray) -> np.ndarray:
    pixels, metres = (x[rows][:, BODY, :2].std(1) for x in (poses.points, poses.world))
    scale = np.linalg.norm(pixels, axis=1) / np.linalg.norm(metres, axis=1)
    across = poses.points[rows][:, HIPS, 0].mean(1) - poses.size[0] / 2
    return np.column_stack([across / scale, _LENS * max(poses.size) / scale])
