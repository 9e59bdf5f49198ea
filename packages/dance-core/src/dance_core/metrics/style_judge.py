"""The style judge: a logistic regression on each joint's mean, spread, speed and acceleration over 5 s.

No model may be trained against it.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from scipy.special import log_softmax, softmax

from dance_core.learning.weights import SHIPPED, load_tensors, save_tensors
from dance_core.metrics.joints import about_pelvis, positions_at
from dance_core.motion.motion import Motion
from dance_core.windows import window_starts

KIND = "style-judge"
_FPS, _WINDOW, _HOP = 30, 150, 30


def style_features(motion: Motion) -> np.ndarray:
    """(windows, 288), for windows that cover the motion. A shorter motion is one window."""
    positions = positions_at(motion, _FPS)
    pose = about_pelvis(positions)
    pose[:, 0, 1] = positions[:, 0, 1] - positions[..., 1].min(1)  # the pelvis itself gives its height instead
    rows = []
    for start in window_starts(len(pose), _WINDOW, _HOP):
        window = pose[start : start + _WINDOW]
        speed, acceleration = (np.abs(np.diff(window, order, axis=0)).mean(0) * _FPS**order for order in (1, 2))
        rows.append([window.mean(0), *np.log([window.std(0) + 0.01, speed + 0.02, acceleration + 0.3])])
    return np.reshape(rows, (len(rows), -1))


class StyleJudge:
    def __init__(self, styles: Sequence[str], weights: np.ndarray, bias: np.ndarray) -> None:
        self.styles, self._weights, self._bias = list(styles), weights, bias

    @classmethod
    def load(cls, path: Path | None = None) -> "StyleJudge":
        """By default, the judge of AIST++'s ten styles."""
        config, tensors = load_tensors(path or SHIPPED / f"{KIND}.safetensors", KIND)
        return cls(config["styles"], tensors["weights"].numpy(), tensors["bias"].numpy())

    @classmethod
    def fit(cls, examples: Iterable[tuple[Motion, str]]) -> "StyleJudge":
        """Train on real motions and their styles."""
        from sklearn.linear_model import LogisticRegression

        rows = [(row, style) for motion, style in examples for row in style_features(motion)]
        features, labels = map(np.array, zip(*rows, strict=True))
        mean, spread = features.mean(0), features.std(0) + 1e-6
        model = LogisticRegression(C=0.1, max_iter=2000, class_weight="balanced").fit(
            (features - mean) / spread, labels
        )
        weights, bias = model.coef_ / spread, model.intercept_ - model.coef_ @ (mean / spread)
        if len(model.classes_) == 2:  # one row then scores the second style against the first
            weights, bias = np.vstack([0 * weights, weights]), np.append(0, bias)
        return cls(model.classes_.tolist(), weights, bias)

    def save(self, path: Path) -> None:
        tensors = {"weights": torch.tensor(self._weights), "bias": torch.tensor(self._bias)}
        save_tensors(path, KIND, {"styles": self.styles}, tensors)

    def probabilities(self, motion: Motion) -> dict[str, float]:
        """From the mean log probability over the motion's windows. They sum to 1 even for a dance of another style."""
        scores = log_softmax(style_features(motion) @ self._weights.T + self._bias, axis=1).mean(0)
        return dict(zip(self.styles, softmax(scores).tolist(), strict=True))

    def __call__(self, motion: Motion) -> str:
        return max(self.probabilities(motion).items(), key=lambda item: item[1])[0]

    def share(self, motions: Iterable[Motion], style: str) -> float:
        """The share of these motions that are judged to be of this style."""
        return float(np.mean([self(motion) == style for motion in motions]))
