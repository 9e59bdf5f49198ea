"""A skeleton in motion."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d

from dance_core.motion import rotations as rot
from dance_core.motion.kinematics import forward_kinematics
from dance_core.motion.skeleton import Skeleton


@dataclass(frozen=True, eq=False)
class Motion:
    """Frame `i` is at `i / fps` seconds. Treat the arrays as read-only: positions are computed from them once."""

    skeleton: Skeleton
    rotations: np.ndarray  # (frames, joints, 3, 3), each within its parent
    root: np.ndarray  # (frames, 3)
    fps: float
    offsets: np.ndarray | None = None  # (frames, joints, 3), for rigs whose joints also slide

    def __post_init__(self) -> None:
        if self.rotations.shape != (len(self.root), len(self.skeleton), 3, 3) or self.root.shape[1:] != (3,):
            raise ValueError(f"{self.rotations.shape} and {self.root.shape} are not a motion of this skeleton")

    def __len__(self) -> int:
        return len(self.root)

    def __getitem__(self, frames: slice | np.ndarray) -> "Motion":
        offsets = None if self.offsets is None else self.offsets[frames]
        fps = self.fps / abs(frames.step or 1) if isinstance(frames, slice) else self.fps
        return Motion(self.skeleton, self.rotations[frames], self.root[frames], fps, offsets)

    @property
    def duration(self) -> float:
        return len(self) / self.fps

    @property
    def usual_offsets(self) -> np.ndarray:
        """(joints, 3): where the joints mostly sit, even in a rig that slides them away from its stated offsets."""
        return self.skeleton.offsets if self.offsets is None else np.median(self.offsets, 0)

    @cached_property
    def _in_world(self) -> tuple[np.ndarray, np.ndarray]:
        offsets = self.skeleton.offsets if self.offsets is None else self.offsets
        return forward_kinematics(self.skeleton.parents, offsets, self.rotations, self.root)

    @property
    def positions(self) -> np.ndarray:
        """(frames, joints, 3) in the world."""
        return self._in_world[0]

    @property
    def orientations(self) -> np.ndarray:
        """(frames, joints, 3, 3) in the world."""
        return self._in_world[1]

    def sampled(self, count: int = 400) -> "Motion":
        """At most this many frames, spread evenly, for statistics."""
        return self[np.linspace(0, len(self) - 1, min(count, len(self))).astype(int)]

    def with_tips(self) -> "Motion":
        """With each tip as one more joint, after the others."""
        old, count = self.skeleton, len(self.skeleton.tips)
        tips = np.array(list(old.tips.values()), np.float32).reshape(count, 3)
        names = old.names + tuple(f"{old.names[joint]} tip" for joint in old.tips)
        skeleton = Skeleton(names, old.parents + tuple(old.tips), np.concatenate([old.offsets, tips]), roles=old.roles)

        def extend(values: np.ndarray, more: np.ndarray) -> np.ndarray:
            return np.concatenate([values, np.broadcast_to(more, (len(self), count, *values.shape[2:]))], 1)

        offsets = None if self.offsets is None else extend(self.offsets, tips)
        return Motion(skeleton, extend(self.rotations, np.eye(3, dtype=np.float32)), self.root, self.fps, offsets)

    def moved(self, turn: np.ndarray | None = None, shift: np.ndarray | float = 0.0) -> "Motion":
        """Turned about the origin, then shifted."""
        rotations, root = self.rotations, self.root
        if turn is not None and not np.array_equal(turn, np.eye(3)):
            rotations, root = rotations.copy(), rot.apply(turn, root)
            rotations[:, 0] = turn @ rotations[:, 0]
        return replace(self, rotations=rotations, root=(root + shift).astype(np.float32))

    def resampled(self, fps: float, frames: int | None = None) -> "Motion":
        """The same motion at another rate. By default it lasts as long, to the nearest frame."""
        frames = max(round(self.duration * fps), 1) if frames is None else frames
        if abs(fps / self.fps - 1) * frames < 0.01 and frames == len(self):
            return replace(self, fps=fps)
        places = np.minimum(np.arange(frames) * self.fps / fps, len(self) - 1)

        def sample(values: np.ndarray) -> np.ndarray:
            if len(values) == 1:
                return values.repeat(frames, 0)
            if self.fps > 3.5 * fps:  # or a capture's noise would fold down into the motion
                values = gaussian_filter1d(values, 0.25 * self.fps / fps, axis=0, mode="nearest")
            return np.asarray(CubicSpline(np.arange(len(values)), values)(places), np.float32)

        joints = [sample(rot.continuous(rot.to_quaternion(joint))) for joint in self.rotations.swapaxes(0, 1)]
        offsets = None if self.offsets is None else sample(self.offsets)
        return Motion(self.skeleton, rot.from_quaternion(np.stack(joints, 1)), sample(self.root), fps, offsets)
