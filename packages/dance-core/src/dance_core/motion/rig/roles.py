"""Decides which of a rig's joints plays each joint of the 24-joint body."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np

from dance_core.errors import DanceError
from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY, SIDES
from dance_core.motion.motion import Motion
from dance_core.motion.rig import naming
from dance_core.motion.rig.limbs import ARM, LEG, Anatomy, Limb
from dance_core.motion.rig.rest import stands_at_rest

Pair = tuple[Limb, Limb]
_CURE = "If it is one, name them in a --joint-map file."


def find_roles(motion: Motion, given: Mapping[str, int]) -> dict[str, int]:
    """For a motion with its tips as joints. Only the pelvis and the limbs' three main joints are always found."""
    anatomy = Anatomy(motion, given)
    legs, arms = _legs_and_arms(anatomy, given)
    if (anatomy.across(legs) * anatomy.across(arms)).sum() < 0:
        arms = arms[::-1]
    if not given and _walks_on_all_fours(anatomy, legs, arms) and not stands_at_rest(motion, _limb_roles(legs, arms)):
        raise DanceError(f"this rig walks on four legs, so it is no biped. Not found: {_listed(ARM)}. {_CURE}")
    legs, arms = _left_first(anatomy, legs, arms, given)
    roles = _limb_roles(legs, arms)
    roles |= _trunk(anatomy, legs, arms)
    for side, leg, arm in zip(SIDES, legs, arms, strict=True):
        beyond = leg.chain[leg.chain.index(leg.joints[2]) + 1 :]
        before = arm.chain[: arm.chain.index(arm.joints[0])][::-1]
        for part, joints, limb, end in (("foot", beyond, leg, 2), ("collar", before, arm, 0)):
            if apart := [joint for joint in joints if anatomy.distance(joint, limb.joints[end]) > 0.03 * limb.length]:
                roles[f"{side}_{part}"] = apart[0]
    roles = {role: joint for role, joint in roles.items() if joint not in given.values()} | dict(given)
    _check_order(motion, roles)
    return roles


def _limb_roles(legs: Pair, arms: Pair) -> dict[str, int]:
    return {
        f"{side}_{part}": joint
        for parts, pair in ((LEG, legs), (ARM, arms))
        for side, limb in zip(SIDES, pair, strict=True)
        for part, joint in zip(parts, limb.joints, strict=True)
    }


def _listed(parts: Iterable[str], given: Mapping[str, int] | None = None) -> str:
    return ", ".join(role for part in parts for side in SIDES if (role := f"{side}_{part}") not in (given or {}))


def _legs_and_arms(anatomy: Anatomy, given: Mapping[str, int]) -> tuple[Pair, Pair]:
    found: dict[tuple[str, ...] | None, list[Pair]] = {LEG: [], ARM: [], None: []}
    for kind in (LEG, ARM):
        if not _listed(kind, given):
            left, right = (_given_limb(anatomy, [given[f"{side}_{part}"] for part in kind]) for side in SIDES)
            found[kind].append((left, right))
    taken = {joint for pairs in found.values() for pair in pairs for limb in pair for joint in limb.joints}
    for pair in anatomy.limb_pairs():
        kind_named = pair[0].kind or pair[1].kind
        if not (taken & {*pair[0].chain, *pair[1].chain} or (kind_named and not _listed(kind_named, given))):
            found[kind_named].append(pair)
    wanted = [kind for kind in (LEG, ARM) if not found[kind]]
    # Unnamed, the legs are the pair that leaves the trunk nearer its root, or else the longer one.
    unnamed = sorted(found[None], key=lambda pair: len(anatomy.skeleton.lineage(pair[0].chain[0]))) if wanted else []
    if len(unnamed) > len(wanted) or len(found[LEG]) > 1 or len(found[ARM]) > 1:
        missing = _listed(LEG + ARM, given)
        raise DanceError(f"this rig has more than four limbs, so it is no biped. Not found: {missing}. {_CURE}")
    if len(unnamed) < len(wanted):
        missing = _listed((part for kind in wanted[len(unnamed) :] for part in kind), given)
        raise DanceError(f"this rig is no biped. Not found: {missing}. {_CURE}")
    found |= {kind: [pair] for kind, pair in zip(wanted, unnamed, strict=True)}
    return found[LEG][0], found[ARM][0]


def _given_limb(anatomy: Anatomy, joints: list[int]) -> Limb:
    top, middle, end = joints
    skeleton = anatomy.skeleton
    if top not in skeleton.lineage(middle) or middle not in skeleton.lineage(end):
        raise DanceError(
            f"{', '.join(skeleton.names[joint] for joint in joints)} are not one limb. Check the joint map."
        )
    trunk = max((joint for joint in skeleton.lineage(top)[:-1] if len(skeleton.children[joint]) > 1), default=0)
    length = anatomy.distance(top, middle) + anatomy.distance(middle, end)
    return Limb(skeleton.between(trunk, end) + anatomy.chain(end)[1:], (top, middle, end), length, None)


def _left_first(anatomy: Anatomy, legs: Pair, arms: Pair, given: Mapping[str, int]) -> tuple[Pair, Pair]:
    """Toes and knees point forwards, which settles the sides. Names decide only if they do not."""
    shoulders = [arm.joints[0] for arm in arms]
    votes = _facing(anatomy.positions, legs, shoulders) + _facing(anatomy.rest[None], legs, shoulders) / 2
    for pair in (legs, arms):
        for sign, limb in zip((1, -1), pair, strict=True):
            sides = [naming.side_of(anatomy.skeleton.names[joint]) for joint in limb.joints]
            votes += sign * 0.1 * (sides.count("left") - sides.count("right"))
            settled = [role.partition("_")[0] for role, joint in given.items() if joint in limb.chain]
            votes += sign * 100 * (settled.count("left") - settled.count("right"))
    if abs(votes) < 0.08:
        raise DanceError("neither its names nor its feet tell left from right. Name left_hip in a --joint-map file.")
    return (legs, arms) if votes > 0 else (legs[::-1], arms[::-1])


def _facing(positions: np.ndarray, legs: Pair, shoulders: list[int]) -> float:
    """About 2 if the knees and toes point forwards, given that the first leg is the left, and -2 if backwards."""
    hips, knees, ankles, toes = positions[:, [[*leg.joints, leg.chain[-1]] for leg in legs]].transpose(2, 0, 1, 3)
    forward = rot.unit(np.cross(hips[:, 0] - hips[:, 1], (positions[:, shoulders] - hips).mean(1)))
    pointing = rot.unit(knees - hips) + rot.unit(knees - ankles) + rot.unit(toes - ankles)
    return float((pointing.sum(1) * forward).sum(1).mean())


def _trunk(anatomy: Anatomy, legs: Pair, arms: Pair) -> dict[str, int]:
    skeleton = anatomy.skeleton
    hips, chest = (skeleton.fork(a.joints[0], b.joints[0]) for a, b in (legs, arms))
    pelvis = skeleton.fork(hips, chest)
    spine = skeleton.between(pelvis, chest)
    if len(spine) > 1 and anatomy.parts[chest] == "neck":  # as in 3ds Max, whose collars hang from the neck
        spine.pop()
    roles = {"pelvis": pelvis} | ({"spine3": spine[-1]} if spine else {})
    lower = [joint for joint, above in pairwise(spine) if anatomy.bones[above] > 0]
    if lower:
        roles["spine1"] = lower[0]
    if len(lower) > 1:
        roles["spine2"] = min(lower[1:], key=lambda j: max(anatomy.distance(j, lower[0]), anatomy.distance(j, chest)))

    limbs = {joint for limb in (*legs, *arms) for joint in skeleton.lineage(limb.joints[0])}
    branches = [anatomy.chain(child) for child in skeleton.children[chest] if child not in limbs]
    named = [chain for chain in branches if {"neck", "head"} & {anatomy.parts[joint] for joint in chain}]
    chain = max(named or branches, key=lambda chain: anatomy.reach[chain[0]], default=[])
    chain = [chest] * (chest not in roles.values()) + chain
    heads = [joint for joint in chain if anatomy.parts[joint] == "head"]
    heads += [joint for joint in chain if len(skeleton.children[joint]) > 1 and joint != chest]
    turning = [joint for joint in chain[:3] if skeleton.children[joint]]
    heads += [j for place, j in enumerate(turning) if place < 2 or anatomy.reach[j] > anatomy.bones[j]][::-1]
    if heads:
        roles |= {"head": heads[0]} | ({"neck": chain[0]} if chain[0] != heads[0] else {})
    return roles


def _check_order(motion: Motion, roles: Mapping[str, int]) -> None:
    names = motion.skeleton.names
    for role in ("pelvis", *_listed(LEG + ARM).split(", ")):
        if role not in roles:
            raise DanceError(f"the joint map gives the joint that would be {role} another role. Name {role} too.")
    for role, joint in roles.items():
        for above in (BODY.names[index] for index in BODY.lineage(BODY.roles[role])[:-1]):
            if above in roles and roles[above] not in motion.skeleton.lineage(joint)[:-1]:
                raise DanceError(
                    f"{names[joint]} ({role}) does not hang from {names[roles[above]]} ({above}). Check the joint map."
                )


def _walks_on_all_fours(anatomy: Anatomy, legs: Pair, arms: Pair) -> bool:
    (hips, _, ankles), (shoulders, _, wrists) = (
        map(list, zip(a.joints, b.joints, strict=True)) for a, b in (legs, arms)
    )
    hind, fore = anatomy.direction(hips, ankles), anatomy.direction(shoulders, wrists)
    across_back = np.abs((hind * anatomy.direction(hips, shoulders)).sum(1).mean()) < 0.5
    return bool(across_back and (hind * fore).sum(1).mean() > 0.6 and arms[0].length > 0.75 * legs[0].length)
