"""The `cafe-train` command."""

from pathlib import Path
from typing import Annotated

import typer

from cafedance.cli.options import Knowledge
from cafedance.settings import SETTINGS
from dance_core.cli import options, training
from dance_core.cli.console import Report
from dance_core.cli.running import new_app, run
from dance_core.errors import DanceError
from dance_core.learning.hardware import Hardware
from dance_core.names import choose

app = new_app()


@app.command()
def train(
    data: Annotated[
        list[Path],
        typer.Argument(
            metavar="DATA...", help="A built dataset, AIST++, or motion files in a folder for each culture."
        ),
    ],
    output: training.Folder = Path("runs", "cafe"),
    from_scratch: Annotated[bool, typer.Option("--from-scratch", help="Train a new model, from nothing.")] = False,
    setting: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"An ablation, trained from nothing: {', '.join(SETTINGS)}.")
    ] = None,
    checkpoint: options.Checkpoint = None,
    knowledge: Knowledge = None,
    steps: training.Steps = None,
    batch: training.Batch = None,
    seed: training.Seed = 0,
    joint_map: options.JointMap = None,
    device: options.Device = "auto",
    devices: training.Devices = 1,
    nodes: training.Nodes = 1,
    precision: training.Precision = "auto",
    force: training.Afresh = False,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Teach the shipped model the cultures in your data. It keeps those that it has.

    Run the same command again to go on with a run that was stopped.
    """
    console, hardware = training.console(as_json, quiet), Hardware(device, devices, nodes, precision)
    name = choose("setting", setting or "full", SETTINGS) if setting or from_scratch else None
    if name and checkpoint:
        raise DanceError("--checkpoint is a model to fine-tune, but --from-scratch and --setting start anew. Drop one.")
    from cafedance.training.plan import Training

    with console.progress("cafe-train") as progress:
        planned = Training(
            data,
            hardware,
            setting=name,
            checkpoint=checkpoint,
            knowledge=knowledge,
            joint_map=joint_map,
            seed=seed,
            progress=progress,
        )
    console.note("Learning: " + ", ".join(f"{culture} ({time:.1f} min)" for culture, time in planned.minutes.items()))
    weights = planned.run(output, lambda facts: console.print(training.progress_report(facts)), steps, batch, force)
    console.print(Report(f"Wrote: {weights}", {"output": weights, "cultures": list(planned.minutes)}))


def main() -> None:
    run(app)
