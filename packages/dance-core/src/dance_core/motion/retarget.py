"""Moves motion between any humanoid rig and the 24-joint body.

Joints keep their orientation in the world, so limbs point where they did. Travel is scaled with the legs.
"""

from dataclasses import replace

import numpy as np

from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY, JOINT, OPPOSITE, SIDES, both
from dance_core.motion.contacts import floor_level, on_the_floor
from dance_core.motion.kinematics import local_rotations
from dance_core.motion.motion import Motion
from dance_core.motion.pieces import in_pieces
from dance_core.motion.rig.rest import aim_of, alignments, at_rest
from dance_core.motion.rig.standardise import leg_length

_BODY_LEG = float(np.linalg.norm(BODY.offsets[both("knee") + both("ankle")], axis=1).sum() / 2)
_REFLECTION = np.array([-1, 1, 1], np.float32)


def to_body(motion: Motion) -> Motion:
    """The motion on the 24-joint body, on a floor at y = 0. Motion that is already on it is returned as it is."""
    if motion.skeleton is BODY:
        return motion
    sample = motion.sampled().with_tips()
    body = in_pieces(len(motion), lambda span: _as_body(motion[span].with_tips(), sample))
    if set(motion.skeleton.names) >= set(BODY.names):  # our own file of the body, which goes back where it was
        return body
    return on_the_floor(body)


def _as_body(motion: Motion, sample: Motion) -> Motion:
    roles = motion.skeleton.roles
    known = {role: motion.orientations[:, roles[role]] @ fit for role, fit in _fits(motion, sample).items()}
    for role, below, share in (("spine1", "pelvis", 0.6), ("spine2", "spine1", 0.3)):
        if role not in known and "spine3" in known and below in known:
            known[role] = rot.slerp(known[below], known["spine3"], share)
    turns: list[np.ndarray] = []
    for role, parent in zip(BODY.names, BODY.parents, strict=True):
        turns.append(known[role] if role in known else turns[parent])
    rotations = local_rotations(BODY.parents, np.stack(turns, 1))
    hips = _hips(motion) * (_BODY_LEG / leg_length(sample, roles))
    return Motion(BODY, rotations, hips - rot.apply(turns[0], BODY.offsets[both("hip")].mean(0)), motion.fps)


def retarget(motion: Motion, rig: Motion, *, keep_rest: bool = False) -> Motion:
    """The motion on the skeleton of `rig`, and on its floor.

    Joints that the body lacks, such as fingers, hold the pose that they mostly have in `rig`. With `keep_rest` they
    move as they do in `rig`, which must then have as many frames.
    """
    body = to_body(motion)
    if rig.skeleton is BODY:
        return body
    if keep_rest and len(rig) != len(body):
        raise ValueError(f"the rig has {len(rig)} frames, but the motion has {len(body)}")
    sample = rig.sampled().with_tips()
    base = rig.with_tips() if keep_rest else _usual_pose(sample)
    roles, parents = sample.skeleton.roles, sample.skeleton.parents
    wanted = {
        roles[role]: body.orientations[:, JOINT[role]] @ rot.inverse(fit) for role, fit in _fits(base, sample).items()
    }
    joint = roles["pelvis"]
    while (
        joint
        and not keep_rest
        and _spread(sample.rotations[:, joint]) < _spread(sample.orientations[:, parents[joint]])
    ):
        wanted[parents[joint]] = wanted[joint] @ rot.inverse(base.rotations[:, joint])  # the rig turns from higher up
        joint = parents[joint]
    turns: list[np.ndarray] = []
    for joint, parent in enumerate(parents[: len(rig.skeleton)]):
        held = base.rotations[:, joint] if joint == 0 else turns[parent] @ base.rotations[:, joint]
        turns.append(np.broadcast_to(wanted.get(joint, held), (len(body), 3, 3)))

    def per_frame(values: np.ndarray) -> np.ndarray:
        return np.broadcast_to(values, (len(body), *values.shape[1:])).copy()

    offsets = None if base.offsets is None else per_frame(base.offsets[:, : len(turns)])
    rotations = local_rotations(rig.skeleton.parents, np.stack(turns, 1))
    posed = Motion(rig.skeleton, rotations, per_frame(base.root), body.fps, offsets)
    travel = _hips(body) * (leg_length(sample, roles) / _BODY_LEG) - _hips(posed)
    placed = _carried(posed, sample, travel).sampled().with_tips()
    return _carried(posed, sample, travel + np.array([0, _floor(sample) - _floor(placed), 0], np.float32))


def on_path_of(motion: Motion, original: Motion) -> Motion:
    """Slid over the floor until its pelvis follows that of the original, which has the same rig and frames."""
    pelvis = motion.skeleton.roles["pelvis"]
    shift = (original.positions[:, pelvis] - motion.positions[:, pelvis]) * np.array([1, 0, 1], np.float32)
    return _carried(motion, original, shift)


def mirrored(motion: Motion) -> Motion:
    """As a mirror at x = 0 shows it: the left side does what the right did."""
    body = to_body(motion)
    rotations = body.rotations[:, OPPOSITE] * _REFLECTION * _REFLECTION[:, None]
    return retarget(replace(body, rotations=rotations, root=body.root * _REFLECTION), motion)


def _fits(motion: Motion, sample: Motion) -> dict[str, np.ndarray]:
    """Each role's alignment. Where joints that the body lacks bend a bone, it is the bone's chord that is aligned."""
    skeleton, rest, fits = motion.skeleton, at_rest(sample), alignments(sample)
    for role, joint in skeleton.roles.items():
        if (aim := aim_of(role, skeleton.roles)) and skeleton.parents[end := skeleton.roles[aim]] != joint:
            chord = motion.positions[:, end] - motion.positions[:, joint]
            chord = rot.apply(rot.inverse(motion.orientations[:, joint]), chord)
            if np.linalg.norm(rest[end] - rest[joint]) > 0:
                fits[role] = rot.swing(rest[end] - rest[joint], chord) @ fits[role]
    return fits


def _usual_pose(sample: Motion) -> Motion:
    offsets = None if sample.offsets is None else sample.usual_offsets[None]
    rotations = rot.nearest(sample.rotations.sum(0))[None]
    return Motion(sample.skeleton, rotations, np.median(sample.root, 0)[None], sample.fps, offsets)


def _spread(rotations: np.ndarray) -> float:
    return float(rotations.var(0).sum())


def _hips(motion: Motion) -> np.ndarray:
    return motion.positions[:, [motion.skeleton.roles[f"{side}_hip"] for side in SIDES]].mean(1)


def _floor(motion: Motion) -> float:
    skeleton = motion.skeleton
    ankles = {skeleton.roles[f"{side}_ankle"] for side in SIDES}
    return floor_level(motion.positions[:, [j for j in range(len(skeleton)) if ankles & set(skeleton.lineage(j))]])


def _carried(motion: Motion, sample: Motion, shift: np.ndarray) -> Motion:
    """Shifted in the world, by whichever joint carries the rig's travel: its root, or hips that slide under it."""
    if motion.offsets is not None and sample.offsets is not None:
        for joint in sample.skeleton.lineage(sample.skeleton.roles["pelvis"])[:0:-1]:
            if np.ptp(sample.offsets[:, joint], axis=0).max() > 1e-3:
                offsets = motion.offsets.copy()
                offsets[:, joint] += rot.apply(
                    rot.inverse(motion.orientations[:, sample.skeleton.parents[joint]]), shift
                )
                return replace(motion, offsets=offsets)
    return motion.moved(shift=shift)
