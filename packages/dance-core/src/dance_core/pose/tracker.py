"""From a video to the poses of its dancers."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch

from dance_core.errors import DanceError
from dance_core.learning.devices import pick_device
from dance_core.pose.blazepose import Detector, Landmarker
from dance_core.pose.following import Follower
from dance_core.pose.identities import join
from dance_core.pose.landmarks import BODY
from dance_core.pose.passes import Pass, one_pass, two_passes
from dance_core.pose.poses import RATE, Poses
from dance_core.pose.search import Search
from dance_core.pose.sides import side_orders
from dance_core.pose.tracklet import Tracklet
from dance_core.progress import Progress, unreported
from dance_core.video.clip import Clip
from dance_core.video.frames import Frame, read_frames

_SHORTEST_HALVED = 8  # seconds


class PoseTracker:
    """Finds and follows dancers with MediaPipe's networks.

    The time taken grows with the number followed at once: at most `max_dancers`, and nobody smaller than
    `least_size` times the largest.
    """

    def __init__(self, device: str | torch.device = "auto", max_dancers: int = 8, least_size: float = 0.4) -> None:
        device = pick_device(device)
        self._detector, self._landmarker = Detector(device), Landmarker(device)
        self._limits, self._is_on_cpu = (max_dancers, least_size), device.type == "cpu"

    def __call__(self, video: Clip | Path | str, progress: Progress = unreported) -> Poses:
        clip = video if isinstance(video, Clip) else Clip.open(video)
        if clip.duration < _SHORTEST_HALVED or not self._is_on_cpu:
            poses = self.follow(read_frames(clip, max_rate=RATE), clip.duration, progress)
        else:
            seen = two_passes(self._follower(), self._follower(), clip, partial(_report, progress, clip.duration))
            poses = _poses_in(seen, clip.duration)
        if poses is None:
            raise DanceError(f"{clip.path}: nobody was found in it. The dancer's head and torso must be in view.")
        return poses

    def follow(self, video: Iterator[Frame], duration: float, progress: Progress = unreported) -> Poses | None:
        """For frames whose times start at 0. None if nobody is found."""
        return _poses_in(one_pass(self._follower(), video, partial(_report, progress, duration)), duration)

    def _follower(self) -> Follower:
        return Follower(Search(self._detector, self._landmarker), self._landmarker, *self._limits)


def _report(progress: Progress, duration: float, time: float) -> None:
    progress("following the dancer", time / max(duration, 1e-3))


def _poses_in(seen: Pass, duration: float) -> Poses | None:
    dancers = sorted(join(seen.tracklets, np.array(seen.times)), key=_prominence, reverse=True)
    return (
        _poses(dancers, np.array(seen.times), np.array(seen.cuts), seen.last, duration)
        if dancers and seen.last
        else None
    )


def _prominence(tracklets: Sequence[Tracklet]) -> float:
    """Grows with time in view, size and movement, so that a dancer outranks a nearer onlooker."""
    total = 0.0
    for tracklet in tracklets:
        rows = tracklet.rows
        points, visible, size = (
            rows["points"][:, BODY, :2],
            rows["visibility"][:, BODY],
            np.median(rows["region"][:, 2]),
        )
        # Steps of three frames, in which movement outgrows the network's jitter.
        steps = np.linalg.norm(points[3:] - points[:-3], axis=-1) * visible[3:]
        movement = np.median(steps.mean(1)) / size if len(steps) else 0
        total += size * (visible.mean(1) * rows["clarity"] ** 2).sum() * (0.1 + min(movement / 0.015, 1))
    return total


def _poses(dancers: list[list[Tracklet]], times: np.ndarray, cuts: np.ndarray, frame: Frame, duration: float) -> Poses:
    parts = []
    for number, tracklets in enumerate(dancers, 1):
        for tracklet in tracklets:
            points, visibility, world = (tracklet.rows[name] for name in ("points", "visibility", "world"))
            sides = np.arange(len(points))[:, None], side_orders(points[..., :2])
            numbers = np.full(len(points), number)
            parts.append(
                (times[tracklet.frames], numbers, points[sides] * frame.scale, visibility[sides], world[sides])
            )
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    order = np.argsort(columns[0], kind="stable")
    row_times, numbers, points, visibility, world = (column[order] for column in columns)
    height, width = (round(side * frame.scale) for side in frame.image.shape[:2])
    return Poses(row_times, numbers, points, visibility, world, cuts, (width, height), duration)
