"""AIST++ pickles (60 fps, y up), and EDGE's variant of them (30 fps, z up)."""

import codecs
import pickle
from pathlib import Path
from typing import Any

import numpy as np

from dance_core.atomic import atomic
from dance_core.errors import DanceError, require_file
from dance_core.formats.arrays import numbers
from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY
from dance_core.motion.motion import Motion

FPS, _EDGE_FPS = 60, 30


class _StoredDtype:
    """Takes numpy's place while unpickling, since numpy trusts whatever state a pickle gives it."""

    def __init__(self, code: str, *flags: object) -> None:
        self.dtype = np.dtype(code)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.dtype = self.dtype.newbyteorder(state[1])


class _StoredArray:
    def __init__(self, *placeholders: object) -> None:
        self.values: np.ndarray | None = None

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        shape, dtype, by_column, data = state[-4:]
        self.values = _array(data, dtype, shape, "F" if by_column else "C")


def _array(data: Any, dtype: _StoredDtype, shape: tuple[int, ...] = (), order: Any = "C") -> np.ndarray | None:
    if dtype.dtype.kind not in "fiu":
        return None
    data = data.encode("latin1") if isinstance(data, str) else data  # as Python 2 wrote it
    return np.frombuffer(data, dtype.dtype).reshape(shape, order=order)


_ADMITTED = {
    "numpy.ndarray": None,
    "numpy.dtype": _StoredDtype,
    "numpy.core.multiarray._reconstruct": _StoredArray,
    "numpy.core.multiarray.scalar": lambda dtype, data: _array(data, dtype),
    "numpy.core.numeric._frombuffer": _array,
    "_codecs.encode": lambda text, _: codecs.latin_1_encode(text)[0],
}


class _ArrayUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        wanted = f"{module.replace('numpy._core', 'numpy.core')}.{name}"
        if wanted not in _ADMITTED:
            raise DanceError(f"this pickle holds code ({wanted}), which is never run. Save only numpy arrays in it.")
        return _ADMITTED[wanted]


def _unpickle(path: Path) -> dict[str, object]:
    require_file(path)
    with path.open("rb") as file:
        try:
            contents = _ArrayUnpickler(file, encoding="latin1").load()
        except DanceError as error:
            raise DanceError(f"{path}: {error}") from None
        except Exception as error:  # pickle documents that damage can raise almost anything
            raise DanceError(f"{path}: not a pickle, or one that is cut off. Copy or export it again.") from error
    if not isinstance(contents, dict):
        raise DanceError(f"{path}: this pickle is not a dictionary with smpl_poses and smpl_trans.")
    return {key: value.values if isinstance(value, _StoredArray) else value for key, value in contents.items()}


def read_aistpp(path: Path) -> Motion:
    contents = _unpickle(path)
    rotations = rot.from_exponential(numbers(path, contents, "smpl_poses", -1, len(BODY), 3))
    root = numbers(path, contents, "smpl_trans", -1, 3)
    if len(root) != len(rotations):
        raise DanceError(f"{path}: smpl_poses has {len(rotations)} frames but smpl_trans {len(root)}. Export it again.")
    if "full_pose" in contents and "smpl_scaling" not in contents:
        return Motion(BODY, rotations, root, _EDGE_FPS).moved(rot.about(0, -np.pi / 2))
    if "smpl_scaling" not in contents:
        raise DanceError(
            f"{path}: it has neither AIST++'s smpl_scaling nor EDGE's full_pose, so its rate and up axis are unknown. "
            "If it is in metres at 60 fps with y up, add smpl_scaling = [1]."
        )
    scaling = numbers(path, contents, "smpl_scaling", 1)
    if scaling[0] <= 0:
        raise DanceError(f"{path}: smpl_scaling is {scaling[0]:g}, but must be above 0.")
    return Motion(BODY, rotations, root / scaling, FPS)


def write_aistpp(motion: Motion, path: Path) -> None:
    """The motion must be on the 24-joint body. It is resampled to 60 fps."""
    if motion.skeleton is not BODY:
        raise ValueError("retarget the motion to the 24-joint body first")
    motion = motion.resampled(FPS)
    contents = {
        "smpl_poses": np.hstack([rot.to_exponential(joint) for joint in motion.rotations.swapaxes(0, 1)]),
        "smpl_trans": np.ascontiguousarray(motion.root, np.float32),
        "smpl_scaling": np.ones(1, np.float32),
    }
    with atomic(path) as partial:
        partial.write_bytes(pickle.dumps(contents, protocol=4))
