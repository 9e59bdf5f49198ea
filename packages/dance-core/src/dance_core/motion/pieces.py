"""Works through a long motion piece by piece, so that only the result is ever held whole."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from dance_core.motion import rotations as rot
from dance_core.motion.motion import Motion
from dance_core.windows import window_starts

_PIECE = 8000  # frames


def in_pieces(frames: int, make: Callable[[slice], Motion], margin: int = 0) -> Motion:
    """`make` gives the result for a span of frames. With a margin, spans overlap and each fades into the next."""
    if frames <= _PIECE:
        return make(slice(0, frames))
    whole = None
    for start, end in pairwise(window_starts(frames, 0, _PIECE).tolist()):
        first = max(start - 2 * margin, 0)
        piece = make(slice(first, min(end + margin, frames)))
        if whole is None:
            rotations, root = (np.empty((frames, *x.shape[1:]), np.float32) for x in (piece.rotations, piece.root))
            offsets = None if piece.offsets is None else np.empty(rotations.shape[:-1], np.float32)
            whole = Motion(piece.skeleton, rotations, root, piece.fps, offsets)
        fade = slice(max(start - margin, 0), start)
        for target, values in (
            (whole.rotations, piece.rotations),
            (whole.root, piece.root),
            (whole.offsets, piece.offsets),
        ):
            if target is not None and values is not None:
                share = np.linspace(0, 1, start - fade.start).reshape(-1, *[1] * (values.ndim - 1))
                target[fade] += share * (values[fade.start - first : start - first] - target[fade])
                target[start:end] = values[start - first : end - first]
        whole.rotations[fade] = rot.nearest(whole.rotations[fade])
    assert whole
    return whole
