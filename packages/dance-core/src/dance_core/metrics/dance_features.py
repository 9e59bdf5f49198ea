"""The kinetic and geometric features behind FID_k, FID_g, Div_k and Div_g, as AIST++ and Bailando compute them."""

import numpy as np
from scipy.ndimage import convolve1d

from dance_core.metrics.joints import positions_at
from dance_core.motion.body import JOINT
from dance_core.motion.motion import Motion
from dance_core.motion.rotations import unit

_FPS = 60
_UPPER_ARM, _SHOULDER_WIDTH, _HIP_WIDTH = 0.256835, 0.390848, 0.119246
# The field's thresholds assume 120 fps, though its data is at 60.
_ASSUMED_FPS = 120


def kinetic_features(motion: Motion, *, legacy: bool = False) -> np.ndarray:
    """(72,): each joint's mean squared speed over the ground, the same upwards, and its mean acceleration.

    `legacy` repeats a misplaced bracket in the code behind published figures, by which "acceleration" mostly measures
    the distance from where the dance began.
    """
    positions = positions_at(motion, _FPS)
    positions -= positions[0, 0]
    velocity = np.diff(positions, axis=0) * _FPS
    earlier = positions[1:-1] - positions[:-2] * _FPS if legacy else velocity[:-1]

    def averaged(values: np.ndarray) -> np.ndarray:
        """Over two frames on each side, for every frame but the first."""
        present = (np.arange(len(velocity)) < len(values)).astype(float)[:, None, None]
        values = np.pad(values, ((0, len(velocity) - len(values)), (0, 0), (0, 0)))
        total, count = (convolve1d(x, np.ones(5), axis=0, mode="constant") for x in (values, present))
        return total / count

    squares, acceleration = np.square(averaged(velocity)), averaged((velocity[1:] - earlier) * _FPS)
    columns = squares[..., 0] + squares[..., 2], squares[..., 1], np.linalg.norm(acceleration, axis=-1)
    return np.stack(columns, -1).mean(0).ravel()


def geometric_features(motion: Motion) -> np.ndarray:
    """(32,): the share of frames that pass each of Müller et al.'s relational tests. Pairs run right, then left."""
    positions = positions_at(motion, _FPS)
    at = {name: positions[1:, joint] for name, joint in JOINT.items()}
    moving = {name: np.diff(positions[:, joint], axis=0) * _ASSUMED_FPS for name, joint in JOINT.items()}
    lowest, trunk, arm = positions[1:, :, 1].min(1), at["pelvis"] - at["neck"], _UPPER_ARM

    def along(vector: np.ndarray, direction: np.ndarray) -> np.ndarray:
        return (vector * unit(direction)).sum(-1)

    def line(start: str, end: str) -> np.ndarray:
        return at[end] - at[start]

    def normal(a: str, b: str, c: str) -> np.ndarray:
        return np.cross(line(a, c), line(a, b))

    def angle(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return np.degrees(np.arccos(np.clip(along(unit(a), b), -1, 1)))

    def is_fast(joint: str, arms_a_second: float = 2.5) -> np.ndarray:
        return np.linalg.norm(moving[joint], axis=-1) > arms_a_second * arm

    def side_tests(own: str, other: str) -> dict[int, np.ndarray]:
        """By the place of the right side's test."""
        shoulder, elbow, wrist, hip, knee, ankle = (
            f"{own}_{part}" for part in ("shoulder", "elbow", "wrist", "hip", "knee", "ankle")
        )
        return {
            0: along(moving[wrist] - moving["neck"], normal("neck", hip, f"{other}_hip")) > 1.8 * arm,
            2: along(line("neck", wrist), line("spine3", "neck")) > 0.2 * arm,
            4: along(moving["spine3"] - moving["spine1"], line("spine1", "spine3")) > 1.8 * arm,
            6: angle(line(elbow, shoulder), line(elbow, wrist)) < 110,
            10: along(moving[f"{other}_wrist"] - moving[wrist], line(wrist, "pelvis")) > 1.4 * arm,
            12: is_fast(wrist),
            14: along(line("pelvis", ankle), normal("pelvis", f"{other}_hip", f"{other}_foot")) > 0.38 * arm,
            16: at[ankle][:, 1] - lowest > 1.2 * arm,
            19: angle(line(knee, hip), line(knee, ankle)) < 110,
            21: is_fast(ankle),
            23: angle(trunk, line(shoulder, elbow)) > 25,
            25: angle(trunk, line(hip, knee)) > 50,
            29: at[wrist][:, 1] - lowest < 1.2 * arm,
        }

    wrists = line("left_wrist", "right_wrist")
    tests = side_tests("right", "left") | {place + 1: test for place, test in side_tests("left", "right").items()}
    tests |= {
        8: along(wrists, line("left_shoulder", "right_shoulder")) > 2.5 * _SHOULDER_WIDTH,
        9: along(moving["right_wrist"] - moving["left_wrist"], wrists) > 1.4 * arm,
        18: along(line("left_ankle", "right_ankle"), line("left_hip", "right_hip")) > 2.1 * _HIP_WIDTH,
        27: along(line("right_ankle", "pelvis"), normal("right_ankle", "neck", "left_ankle")) > 0.5 * arm,
        28: np.abs(angle(trunk, np.array([0, 1, 0])) - 90) < 20,
        31: is_fast("pelvis", 2.3),
    }
    return np.array([tests[place].mean() for place in range(32)])
