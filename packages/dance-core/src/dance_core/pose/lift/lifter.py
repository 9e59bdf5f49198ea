"""From one dancer's landmarks to their motion on the 24-joint body."""

from pathlib import Path

import numpy as np
import torch
from scipy.ndimage import gaussian_filter1d

from dance_core.errors import DanceError
from dance_core.learning.devices import pick_device
from dance_core.learning.weights import SHIPPED
from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY
from dance_core.motion.contacts import on_the_floor
from dance_core.motion.foot_locking import lock_feet
from dance_core.motion.motion import Motion
from dance_core.pose.landmarks import ANKLES, TORSO
from dance_core.pose.lift.fitting import fit_to_picture
from dance_core.pose.lift.network import Lift, Lifted
from dance_core.pose.markers import LANDMARKS
from dance_core.pose.poses import RATE, Track

_FEWEST_FRAMES, _LONGEST_GAP = 5, 8
_PIECE, _MARGIN = 900, 45  # frames that are lifted at once, and the context on each side
_SMOOTHING, _BALANCE_FRAMES = 0.7, 90  # both in frames


class Lifter:
    def __init__(self, checkpoint: Path | None = None, device: str = "auto") -> None:
        self._network = Lift.load(checkpoint or SHIPPED / "lift.safetensors", pick_device(device))

    def __call__(self, track: Track) -> Motion:
        """At 30 fps and as long as the track, with the camera along +z. Across a gap, one pose eases to the next."""
        found = np.isfinite(track.points).all((1, 2))
        present = np.flatnonzero(found)
        apart = (np.diff(present) > _LONGEST_GAP) | (np.diff(np.searchsorted(track.breaks, present, "right")) > 0)
        runs = [
            np.arange(r[0], r[-1] + 1) for r in np.split(present, 1 + np.flatnonzero(apart)) if len(r) >= _FEWEST_FRAMES
        ]
        if not runs:
            raise DanceError("the dancer is never in view for long enough. Give a clearer video.")
        seen = np.isfinite(track.seen()[..., :1])
        inputs = [torch.tensor(x[:, LANDMARKS]) for x in (track.points[..., :2], _upright(track.world), seen)]
        pieces = [self._lift([x[run] for x in inputs], start) for run in runs for start in range(0, len(run), _PIECE)]
        rotations, velocity, height, _ = (torch.cat(field).numpy() for field in zip(*pieces, strict=True))

        frames = np.concatenate(runs)

        def filled(values: np.ndarray) -> np.ndarray:
            columns = values.reshape(len(frames), -1).T
            whole = np.stack([np.interp(np.arange(len(found)), frames, column) for column in columns], -1)
            return gaussian_filter1d(whole, _SMOOTHING, axis=0, mode="nearest").reshape(-1, *values.shape[1:])

        path = filled(velocity.cumsum(0) / RATE)
        root = np.insert(path - path[0], 1, filled(height), axis=1).astype(np.float32)
        turns = rot.from_quaternion(filled(rot.continuous(rot.to_quaternion(rotations))))
        motion = Motion(BODY, turns, root, RATE)
        return lock_feet(on_the_floor(motion))

    def _lift(self, inputs: list[torch.Tensor], start: int) -> Lifted:
        """One piece of an unbroken run, without its batch axis."""
        first = max(start - _MARGIN, 0)
        points, world, seen = (x[None, first : start + _PIECE + _MARGIN].to(self._network.device) for x in inputs)
        with torch.no_grad():
            lifted = self._network(points, world, seen)
        lifted = fit_to_picture(lifted, points, world, seen)
        return Lifted(*(field[0, start - first :][:_PIECE].cpu() for field in lifted))


def _upright(world: np.ndarray) -> np.ndarray:
    """MediaPipe's depth tips people towards the camera. Over a few seconds, anyone standing is above their feet."""
    _, down, away = np.nan_to_num(world[:, ANKLES].mean(1) - world[:, TORSO].mean(1)).T
    standing = down > 0.6
    lean, height = (gaussian_filter1d(x * standing, _BALANCE_FRAMES, mode="reflect") for x in (away, down))
    return rot.apply(rot.about(0, -np.arctan2(lean, height + 0.02))[:, None], world)
