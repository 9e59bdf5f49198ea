"""Rotations as (..., 3, 3) matrices that act on column vectors, and their other forms.

Quaternions are (x, y, z, w). An exponential map is the axis times the angle in radians. The 6D form is a matrix's
first two columns, one after the other (Zhou et al., 2019).
"""

import numpy as np
from scipy.spatial.transform import Rotation


def _matrices(rotation: Rotation, shape: tuple[int, ...]) -> np.ndarray:
    return np.asarray(rotation.as_matrix(), np.float32).reshape(*shape, 3, 3)


def _rotation(matrices: np.ndarray) -> Rotation:
    return Rotation.from_matrix(matrices.reshape(-1, 3, 3).astype(float), assume_valid=True)


def from_exponential(vectors: np.ndarray) -> np.ndarray:
    return _matrices(Rotation.from_rotvec(vectors.reshape(-1, 3).astype(float)), vectors.shape[:-1])


def to_exponential(matrices: np.ndarray) -> np.ndarray:
    return np.asarray(_rotation(matrices).as_rotvec(), np.float32).reshape(*matrices.shape[:-2], 3)


def from_quaternion(quaternions: np.ndarray) -> np.ndarray:
    return _matrices(Rotation.from_quat(quaternions.reshape(-1, 4).astype(float)), quaternions.shape[:-1])


def to_quaternion(matrices: np.ndarray) -> np.ndarray:
    return np.asarray(_rotation(matrices).as_quat(), np.float32).reshape(*matrices.shape[:-2], 4)


def continuous(quaternions: np.ndarray) -> np.ndarray:
    """The same rotations, signed so that each lies near the one before it along the first axis."""
    flips = np.where((quaternions[1:] * quaternions[:-1]).sum(-1, keepdims=True) < 0, -1, 1).cumprod(0)
    return np.concatenate([quaternions[:1], quaternions[1:] * flips.astype(quaternions.dtype)])


def from_6d(columns: np.ndarray) -> np.ndarray:
    return frame(columns[..., :3], columns[..., 3:])


def to_6d(matrices: np.ndarray) -> np.ndarray:
    return np.concatenate([matrices[..., 0], matrices[..., 1]], -1)


def about(axis: int, angles: np.ndarray | float) -> np.ndarray:
    """Turns by these angles, in radians, about x, y or z (0, 1 or 2)."""
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrices = np.zeros((*np.shape(angles), 3, 3), np.float32)
    matrices[..., axis, axis], matrices[..., a, a], matrices[..., b, a] = 1, np.cos(angles), np.sin(angles)
    matrices[..., b, b], matrices[..., a, b] = matrices[..., a, a], -matrices[..., b, a]
    return matrices


def inverse(matrices: np.ndarray) -> np.ndarray:
    return matrices.swapaxes(-1, -2)


def apply(matrices: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    turned: np.ndarray = np.einsum("...ij,...j->...i", matrices, vectors)
    return turned


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scaled to length 1. A zero vector stays zero."""
    scaled: np.ndarray = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled


def frame(x: np.ndarray, near_y: np.ndarray) -> np.ndarray:
    """The rotation that takes the x axis along `x`, and the y axis as near to `near_y` as it can."""
    z = unit(np.cross(x, near_y))
    return np.stack([np.broadcast_to(unit(x), z.shape), np.cross(z, unit(x)), z], -1)


def swing(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """The smallest rotation that takes one direction to another."""
    start, end = np.broadcast_arrays(unit(start), unit(end))
    axis, cosine = np.cross(start, end), (start * end).sum(-1, keepdims=True)
    # Between opposite directions, any perpendicular axis will do.
    axis = np.where(cosine < -1 + 1e-6, np.cross(start, np.eye(3)[np.abs(start).argmin(-1)]), axis)
    return from_quaternion(np.concatenate([axis, 1 + cosine], -1))


def slerp(a: np.ndarray, b: np.ndarray, share: np.ndarray | float) -> np.ndarray:
    """`share` of the way from `a` to `b`, by the shortest arc."""
    between: np.ndarray = a @ from_exponential(to_exponential(inverse(a) @ b) * np.asarray(share)[..., None])
    return between


def nearest(matrices: np.ndarray) -> np.ndarray:
    """The rotation nearest to any matrix. Of a sum of rotations, that is their mean."""
    u, _, vt = np.linalg.svd(matrices)
    u[..., 2] *= np.sign(np.linalg.det(u @ vt))[..., None]
    return (u @ vt).astype(np.float32)
