"""How each of a rig's joints is turned when the rig stands as the 24-joint body does at rest.

The answer for a joint is its *alignment*: the joint's orientation times its alignment is the body joint's orientation.
Motions here have their tips as joints.
"""

from collections.abc import Mapping

import numpy as np
from scipy.spatial.transform import Rotation

from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY, JOINT, SIDES
from dance_core.motion.motion import Motion

_X, _Y, _Z = np.eye(3, dtype=np.float32)
_SQUARE_TURNS = Rotation.create_group("O").as_matrix().round().astype(np.float32)
_NEXT_PART = {"hip": "knee", "knee": "ankle", "shoulder": "elbow", "elbow": "wrist", "collar": "shoulder"}
_LIMB_PARTS = ("hip", "knee", "shoulder", "elbow")
_SPINE = ("spine1", "spine2", "spine3", "neck", "head")
# The axis about which the joint below bends, on the body's axes.
_HINGES = {"left_hip": _X, "right_hip": _X, "left_shoulder": -_Y, "right_shoulder": _Y}


def aim_of(role: str, roles: Mapping[str, int]) -> str | None:
    """The role at the far end of this one's bone."""
    side, _, part = role.partition("_")
    if part in _NEXT_PART:
        return f"{side}_{_NEXT_PART[part]}"
    if role in _SPINE and role != "spine3":
        return next((above for above in _SPINE[_SPINE.index(role) + 1 :] if above in roles), None)
    return None


def parent_of(role: str, roles: Mapping[str, int]) -> str:
    """The nearest role above this one that the rig has."""
    return next(name for index in BODY.lineage(JOINT[role])[-2::-1] if (name := BODY.names[index]) in roles)


def at_rest(motion: Motion) -> np.ndarray:
    """(joints, 3): the positions when no joint is turned."""
    positions = motion.usual_offsets.copy()
    positions[0] = 0
    for joint, parent in enumerate(motion.skeleton.parents[1:], 1):
        positions[joint] += positions[parent]
    return positions


def _pair(roles: Mapping[str, int], part: str) -> list[int]:
    return [roles[f"{side}_{part}"] for side in SIDES]


def stands_at_rest(motion: Motion, roles: Mapping[str, int]) -> bool:
    """Whether the rest pose is a T, an A or an I. In many rigs it is no pose at all: every bone lies along one axis."""
    rest = at_rest(motion)
    hips, ankles, shoulders, wrists = (rest[_pair(roles, part)] for part in ("hip", "ankle", "shoulder", "wrist"))
    axes = rot.frame(hips[0] - hips[1], shoulders.mean(0) - hips.mean(0))
    legs, arms = rot.unit(ankles - hips) @ axes, rot.unit(wrists - shoulders) @ axes
    is_square = rot.unit(shoulders[0] - shoulders[1]) @ axes[:, 0] > 0.8 and arms[0] * (-1, 1, 1) @ arms[1] > 0.8
    return bool(is_square and (legs[:, 1] < -0.75).all() and (arms[:, 1] < 0.6).all() and arms[0, 0] > -0.3)


def alignments(motion: Motion) -> dict[str, np.ndarray]:
    roles = motion.skeleton.roles
    return _from_rest_pose(motion, roles) if stands_at_rest(motion, roles) else _from_movement(motion, roles)


def rest_axes(motion: Motion, roles: Mapping[str, int]) -> np.ndarray:
    """For a rig that stands at rest: its left, up and forward, as columns."""
    hips, ankles, shoulders = (at_rest(motion)[_pair(roles, part)] for part in ("hip", "ankle", "shoulder"))
    return _squared(rot.frame(hips[0] - hips[1], shoulders.mean(0) - ankles.mean(0)), 20)


def _squared(turn: np.ndarray, degrees: float) -> np.ndarray:
    """Riggers set axes square to the body, so an estimate within this angle of square is taken to be square."""
    traces = (_SQUARE_TURNS * turn).sum((1, 2))
    return _SQUARE_TURNS[traces.argmax()] if traces.max() > 1 + 2 * np.cos(np.radians(degrees)) else turn


def _body_bone(role: str, aim: str) -> np.ndarray:
    if role.endswith("collar"):
        return _X if role.startswith("left") else -_X
    return _Y if role in _SPINE else BODY.offsets[JOINT[aim]]


def _pointed(alignment: np.ndarray, body_bone: np.ndarray, bone: np.ndarray) -> np.ndarray:
    return rot.swing(alignment @ body_bone, bone) @ alignment


def _from_rest_pose(motion: Motion, roles: Mapping[str, int]) -> dict[str, np.ndarray]:
    """The trunk and feet rest as the body's do. Limbs are swung, bone after bone, to where the body's are."""
    rest, upright = at_rest(motion), rest_axes(motion, roles)
    found = {"pelvis": upright}
    for role in (role for role in BODY.names[1:] if role in roles):
        side, _, part = role.partition("_")
        found[role] = found[parent_of(role, roles)]
        if part in _LIMB_PARTS and (aim := aim_of(role, roles)):
            found[role] = _pointed(found[role], _body_bone(role, aim), rest[roles[aim]] - rest[roles[role]])
        elif part == "ankle":  # flat on the floor, unless the whole leg is splayed
            leg = rot.unit(rest[roles[role]] - rest[roles[f"{side}_hip"]])
            found[role] = _pointed(upright, -_Y, leg) if abs(leg @ upright[:, 0]) > 0.25 else upright
    return found


def _from_movement(motion: Motion, roles: Mapping[str, int]) -> dict[str, np.ndarray]:
    """Bones give each joint one axis. Hinges give a second, or else the joint is on average untwisted."""
    positions, orientations, rest = motion.positions, motion.orientations, at_rest(motion)

    def local(role: str, vectors: np.ndarray) -> np.ndarray:
        return rot.apply(rot.inverse(orientations[:, roles[role]]), vectors)

    def bone(start: str, end: str) -> np.ndarray:
        return rot.unit(positions[:, roles[end]] - positions[:, roles[start]])

    rise = positions[:, _pair(roles, "shoulder")].mean(1) - positions[:, _pair(roles, "hip")].mean(1)
    trunk = local("pelvis", rot.unit(rise)).mean(0)
    found = {"pelvis": _squared(rot.frame(local("pelvis", bone("right_hip", "left_hip")).mean(0), trunk), 35)}
    for role in (role for role in BODY.names[1:] if role in roles):
        side, _, part = role.partition("_")
        parent, aim = parent_of(role, roles), aim_of(role, roles)
        carried = rot.inverse(orientations[:, roles[role]]) @ orientations[:, roles[parent]] @ found[parent]
        if aim:
            body_bone, own_bone = _body_bone(role, aim), rest[roles[aim]] - rest[roles[role]]
            mean = rot.nearest(_pointed(carried, body_bone, own_bone).sum(0))
            if role in _HINGES:
                hinge = local(role, np.cross(bone(role, aim), bone(aim, aim_of(aim, roles) or aim))).mean(0)
                if np.linalg.norm(hinge) > 0.15:
                    mean = rot.frame(own_bone, hinge) @ rot.frame(body_bone, _HINGES[role]).T
            found[role] = _squared(mean, 35)
            if part in _LIMB_PARTS:
                found[role] = _pointed(found[role], body_bone, own_bone)
        elif part == "ankle" and (toe := f"{side}_foot") in roles:
            heights = positions[:, roles[role], 1]
            up = orientations[heights <= np.quantile(heights, 0.3), roles[role], 1].mean(0)  # the foot is flat then
            forward = local(role, bone(role, toe)).mean(0)
            found[role] = rot.frame(np.cross(up, forward), up)
            if np.abs(forward).max() < 0.99:  # its axes do not follow its bone, so they are square to the sole
                found[role] = _squared(found[role], 35)
        else:
            mean = rot.nearest(carried.sum(0))
            found[role] = mean if part == "foot" else _squared(mean, 45)
    return found
