"""A hierarchy of joints."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np


@dataclass(frozen=True, eq=False)
class FileLayout:
    """How a BVH file stored its skeleton, so that motion can go back to it in the same form."""

    channels: tuple[tuple[str, ...], ...]  # for each joint, such as ("Zrotation", "Xrotation", "Yrotation")
    adds_positions: bool = False  # whether position channels add to the offset, rather than replace it
    unit: float = 1.0  # metres in one of the file's units
    upright: np.ndarray = field(default_factory=lambda: np.eye(3, dtype=np.float32))  # from the file's axes to y up


@dataclass(frozen=True, eq=False)
class Skeleton:
    """Joint 0 is the root, whose parent is -1. Parents come before their children."""

    names: tuple[str, ...]
    parents: tuple[int, ...]
    offsets: np.ndarray  # (joints, 3): from the parent, on the parent's axes
    tips: Mapping[int, np.ndarray] = field(default_factory=dict)  # where a joint's bone ends, if not at a child
    layout: FileLayout | None = None
    # Which joint plays each joint of the 24-joint body. Numbers past the last joint are tips, in their order.
    roles: Mapping[str, int] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.names]
        for joint, parent in enumerate(self.parents[1:], 1):
            children[parent].append(joint)
        return children

    def has_bones_of(self, other: "Skeleton") -> bool:
        is_alike = (self.names, self.parents) == (other.names, other.parents)
        return is_alike and np.allclose(self.offsets, other.offsets, atol=1e-5)

    def lineage(self, joint: int) -> list[int]:
        """The joints from the root down to this one."""
        line = [joint]
        while line[-1]:
            line.append(self.parents[line[-1]])
        return line[::-1]

    def fork(self, a: int, b: int) -> int:
        """The lowest joint that has both of these under it, or is one of them."""
        return max(set(self.lineage(a)) & set(self.lineage(b)))

    def between(self, top: int, bottom: int) -> list[int]:
        """The joints after `top`, down to and including `bottom`."""
        line = self.lineage(bottom)
        return line[line.index(top) + 1 :]
