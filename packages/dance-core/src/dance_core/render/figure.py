"""A mannequin of tapered capsules, hung on the 24 joints."""

from dataclasses import dataclass

import numpy as np

from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY, JOINT, SIDES, TOES, both, opposite
from dance_core.motion.contacts import TOE_HEIGHT, floor_level
from dance_core.motion.motion import Motion
from dance_core.motion.retarget import to_body

Colour = tuple[int, int, int]
SHIRTS: list[Colour] = [(40, 110, 200), (215, 75, 50), (40, 150, 100), (150, 85, 190)]
_SKIN, _TROUSERS, _SHOES, _HAIR, _LIPS = (222, 168, 132), (48, 54, 74), (235, 235, 235), (45, 30, 24), (160, 80, 75)
_AT = (0.0, 0.0, 0.0)

# Each end is a joint, a place on that joint's axes and a radius. A colour of None is the shirt's.
_End = tuple[str, tuple[float, float, float], float]
_Capsule = tuple[_End, _End, Colour | None]
_MIDDLE: list[_Capsule] = [
    (("spine1", (0, 0, 0.03), 0.115), ("spine3", (0, 0.06, 0.01), 0.125), None),
    (("neck", (0, -0.03, 0), 0.05), ("head", (0, 0, -0.01), 0.045), _SKIN),
    (("head", (0, 0.07, 0.015), 0.085), ("head", (0, -0.005, 0.04), 0.06), _SKIN),
    (("head", (0, 0.1, -0.005), 0.088), ("head", (0, 0.055, -0.025), 0.078), _HAIR),
    (("head", (0, 0.05, 0.098), 0.009), ("head", (0, 0.025, 0.108), 0.014), _SKIN),
    (("head", (0.018, -0.01, 0.099), 0.007), ("head", (-0.018, -0.01, 0.099), 0.007), _LIPS),
]
_LEFT: list[_Capsule] = [
    (("head", (0.024, 0.06, 0.093), 0.009), ("head", (0.04, 0.06, 0.087), 0.008), _HAIR),
    (("spine1", (0.045, -0.06, 0.03), 0.095), ("spine3", (0.06, 0.08, 0.0), 0.098), None),
    (("neck", (0.03, -0.07, 0), 0.068), ("left_shoulder", _AT, 0.06), None),
    (("left_shoulder", _AT, 0.058), ("left_elbow", _AT, 0.044), None),
    (("left_elbow", _AT, 0.04), ("left_wrist", _AT, 0.027), _SKIN),
    (("left_wrist", (0.03, 0, 0), 0.032), ("left_wrist", (0.12, -0.01, 0), 0.028), _SKIN),
    (("pelvis", (0.04, 0, 0), 0.1), ("left_hip", (0.015, 0, 0), 0.095), _TROUSERS),
    (("left_hip", (0.015, 0, 0), 0.093), ("left_knee", _AT, 0.06), _TROUSERS),
    (("left_knee", _AT, 0.059), ("left_ankle", (0, 0.04, 0), 0.04), _TROUSERS),
    (("left_ankle", (0, -0.03, -0.015), 0.045), ("left_foot", (0, 0.008, 0.03), 0.032), _SHOES),
]


def _mirrored(end: _End) -> _End:
    joint, (x, y, z), radius = end
    return opposite(joint), (-x, y, z), radius


_RIGHT = [(_mirrored(start), _mirrored(end), colour) for start, end, colour in _LEFT]
_ENDS = [(start, end) for start, end, _ in _MIDDLE + _LEFT + _RIGHT]
_COLOURS = [colour for _, _, colour in _MIDDLE + _LEFT + _RIGHT]


@dataclass(frozen=True)
class Figure:
    ends: np.ndarray  # (frames, capsules, 2, 3)
    joints: np.ndarray  # (capsules, 2): the body's joint that carries each end
    radii: np.ndarray  # (capsules, 2)
    colours: np.ndarray  # (capsules, 3), from 0 to 255
    floor: float

    @property
    def grounded(self) -> np.ndarray:
        """The ends, with the floor at y = 0."""
        return self.ends - np.array([0, self.floor, 0], np.float32)


def figure(motion: Motion, shirt: Colour = SHIRTS[0]) -> Figure:
    """Where the motion is, with the limbs of its own rig."""
    positions, orientations = _joints(motion)
    joints = np.array([[JOINT[joint] for joint, _, _ in ends] for ends in _ENDS])
    places = np.array([[place for _, place, _ in ends] for ends in _ENDS], np.float32)
    return Figure(
        ends=positions[:, joints] + rot.apply(orientations[:, joints], places),
        joints=joints,
        radii=np.array([[radius for _, _, radius in ends] for ends in _ENDS], np.float32),
        colours=np.array([colour or shirt for colour in _COLOURS], np.float32),
        floor=floor_level(positions[:, TOES]) - TOE_HEIGHT,
    )


def _joints(motion: Motion) -> tuple[np.ndarray, np.ndarray]:
    body = to_body(motion)
    if motion.skeleton is BODY:
        return body.positions, body.orientations
    own, roles, turns = motion.with_tips().positions, motion.skeleton.roles, body.orientations
    positions = np.empty_like(body.positions)
    # Rigs put the joints of the trunk anywhere, so those are hung from the hips and shoulders.
    for anchor, trunk in (("hip", ("pelvis", "spine1", "spine2")), ("shoulder", ("spine3", "neck", "head"))):
        shift = own[:, [roles[f"{side}_{anchor}"] for side in SIDES]].mean(1) - body.positions[:, both(anchor)].mean(1)
        joints = [JOINT[name] for name in trunk]
        positions[:, joints] = body.positions[:, joints] + shift[:, None]
    for joint, (name, parent) in enumerate(zip(BODY.names, BODY.parents, strict=True)):
        if name.endswith(("hip", "knee", "ankle", "shoulder", "elbow", "wrist")):
            positions[:, joint] = own[:, roles[name]]
        elif name.startswith(SIDES):
            positions[:, joint] = positions[:, parent] + rot.apply(turns[:, parent], BODY.offsets[joint])
    return positions, turns
