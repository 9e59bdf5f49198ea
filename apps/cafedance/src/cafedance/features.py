"""Motion as the generator sees it: 16 frames to a beat, whatever the tempo, so that a frame's place is its phase.

A frame holds each joint's 6D orientation with the heading removed, the heading from the dancer's usual front, the
pelvis's velocity over the floor and its height, the lowest joint's height, and four foot contacts. Orientations are in
the world and not within the parent, so that an error at the hips does not grow on its way to the hands.
"""

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d
from torch import Tensor

from dance_core.metrics.joints import speeds
from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY, OPPOSITE
from dance_core.motion.contacts import foot_contacts, on_the_floor
from dance_core.motion.heading import heading
from dance_core.motion.kinematics import local_rotations
from dance_core.motion.motion import Motion
from dance_core.rhythm.beats import Beats

FRAMES_A_BEAT = 16
PULSE_GAIN = 3  # with which a pulse is added to the energy in a brief
JOINT_NAMES = BODY.names[:22]  # the hands follow the wrists
JOINTS, TURNS = len(JOINT_NAMES), 6 * len(JOINT_NAMES)
HEADING, VELOCITY, HEIGHT, CLEARANCE = slice(TURNS, TURNS + 2), slice(TURNS + 2, TURNS + 4), TURNS + 4, TURNS + 5
CONTACTS, COUNT = slice(TURNS + 6, TURNS + 10), TURNS + 10
_MIRROR = [6 * OPPOSITE[joint] + axis for joint in range(JOINTS) for axis in range(6)]
_MIRROR += [TURNS + offset for offset in (0, 1, 2, 3, 4, 5, 7, 6, 9, 8)]
_MIRROR_SIGNS = [1, -1, -1, -1, 1, 1] * JOINTS + [1, -1, -1] + [1] * 7


def frame_times(beats: Beats, first: int, last: int) -> np.ndarray:
    """The times of the frames from beat `first` up to beat `last`."""
    return beats.time(np.arange(first * FRAMES_A_BEAT, last * FRAMES_A_BEAT) / FRAMES_A_BEAT)


def motion_features(body: Motion, times: np.ndarray) -> np.ndarray:
    """(times, COUNT), for a motion on the 24-joint body."""
    body = on_the_floor(body)
    way = heading(body)
    front = np.arctan2(np.sin(way).sum(), np.cos(way).sum())
    turns = rot.to_6d(rot.about(1, -way)[:, None] @ body.orientations[:, :JOINTS]).reshape(-1, TURNS)
    path = rot.apply(rot.about(1, -front), body.root)
    columns = [turns, np.cos(way - front), np.sin(way - front), path[:, ::2], path[:, 1], body.positions[..., 1].min(1)]
    features = at_times(np.column_stack([*columns, foot_contacts(body)]), np.arange(len(body)) / body.fps, times)
    features[:, VELOCITY] = np.gradient(features[:, VELOCITY], axis=0) * FRAMES_A_BEAT  # in metres a beat
    return features


def motion_of(features: np.ndarray, times: np.ndarray, fps: float, frames: int) -> tuple[Motion, np.ndarray]:
    """The motion at a steady rate from time 0, and its foot contacts, (frames, 4)."""
    features = features.copy()
    features[:, VELOCITY] = (features[:, VELOCITY].cumsum(0) - features[:, VELOCITY] / 2) / FRAMES_A_BEAT
    features = at_times(features, times, np.arange(frames) / fps)
    way = np.arctan2(*features[:, HEADING].T[::-1])
    turns = rot.about(1, way)[:, None] @ rot.from_6d(features[:, :TURNS].reshape(frames, JOINTS, 6))
    rotations = local_rotations(BODY.parents, np.concatenate([turns, turns[:, -2:]], 1))
    body = Motion(BODY, rotations, np.insert(features[:, VELOCITY], 1, features[:, HEIGHT], axis=1), fps)
    rise = features[:, CLEARANCE] - body.positions[..., 1].min(1)
    rise = gaussian_filter1d(rise, fps / 25, mode="nearest")
    return body.moved(shift=rise[:, None] * (0, 1, 0)), features[:, CONTACTS] > 0.5


def at_times(values: np.ndarray, known: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    return np.asarray(CubicSpline(known, values)(np.clip(wanted, known[0], known[-1])), np.float32)


def mirrored(features: Tensor) -> Tensor:
    return features[..., _MIRROR] * features.new_tensor(_MIRROR_SIGNS)


def surge(body: Motion, times: np.ndarray) -> np.ndarray:
    """(frames,): how far the joints' speed is above its level over a beat or two, as a share of that level."""
    speed = at_times(speeds(body.positions, body.fps).mean(1), np.arange(len(body)) / body.fps, times) + 0.1
    return speed / gaussian_filter1d(speed, FRAMES_A_BEAT, mode="reflect") - 1


def pulse(surges: Tensor) -> Tensor:
    """(..., whole beats of frames) -> (..., FRAMES_A_BEAT): the part of the surge that comes back on every beat."""
    return surges.unflatten(-1, (-1, FRAMES_A_BEAT)).mean(-2)


def energy(features: np.ndarray, times: np.ndarray) -> np.ndarray:
    """(frames,): the log of how fast the joints turn, over a beat or two."""
    speed = np.abs(np.gradient(features[:, :TURNS], times, axis=0)).mean(1)
    return np.log(gaussian_filter1d(speed, FRAMES_A_BEAT, mode="reflect") + 0.05)
