"""Forward kinematics, on numpy arrays or torch tensors."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

if TYPE_CHECKING:
    from torch import Tensor

Array = TypeVar("Array", np.ndarray, "Tensor")


def forward_kinematics(parents: Sequence[int], offsets: Array, rotations: Array, root: Array) -> tuple[Array, Array]:
    """Each joint's position, (..., joints, 3), and orientation, (..., joints, 3, 3), in the world.

    `offsets` broadcasts to (..., joints, 3), and the root's is unused. Parents come before their children.
    """
    # Split once: in torch, the gradient of each single slice would be as large as the whole.
    first, *others = rotations.reshape(-1, *rotations.shape[-3:]).swapaxes(0, 1)
    positions, turns = [root], [first.reshape(*root.shape, 3)]
    for joint, (parent, rotation) in enumerate(zip(parents[1:], others, strict=True), 1):
        positions.append(positions[parent] + (turns[parent] @ offsets[..., joint, :, None])[..., 0])
        turns.append(turns[parent] @ rotation.reshape(turns[0].shape))
    stack: Any = np.stack
    if not isinstance(root, np.ndarray):
        from torch import stack
    return stack(positions, -2), stack(turns, -3)


def local_rotations(parents: Sequence[int], turns: np.ndarray) -> np.ndarray:
    """From each joint's orientation in the world to its rotation within its parent."""
    local = turns.copy()
    local[..., 1:, :, :] = turns[..., list(parents[1:]), :, :].swapaxes(-1, -2) @ turns[..., 1:, :, :]
    return local
