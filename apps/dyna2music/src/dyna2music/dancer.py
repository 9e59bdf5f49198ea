"""The main dancer of a video or a motion file, as the networks read them."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor

from dance_core.errors import DanceError, about
from dance_core.files import MotionReader
from dance_core.motion.heading import heading
from dance_core.motion.motion import Motion
from dance_core.motion.retarget import to_body
from dance_core.pose import simulation
from dance_core.pose.landmarks import BODY
from dance_core.pose.markers import markers
from dance_core.pose.poses import RATE, Poses
from dance_core.progress import Progress, unreported
from dance_core.suffixes import MOTION_SOURCES
from dance_core.video.clip import Clip
from dyna2music.model.ssmd import joint_velocities

if TYPE_CHECKING:
    from dance_core.pose.tracker import PoseTracker

SHORTEST_SECONDS = 2
_CAMERA_METRES = 6.0
_SPLICE_RATIO, _LEAST_STEP_METRES = 2.5, 0.02  # the sharpest real moves are seldom twice the step beside them
_MOST_PARTNERS, _PARTNERS_SPEED = 3, 0.6  # someone under this share of the lead's speed is an onlooker


@dataclass(frozen=True)
class Dancer:
    points: Tensor  # (frames, 15, 2) at 30 Hz, with y down, and NaN where unseen
    duration: float
    breaks: list[int] = field(default_factory=list)  # the frames at which a new shot or another dancer begins
    clip: Clip | None = None
    motion: Motion | None = None
    partners: list[Tensor] = field(default_factory=list)  # the points of others who dance beside them
    solid: Tensor | None = None  # a motion's joints, (frames, 15, 3) with y up

    @classmethod
    def of_poses(cls, poses: Poses, number: int | None = None, clip: Clip | None = None) -> "Dancer":
        _require_length(poses.duration)
        track = poses.track(number)
        points = track.seen()[:, BODY]
        if (seen := np.isfinite(points).any((1, 2)).sum() / RATE) < SHORTEST_SECONDS * 0.75:
            raise DanceError(f"a dancer is in view for only {seen:.1f} s. Give at least 2 s of dance.")
        lead, partners = torch.from_numpy(points).float(), []
        for other in poses.numbers[1 : 1 + _MOST_PARTNERS] if number is None else []:
            theirs = torch.from_numpy(poses.track(other).seen()[:, BODY]).float()
            theirs[(theirs == lead).any(2).any(1)] = torch.nan  # where they stood in for the lead
            speeds = [joint_velocities(x[None]).norm(dim=-1).nanmedian() for x in (theirs, lead)]
            if (
                theirs.isfinite().any(2).any(1).sum() >= SHORTEST_SECONDS * RATE
                and speeds[0] > _PARTNERS_SPEED * speeds[1]
            ):
                partners.append(theirs)
        return cls(lead, poses.duration, track.breaks.tolist(), clip, partners=partners)

    @classmethod
    def of_motion(cls, motion: Motion) -> "Dancer":
        _require_length(motion.duration)
        solid = _facing_the_camera(to_body(motion).resampled(RATE))
        return cls(_filmed(solid), motion.duration, _splices(solid), motion=motion, solid=solid)


def _facing_the_camera(body: Motion) -> Tensor:
    way = heading(body)
    points = markers(torch.tensor(body.positions), torch.tensor(body.orientations))[:, : len(BODY)]
    front = torch.tensor(-np.arctan2(np.sin(way).sum(), np.cos(way).sum()), dtype=torch.float32)
    return simulation.turn(points - torch.tensor(body.root).mean(0), front, 0, 2)


def _filmed(solid: Tensor) -> Tensor:
    points = solid.clone()
    points[..., 2] -= points[..., 2].mean(1, keepdim=True)  # the camera keeps its distance, however far they travel
    return simulation.project(points, torch.tensor(_CAMERA_METRES))


def _splices(solid: Tensor) -> list[int]:
    """The frames at which an edited motion leaps to another pose or place."""
    metres = torch.nn.functional.pad(solid.diff(dim=0).norm(dim=-1).mean(1), (2, 1))
    beside = torch.maximum(metres[:-2], metres[2:]) + _LEAST_STEP_METRES
    return (metres[1:-1] > _SPLICE_RATIO * beside).nonzero()[:, 0].tolist()


def _require_length(seconds: float) -> None:
    if round(seconds, 2) < SHORTEST_SECONDS:
        raise DanceError(f"{seconds:.2f} s is too short for a beat. Give at least 2 s.")


class DancerReader:
    """`number` picks a dancer as `dance pose` numbers them. The pose networks are loaded when the first video comes."""

    def __init__(self, device: str = "auto", number: int | None = None, joint_map: Path | None = None) -> None:
        self._device, self._number, self._motions = device, number, MotionReader(joint_map)

    @cached_property
    def _tracker(self) -> "PoseTracker":
        from dance_core.pose.tracker import PoseTracker

        return PoseTracker(self._device) if self._number else PoseTracker(self._device, max_dancers=2, least_size=0.5)

    def __call__(self, source: Clip | Path | str, progress: Progress = unreported) -> Dancer:
        if not isinstance(source, Clip) and Path(source).suffix.lower() in MOTION_SOURCES:
            content = self._motions.content(Path(source))
            with about(Path(source)):
                return (
                    Dancer.of_poses(content, self._number) if isinstance(content, Poses) else Dancer.of_motion(content)
                )
        clip = source if isinstance(source, Clip) else Clip.open(source)
        with about(clip.path):
            _require_length(clip.duration)
        poses = self._tracker(clip, progress)
        with about(clip.path):
            return Dancer.of_poses(poses, self._number, clip)
