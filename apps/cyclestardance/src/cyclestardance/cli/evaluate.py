"""The `stardance-evaluate` command."""

from pathlib import Path
from typing import Annotated

import typer

import cyclestardance
from dance_core.cli import options
from dance_core.cli.console import Console
from dance_core.cli.running import new_app, run
from dance_core.errors import DanceError

app = new_app()


@app.command()
def evaluate(
    aistpp: Annotated[Path, typer.Argument(metavar="AISTPP", help="The AIST++ folder, whose test split is used.")],
    checkpoint: options.Checkpoint = None,
    compare: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="Another model, such as a baseline. May be repeated.")
    ] = None,
    device: options.Device = "auto",
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Measure a model on every pair of styles, and beside others on the paper's six directions."""
    from cyclestardance import tables
    from cyclestardance.evaluate import Evaluation
    from cyclestardance.second_judge import ForestJudge
    from cyclestardance.training.library import Library
    from dance_core.metrics.style_judge import StyleJudge

    console, library = Console(as_json, quiet), Library([aistpp])
    model, *others = (cyclestardance.StarDance(path, device) for path in (checkpoint, *(compare or [])))
    with console.progress(aistpp.name) as progress:
        test = library.takes("test", progress)
        if len({take.style for take in test} & set(model.styles)) < 2:
            raise DanceError(f"{aistpp}: it has no test dances of two of the model's styles. Give the AIST++ folder.")
        real = library.takes("train", progress)
        judges = StyleJudge.load(), ForestJudge((take.body[:], take.style) for take in real)
        evaluation = Evaluation(test, real, judges)
        table = evaluation.table(model, progress)
        reports = [tables.every_pair(table), tables.directions(evaluation.comparison([model, *others], progress))]
    for report in reports:
        console.print(report)


def main() -> None:
    run(app)
