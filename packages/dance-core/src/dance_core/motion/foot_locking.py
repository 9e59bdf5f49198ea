"""Stops feet from sliding, by bending the legs. The root, and everything above the hips, is left as it is."""

from dataclasses import replace

import numpy as np
from scipy.ndimage import find_objects, gaussian_filter1d, label

from dance_core.motion import rotations as rot
from dance_core.motion.body import SIDES
from dance_core.motion.contacts import foot_contacts, foot_joints
from dance_core.motion.motion import Motion
from dance_core.motion.rig.rest import alignments

_FURTHEST = 0.12  # metres; a foot that travels further is gliding on purpose
_FASTEST_SLIP = 0.7  # metres a second
_GROUND = np.array([1, 0, 1], np.float32)


def lock_feet(motion: Motion, contacts: np.ndarray | None = None) -> Motion:
    """Hold each foot in place while it is in contact. `contacts`, as from `foot_contacts`, says when that is."""
    contacts = foot_contacts(motion, _FASTEST_SLIP) if contacts is None else contacts
    whole = motion.with_tips()
    feet, rotations = whole.positions[:, foot_joints(motion)], motion.rotations.copy()
    fits, roles = alignments(whole.sampled()), motion.skeleton.roles
    for number, side in enumerate(SIDES):
        shift = _correction(feet[:, number::2], contacts[:, number::2], motion.fps)
        leg = [roles[f"{side}_{part}"] for part in ("hip", "knee", "ankle")]
        hinge = whole.orientations[:, leg[0]] @ fits[f"{side}_hip"][:, 0]
        thigh, shin = _reach(whole.positions[:, leg], shift, hinge)
        # Each joint's change is its own turn, less the turn that it inherits. The foot keeps its orientation.
        for joint, above, own in zip(leg, (np.eye(3), thigh, shin), (thigh, shin, np.eye(3)), strict=True):
            if joint < len(motion.skeleton):
                parent = above @ whole.orientations[:, motion.skeleton.parents[joint]]
                rotations[:, joint] = rot.inverse(parent) @ own @ whole.orientations[:, joint]
    return replace(motion, rotations=rotations)


def _correction(points: np.ndarray, contacts: np.ndarray, fps: float) -> np.ndarray:
    """(frames, 3): the shift that holds still whichever of a foot's ankle and toe moves less, so that it may roll."""
    steps = np.diff(points, axis=0, prepend=points[:1]) * _GROUND
    stiller = np.where(contacts, np.linalg.norm(steps, axis=-1), np.inf).argmin(1)
    slip, planted = steps[np.arange(len(steps)), stiller].cumsum(0), contacts.any(1)
    if not planted.any():
        return np.zeros_like(slip)
    for run in find_objects(label(planted)[0]):
        slip[run] -= slip[run].mean(0)
    frames = np.arange(len(slip))
    shift = -np.stack([np.interp(frames, frames[planted], axis[planted]) for axis in slip.T], -1)
    shift /= (1 + (np.linalg.norm(shift, axis=1, keepdims=True) / _FURTHEST) ** 4) ** 0.25
    return gaussian_filter1d(shift, fps / 50, axis=0, mode="nearest")


def _reach(leg: np.ndarray, shift: np.ndarray, hinge: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two-bone inverse kinematics: the turns in the world, of thigh and shin, that shift the ankle."""
    hip, knee, ankle = leg.swapaxes(0, 1)
    thigh, shin, goal = knee - hip, ankle - knee, ankle + shift - hip
    a, b = (np.linalg.norm(bone, axis=1) for bone in (thigh, shin))

    def bend(reach: np.ndarray) -> np.ndarray:
        return np.arccos(np.clip((np.square(reach).sum(1) - a * a - b * b) / (2 * a * b), -1, 1))

    now = bend(thigh + shin)
    # A knee that snaps straight is worse than a foot that slips a little.
    change = np.maximum(bend(goal), 0.6 * now) - now
    axis = rot.unit(np.cross(rot.unit(thigh), rot.unit(shin)) + 0.05 * hinge)
    flex = rot.from_exponential(axis * change[:, None])
    aim = rot.swing(thigh + rot.apply(flex, shin), goal)
    return aim, aim @ flex
