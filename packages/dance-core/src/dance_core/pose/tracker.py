"""From a video to the poses of its dancers."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from dance_core.errors import DanceError
from dance_core.learning.devices import pick_device
from dance_core.pose.blazepose import Detector, Landmarker
from dance_core.pose.following import Follower, Tracklet
from dance_core.pose.identities import join
from dance_core.pose.landmarks import BODY
from dance_core.pose.poses import RATE, Poses
from dance_core.pose.search import Search
from dance_core.pose.shots import CutFinder
from dance_core.pose.sides import side_orders
from dance_core.progress import Progress, unreported
from dance_core.video.clip import Clip
from dance_core.video.frames import Frame, read_frames

_BATCH_SECONDS = 0.125


class PoseTracker:
    """Finds and follows dancers with MediaPipe's networks.

    The time taken grows with the number followed at once: at most `max_dancers`, and nobody smaller than
    `least_size` times the largest.
    """

    def __init__(self, device: str | torch.device = "auto", max_dancers: int = 8, least_size: float = 0.4) -> None:
        device = pick_device(device)
        self._detector, self._landmarker = Detector(device), Landmarker(device)
        self._limits = max_dancers, least_size

    def __call__(self, video: Clip | Path | str, progress: Progress = unreported) -> Poses:
        clip = video if isinstance(video, Clip) else Clip.open(video)
        if poses := self.follow(read_frames(clip, max_rate=RATE), clip.duration, progress):
            return poses
        raise DanceError(f"{clip.path}: nobody was found in it. The dancer's head and torso must be in view.")

    @torch.inference_mode()
    def follow(self, video: Iterator[Frame], duration: float, progress: Progress = unreported) -> Poses | None:
        """For frames whose times start at 0. None if nobody is found."""
        follower = Follower(Search(self._detector, self._landmarker), self._landmarker, *self._limits)
        times: list[float] = []
        cuts = []
        for frames, is_cut in _batches(video):
            if is_cut:
                follower.cut()
                cuts.append(frames[0].time)
            follower.follow(frames)
            times += [frame.time for frame in frames]
            progress("following the dancer", times[-1] / max(duration, 1e-3))
        dancers = sorted(join(follower.tracklets, np.array(times)), key=_prominence, reverse=True)
        return _poses(dancers, np.array(times), np.array(cuts), frames[-1], duration) if dancers else None


def _batches(frames: Iterator[Frame]) -> Iterator[tuple[list[Frame], bool]]:
    """Short runs of frames within one shot, and whether each begins with a cut."""
    finder, after_cut = CutFinder(), False
    batch: list[Frame] = []
    for frame in frames:
        is_cut = finder.is_cut(frame.image)
        if batch and (is_cut or frame.time - batch[0].time > _BATCH_SECONDS):
            yield batch, after_cut
            batch, after_cut = [], is_cut
        batch.append(frame)
    if batch:
        yield batch, after_cut


def _prominence(tracklets: Sequence[Tracklet]) -> float:
    """Grows with time in view, size and movement, so that a dancer outranks a nearer onlooker."""
    total = 0.0
    for tracklet in tracklets:
        points = np.array([sighting.points[BODY, :2] for sighting in tracklet.sightings])
        visible = np.array([sighting.visibility[BODY] for sighting in tracklet.sightings])
        size = np.median([sighting.region[2] for sighting in tracklet.sightings])
        # Steps of three frames, in which movement outgrows the network's jitter.
        steps = np.linalg.norm(points[3:] - points[:-3], axis=-1) * visible[3:]
        movement = np.median(steps.mean(1)) / size if len(steps) else 0
        clarity = np.array([sighting.clarity for sighting in tracklet.sightings])
        total += size * (visible.mean(1) * clarity**2).sum() * (0.1 + min(movement / 0.015, 1))
    return total


def _poses(dancers: list[list[Tracklet]], times: np.ndarray, cuts: np.ndarray, frame: Frame, duration: float) -> Poses:
    parts = []
    for number, tracklets in enumerate(dancers, 1):
        for tracklet in tracklets:
            fields = zip(*((s.points, s.visibility, s.world) for s in tracklet.sightings), strict=True)
            points, visibility, world = map(np.array, fields)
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
