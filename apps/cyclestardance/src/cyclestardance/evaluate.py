"""Measures of style transfer on dances that the model has not seen."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from cyclestardance.features import FPS
from cyclestardance.inference import StarDance
from cyclestardance.training.library import Take
from dance_core.metrics.physics import foot_slide
from dance_core.metrics.transfer import content, fmd, fpd
from dance_core.motion.motion import Motion
from dance_core.progress import Progress, unreported

Judge = Callable[[Motion], str]
_PAIRS = ("ballet-jazz", "locking"), ("waacking", "middle-hip-hop"), ("popping", "house")
PAPER_DIRECTIONS = [direction for pair in _PAIRS for direction in (pair, pair[::-1])]


class Scores(NamedTuple):
    """Means over the dances of one style, turned into another."""

    style: float
    second_judge: float
    content: float
    foot_slide: float
    source_foot_slide: float
    acceleration_in_range: float  # the share whose mean acceleration is within that of the target's real dances
    acceleration_too_high: float
    fmd: float  # to the target style's dances
    fpd: float  # to the dances that went in


def acceleration(body: Motion) -> float:
    """The joints' mean, in m/s^2, at 30 fps."""
    return float(np.linalg.norm(np.diff(body.positions, 2, axis=0), axis=-1).mean() * FPS**2)


def by_style(takes: Sequence[Take]) -> dict[str, list[Motion]]:
    groups = defaultdict(list)
    for take in takes:
        groups[take.style].append(take.body)
    return dict(groups)


class Evaluation:
    """`real` is more of each style's dances, such as the training split, which sets its range of acceleration."""

    def __init__(self, test: Sequence[Take], real: Sequence[Take], judges: tuple[Judge, Judge]) -> None:
        self.dances, self._judges = by_style(test), judges
        self._accelerations = {style: [acceleration(b[:]) for b in bodies] for style, bodies in by_style(real).items()}

    def direction(self, model: StarDance | None, source: str, target: str) -> Scores:
        """With no model, the scores of leaving the dances untouched."""
        before = self.dances[source]
        after = before if model is None else [model.transfer(body, target) for body in before]
        accelerations, real = np.array([acceleration(body) for body in after]), self._accelerations[target]
        columns: tuple[Any, ...] = (
            *([judge(body) == target for body in after] for judge in self._judges),
            list(map(content, before, after)),
            *([foot_slide(body) for body in bodies] for bodies in (after, before)),
            (min(real) <= accelerations) & (accelerations <= max(real)),
            accelerations > max(real),
            fmd(after, self.dances[target]),
            fpd(after, before),
        )
        return Scores(*(float(np.mean(column)) for column in columns))

    def table(self, model: StarDance, progress: Progress = unreported) -> dict[tuple[str, str], Scores]:
        """Every pair of the styles that both the model and the dances have, each to itself too."""
        styles = [style for style in model.styles if style in self.dances]
        table: dict[tuple[str, str], Scores] = {}
        for source in styles:
            for target in styles:
                progress(f"{source} to {target}", len(table) / len(styles) ** 2)
                table[source, target] = self.direction(model, source, target)
        return table

    def comparison(self, models: Sequence[StarDance], progress: Progress) -> dict[tuple[str, str, str], Scores]:
        """By source, target and setting, for each of the paper's directions and each model that knows it."""
        scores: dict[tuple[str, str, str], Scores] = {}
        for number, (source, target) in enumerate(PAPER_DIRECTIONS):
            progress(f"comparing {source} to {target}", number / len(PAPER_DIRECTIONS))
            for model in (None, *models):
                if {source, target} <= self.dances.keys() & (self.dances if model is None else model.styles):
                    name = "untouched" if model is None else model.setting
                    while (source, target, name) in scores:
                        name += "'"
                    scores[source, target, name] = self.direction(model, source, target)
        return scores


def overall(table: Mapping[tuple[str, str], Scores]) -> Scores:
    """The mean over pairs of different styles."""
    return Scores(*np.mean([scores for (source, target), scores in table.items() if source != target], 0).tolist())
