"""Finds the pairs of limbs in a hierarchy, and the three main joints of each, by shape, movement and name."""

import itertools
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from dance_core.motion import rotations as rot
from dance_core.motion.motion import Motion
from dance_core.motion.rig import naming
from dance_core.motion.rig.rest import at_rest

LEG, ARM = ("hip", "knee", "ankle"), ("shoulder", "elbow", "wrist")
_LONGEST_CHAIN = 16


class Limb(NamedTuple):
    chain: list[int]  # from the trunk to the furthest tip
    joints: tuple[int, int, int]  # the hip, knee and ankle, or the shoulder, elbow and wrist
    length: float
    kind: tuple[str, ...] | None  # LEG or ARM, if names tell


class Anatomy:
    """A rig's shape. The motion has its tips as joints, and `given` holds the roles that the user settled."""

    def __init__(self, motion: Motion, given: Mapping[str, int]) -> None:
        self.skeleton, self.positions, self.rest = motion.skeleton, motion.positions, at_rest(motion)
        names, children = self.skeleton.names, self.skeleton.children
        self._given = {joint: role.partition("_")[2] or role for role, joint in given.items()}
        self.parts = [self._given.get(joint) or naming.part_of(name) for joint, name in enumerate(names)]
        self.bones = np.linalg.norm(motion.usual_offsets, axis=1)
        # How far each joint's branch reaches, and what it holds that names a limb.
        self.reach, self._worth = np.zeros(len(names)), np.zeros(len(names))
        for joint in reversed(range(len(names))):
            below = children[joint]
            is_limb = self.parts[joint] in LEG + ARM
            self._worth[joint] = max(self._worth[below], default=0) + is_limb + 10 * (joint in self._given)
            if self._worth[joint] >= 10 or not naming.is_extra(names[joint]):
                self.reach[joint] = self.bones[joint] + max(self.reach[below], default=0)
            else:
                self._worth[joint] = 0

    def distance(self, a: int, b: int) -> float:
        return float(np.linalg.norm(self.positions[:, a] - self.positions[:, b], axis=1).mean())

    def chain(self, joint: int) -> list[int]:
        chain = [joint]
        while (below := self.skeleton.children[chain[-1]]) and len(chain) < _LONGEST_CHAIN:
            chain.append(max(below, key=lambda child: (self._worth[child], self.reach[child])))
        return chain

    def limb_pairs(self) -> list[tuple[Limb, Limb]]:
        """Branches of one joint that mirror each other, the likeliest first. Fingers are too short to count."""
        pairs = []
        for children in self.skeleton.children:
            branches = sorted(children, key=lambda child: -self.reach[child])[:8] if len(children) > 1 else []
            limbs = [limb for child in branches if (limb := self._limb(self.chain(child)))]
            for a, b in sorted(itertools.combinations(limbs, 2), key=lambda pair: self._unlikeness(*pair)):
                if a in limbs and b in limbs and self._unlikeness(a, b) < 0.3:
                    pairs.append((a, b))
                    limbs = [limb for limb in limbs if limb not in (a, b)]
        pairs.sort(key=lambda pair: (pair[0].kind is None, -pair[0].length))
        return [pair for pair in pairs if pair[0].length > 0.35 * pairs[0][0].length]

    def _unlikeness(self, a: Limb, b: Limb) -> float:
        if a.kind and b.kind and a.kind != b.kind:
            return np.inf
        reaches = self.reach[[a.chain[0], b.chain[0]]] + 1e-12
        return (abs(np.log(a.length / b.length)) + abs(np.log(reaches[0] / reaches[1]))) / (3 if a.kind else 1)

    def _limb(self, chain: list[int]) -> Limb | None:
        if self.reach[chain[0]] == 0:
            return None
        points = self.positions[:, chain]
        spans = np.linalg.norm(points[:, :, None] - points[:, None], axis=-1)
        apart, stretch = spans.mean(0), spans.std(0)
        along = np.concatenate([[0], np.cumsum(np.diagonal(apart, 1))])
        total = max(along[-1], 1e-12)
        is_moving = stretch.max() > 0.01 * total
        splits = np.cumsum([0, *(self._split_cost(joint, is_moving) for joint in chain)])

        def bone_fault(a: int, b: int) -> float:
            crooked = 3 * (along[b] - along[a] - apart[a, b]) + 20 * stretch[a, b]
            return crooked / total + splits[b] - splits[a + 1]

        def merit(places: tuple[int, ...]) -> float:
            a, b, c = places
            upper, lower = apart[a, b], apart[b, c]
            shape = (min(upper, lower) - abs(upper - lower) / 2) / total - bone_fault(a, b) - bone_fault(b, c)
            shape += 2 * stretch[a, c] / total
            # Of joints in one place, the last is the one that turns the bone.
            shape += 0.02 * (c + 1 < len(chain) and self.bones[chain[c + 1]] > 0)
            named = [chain[p] for p, *parts in zip(places, LEG, ARM, strict=True) if self.parts[chain[p]] in parts]
            return shape + sum(9 if joint in self._given else 0.5 for joint in named)

        triples = [
            places
            for places in itertools.combinations(range(len(chain)), 3)
            if min(apart[places[:2]], apart[places[1:]]) > 0.1 * total
        ]
        if not triples:
            return None
        a, b, c = max(triples, key=merit)
        parts = {self.parts[joint] for joint in chain}
        kind = LEG if parts & set(LEG) else ARM if parts & set(ARM) else None
        return Limb(chain, (chain[a], chain[b], chain[c]), float(apart[a, b] + apart[b, c]), kind)

    def _split_cost(self, joint: int, is_moving: bool) -> float:
        """How unlikely a joint is to lie inside an upper or lower limb, as one that only twists it does."""
        if naming.is_twist(self.skeleton.names[joint]):
            return 0
        # In motion, a joint that bends gives itself away.
        return 0.01 if is_moving and len(self.skeleton.children[joint]) == 1 else 0.25

    def across(self, pair: tuple[Limb, Limb]) -> np.ndarray:
        return self.direction(pair[0].joints[0], pair[1].joints[0])

    def direction(self, start: int | list[int], end: int | list[int]) -> np.ndarray:
        """(frames, 3). A list stands for the middle of its joints."""
        a, b = (self.positions[:, np.atleast_1d(joints)].mean(1) for joints in (start, end))
        return rot.unit(b - a)
