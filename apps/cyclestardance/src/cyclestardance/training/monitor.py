"""What a run leaves in its folder to be looked at: scores, curves and a sample preview."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from cyclestardance.evaluate import acceleration
from cyclestardance.features import FPS
from cyclestardance.inference import StarDance
from cyclestardance.model.translator import Translator
from cyclestardance.training.library import Take
from dance_core.atomic import atomic
from dance_core.metrics.physics import foot_slide
from dance_core.metrics.style_judge import StyleJudge
from dance_core.metrics.transfer import content
from dance_core.render.preview import write_preview

_MOST_SAMPLES, _SAMPLE_FRAMES, _PREVIEW_FRAMES = 20, 8 * FPS, 3 * FPS


class Monitor:
    def __init__(self, takes: Sequence[Take], styles: Sequence[str], folder: Path) -> None:
        self._folder, self._judge, self._samples = folder, StyleJudge.load(), []
        for number, place in enumerate(np.linspace(0, len(takes) - 1, _MOST_SAMPLES).astype(int)):
            others = [style for style in styles if style != takes[place].style]
            self._samples.append((takes[place].body[:_SAMPLE_FRAMES], others[number % len(others)]))

    def score(self, translator: Translator) -> dict[str, float]:
        """Also writes preview.mp4. The judge only watches, and only styles that it knows."""
        model = StarDance(translator)
        results = [(body, model.transfer(body, style), style) for body, style in self._samples]
        *pair, style = results[0]
        write_preview([body[:_PREVIEW_FRAMES] for body in pair], self._folder / "preview.mp4", labels=["source", style])
        scores: dict[str, list[float]] = {
            "style": [self._judge(after) == style for _, after, style in results if style in self._judge.styles],
            "content": [content(before, after) for before, after, _ in results],
            "foot_slide": [foot_slide(after) for _, after, _ in results],
            "acceleration": [acceleration(after) for _, after, _ in results],
        }
        return {name: float(np.mean(values)) for name, values in scores.items() if values}

    def draw_curves(self) -> None:
        rows = [json.loads(line) for line in (self._folder / f"{Translator.kind}.jsonl").read_text().splitlines()]
        names = [name for name in rows[0] if name not in ("step", "seconds")]
        figure = Figure((3 * len(names), 3), layout="constrained")
        for number, name in enumerate(names, 1):
            axes = figure.add_subplot(1, len(names), number, title=name.replace("_", " "), xlabel="step")
            axes.plot([row["step"] for row in rows], [row[name] for row in rows], marker=".")
        with atomic(self._folder / "curves.png") as partial:
            figure.savefig(partial)
