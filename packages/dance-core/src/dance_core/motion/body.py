"""The 24-joint body that AIST++ uses, and that every model here works on. At rest it stands in a T."""

import numpy as np

from dance_core.motion.skeleton import Skeleton

_JOINTS = [
    ("pelvis", -1, (0.00000, 0.00000, 0.00000)),
    ("left_hip", 0, (0.05858, -0.08228, -0.01766)),
    ("right_hip", 0, (-0.06031, -0.09051, -0.01354)),
    ("spine1", 0, (0.00444, 0.12440, -0.03839)),
    ("left_knee", 1, (0.04345, -0.38647, 0.00804)),
    ("right_knee", 2, (-0.04326, -0.38369, -0.00484)),
    ("spine2", 3, (0.00449, 0.13796, 0.02682)),
    ("left_ankle", 4, (-0.01479, -0.42687, -0.03743)),
    ("right_ankle", 5, (0.01906, -0.42005, -0.03456)),
    ("spine3", 6, (-0.00226, 0.05603, 0.00286)),
    ("left_foot", 7, (0.04105, -0.06029, 0.12204)),
    ("right_foot", 8, (-0.03484, -0.06211, 0.13032)),
    ("neck", 9, (-0.01339, 0.21164, -0.03347)),
    ("left_collar", 9, (0.07170, 0.11400, -0.01890)),
    ("right_collar", 9, (-0.08295, 0.11247, -0.02371)),
    ("head", 12, (0.01011, 0.08894, 0.05041)),
    ("left_shoulder", 13, (0.12292, 0.04521, -0.01905)),
    ("right_shoulder", 14, (-0.11323, 0.04685, -0.00847)),
    ("left_elbow", 16, (0.25533, -0.01565, -0.02295)),
    ("right_elbow", 17, (-0.26013, -0.01437, -0.03127)),
    ("left_wrist", 18, (0.26571, 0.01270, -0.00737)),
    ("right_wrist", 19, (-0.26911, 0.00679, -0.00603)),
    ("left_hand", 20, (0.08669, -0.01064, -0.01559)),
    ("right_hand", 21, (-0.08875, -0.00865, -0.01011)),
]
_NAMES, _PARENTS, _OFFSETS = zip(*_JOINTS, strict=True)
_TIPS = {
    "head": (0, 0.17, 0),
    "left_hand": (0.09, 0, 0),
    "right_hand": (-0.09, 0, 0),
    "left_foot": (0, 0, 0.06),
    "right_foot": (0, 0, 0.06),
}

JOINT: dict[str, int] = {name: index for index, name in enumerate(_NAMES)}
BODY = Skeleton(
    _NAMES,
    _PARENTS,
    np.array(_OFFSETS, np.float32),
    {JOINT[name]: np.array(tip, np.float32) for name, tip in _TIPS.items()},
    roles=JOINT,
)
SIDES = ("left", "right")


def both(name: str) -> list[int]:
    """The left and the right joint of this name."""
    return [JOINT[f"{side}_{name}"] for side in SIDES]


def opposite(name: str) -> str:
    side, _, rest = name.partition("_")
    return f"{SIDES[side == 'left']}_{rest}" if side in SIDES else name


OPPOSITE = [JOINT[opposite(name)] for name in _NAMES]
TOES, ANKLES = both("foot"), both("ankle")
