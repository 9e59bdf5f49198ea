"""Fits the shipped style judge: python -m dance_core.metrics.judge_training AISTPP FILE.safetensors"""

from pathlib import Path

from dance_core.aist import dances
from dance_core.cli.running import new_app, run
from dance_core.metrics.style_judge import StyleJudge

app = new_app()


@app.command()
def train(aistpp: Path, path: Path) -> None:
    """Fit on the AIST++ training split."""
    StyleJudge.fit((dance.read(), dance.style) for dance in dances(aistpp, "train")).save(path)


if __name__ == "__main__":
    run(app)
