"""A judge of another kind than the usual one: a forest on the joints' angles and their spectra.

It sees no joint positions, and no training uses it.
"""

from collections.abc import Iterable

import numpy as np
from scipy.signal import welch
from sklearn.ensemble import ExtraTreesClassifier

from cyclestardance.features import ANGLES, FPS, motion_features
from dance_core.motion.motion import Motion

_WINDOW, _HOP = 128, 64
_BANDS = [1, 3, 6, 12]  # where each begins, in bins of about half a hertz


def _rows(body: Motion) -> np.ndarray:
    angles = motion_features(body)[:, :ANGLES]
    angles = np.pad(angles, ((0, max(_WINDOW - len(angles), 0)), (0, 0)), "reflect")
    windows = np.lib.stride_tricks.sliding_window_view(angles, _WINDOW, axis=0)[::_HOP]
    power = np.add.reduceat(welch(windows, FPS, nperseg=_HOP)[1], _BANDS, axis=-1)
    levels = np.moveaxis(np.quantile(windows, [0.1, 0.5, 0.9], axis=-1), 0, -1)
    return np.concatenate([np.log(power + 1e-8), levels], -1).reshape(len(windows), -1)


class ForestJudge:
    def __init__(self, examples: Iterable[tuple[Motion, str]]) -> None:
        rows, styles = zip(*((row, style) for body, style in examples for row in _rows(body)), strict=True)
        self._forest = ExtraTreesClassifier(60, min_samples_leaf=2, class_weight="balanced", random_state=0)
        self._forest.fit(np.array(rows), styles)

    def __call__(self, body: Motion) -> str:
        return str(self._forest.classes_[self._forest.predict_proba(_rows(body)).mean(0).argmax()])
