"""Checks on the arrays that binary motion files hold."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from dance_core.errors import DanceError


def numbers(path: Path, contents: Mapping[str, object], key: str, *shape: int) -> np.ndarray:
    """The finite float32 array under `key`, in this shape. A first size of -1 is any number of frames."""
    if key not in contents:
        raise DanceError(f"{path}: there is no {key} in it, so it is not a motion file of this kind.")
    try:
        with np.errstate(over="ignore"):
            values = np.asarray(contents[key], np.float32)
        shaped = values.reshape(len(values) if shape[0] < 0 else shape[0], *shape[1:])
    except (TypeError, ValueError) as error:
        wanted = " x ".join("frames" if size < 0 else str(size) for size in shape)
        raise DanceError(f"{path}: {key} is not an array of {wanted} numbers. Export it again.") from error
    if shaped.size == 0:
        raise DanceError(f"{path}: {key} is empty. Export it again.")
    if not np.isfinite(shaped).all():
        row = int(np.argwhere(~np.isfinite(shaped))[0, 0])
        raise DanceError(f"{path}: {key} holds NaN or infinity, first in row {row}. Fill the gap and export it again.")
    return shaped
