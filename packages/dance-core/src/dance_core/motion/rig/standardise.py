"""Brings a humanoid's motion into metres with y up, and notes which joint is which."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from dance_core.errors import DanceError
from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY, SIDES
from dance_core.motion.motion import Motion
from dance_core.motion.rig.rest import rest_axes, stands_at_rest
from dance_core.motion.rig.roles import find_roles
from dance_core.names import choose

_UNITS = (1, 0.01, 0.001, 0.0254, 0.0254 / 0.45, 0.1, 0.3048)  # the fifth is that of the CMU database
_LEG, _SHORTEST_LEG, _LONGEST_LEG = 0.82, 0.62, 1.05
# Each turn that stands a file upright, and how usual its up axis is.
_UPRIGHTS = [
    (np.eye(3, dtype=np.float32), 0.35),
    (rot.about(0, -np.pi / 2).round(), 0.15),
    *((rot.about(axis, turns * np.pi / 2).round(), 0.0) for axis, turns in ((0, 1), (0, 2), (2, 1), (2, -1))),
]


def leg_length(motion: Motion, roles: Mapping[str, int]) -> float:
    legs = motion.positions[:, [[roles[f"{side}_{part}"] for part in ("hip", "knee", "ankle")] for side in SIDES]]
    return float(np.linalg.norm(np.diff(legs, axis=2), axis=-1).sum(2).mean())


def standardise(motion: Motion, joint_map: Mapping[str, str] | None = None) -> Motion:
    """`joint_map` gives the rig's joint for any of the 24-joint body's, where that cannot be worked out."""
    old, sample = motion.skeleton, motion.sampled().with_tips()
    given = {role: _joint_named(name, old.names) for role, name in (joint_map or {}).items()}
    if not given and set(old.names) == set(BODY.names):
        given = {name: joint for joint, name in enumerate(old.names)}
    roles = find_roles(sample, given)
    if not (leg := leg_length(sample, roles)) > 0:
        raise DanceError("its legs have no length. Check the offsets, or the joint map.")
    unit = next((unit for unit in _UNITS if _SHORTEST_LEG <= leg * unit <= _LONGEST_LEG), _LEG / leg)
    upright = _upright(sample, roles, leg)
    skeleton = replace(
        old,
        offsets=old.offsets * unit,
        tips={joint: tip * unit for joint, tip in old.tips.items()},
        layout=old.layout and replace(old.layout, unit=old.layout.unit * unit, upright=upright @ old.layout.upright),
        roles=roles,
    )
    offsets = None if motion.offsets is None else motion.offsets * unit
    return Motion(skeleton, motion.rotations, motion.root * unit, motion.fps, offsets).moved(upright)


def _joint_named(name: str, names: tuple[str, ...]) -> int:
    return names.index(name if name in names else choose("joint", name, names))


def _upright(motion: Motion, roles: Mapping[str, int], leg: float) -> np.ndarray:
    """Up is where the body mostly points. For floor work, the rest pose and a floor at 0 outvote that."""
    ankles, shoulders = ([roles[f"{side}_{part}"] for side in SIDES] for part in ("ankle", "shoulder"))
    standing = rot.unit(motion.positions[:, shoulders].mean(1) - motion.positions[:, ankles].mean(1)).mean(0)
    resting = rest_axes(motion, roles)[:, 1] if stands_at_rest(motion, roles) else np.zeros(3)

    def merit(option: tuple[np.ndarray, float]) -> float:
        up, usual = option[0][1], option[1]
        lowest = (motion.positions[:, list(roles.values())] @ up).min(1)
        return standing @ up + 0.4 * max(resting @ up, 0) + 0.5 * (np.median(np.abs(lowest)) < 0.1 * leg) + usual

    return max(_UPRIGHTS, key=merit)[0]
