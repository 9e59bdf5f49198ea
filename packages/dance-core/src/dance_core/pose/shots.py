"""Finds the cuts in a video as it plays."""

from collections import deque

import numpy as np

_CELLS = 24
# The least change, and how many times the usual it must be: for a new view, and for a jump within the same one.
_CUTS = ((0.35, 3.0), (0.15, 6.0))


class CutFinder:
    """A cut changes the picture's layout much more than the frames before it did.

    Brightness and contrast are taken out first, so that stage lights and flashes are not cuts.
    """

    def __init__(self) -> None:
        self._last: np.ndarray | None = None
        self._changes: deque[float] = deque(maxlen=6)

    def is_cut(self, image: np.ndarray) -> bool:
        """Whether this frame, the next of the video, starts a new shot."""
        rows, columns = (np.linspace(0, side - 1, 3 * _CELLS).astype(int) for side in image.shape[:2])
        layout = image[rows[:, None], columns].reshape(_CELLS, 3, _CELLS, 9).mean((1, 3))
        layout = (layout - layout.mean()) / (layout.std() + 8)
        last, self._last = self._last, layout
        if last is None:
            return False
        change = float(np.abs(layout - last).mean())
        usual = max(self._changes, default=np.inf)
        self._changes.append(change)
        return any(change > max(least, times * usual) for least, times in _CUTS)
