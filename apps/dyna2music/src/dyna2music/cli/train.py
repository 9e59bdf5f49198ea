"""The `d2m-train` command."""

from pathlib import Path
from typing import Annotated

import typer

from dance_core.cli import options, training
from dance_core.cli.console import Report
from dance_core.cli.running import new_app, run
from dance_core.learning.hardware import Hardware
from dance_core.names import choose
from dyna2music.settings import SIZES, STAGES, GeneratorSetting

app, _USUAL = new_app(), GeneratorSetting()


@app.command()
def train(
    data: Annotated[
        list[Path], typer.Argument(metavar="DATA...", help="Folders of music or of videos with sound, or AIST++.")
    ],
    stage: Annotated[str, typer.Option(metavar="NAME", help=f"{', '.join(STAGES)}.")] = STAGES[0],
    output: training.Folder = Path("runs", "dyna2music"),
    from_scratch: Annotated[bool, typer.Option("--from-scratch", help="Train a new model, from nothing.")] = False,
    checkpoint: options.Checkpoint = None,
    steps: training.Steps = None,
    batch: training.Batch = None,
    rate: Annotated[float | None, typer.Option(min=0, max=1, metavar="X", help="The peak learning rate.")] = None,
    songs: Annotated[int, typer.Option(min=0, metavar="N", help="Compose N excerpts to learn too.")] = _USUAL.songs,
    soundfont: Annotated[Path | None, typer.Option(metavar="FILE", help="Play them on this, by FluidSynth.")] = None,
    parts: Annotated[int, typer.Option(metavar="N", help="SSMD's body parts: 5, 2, 1 or 0.")] = _USUAL.parts,
    bands: Annotated[int, typer.Option(min=1, max=2, metavar="N", help="SSMD's bands.")] = _USUAL.bands,
    ldc: Annotated[float, typer.Option(min=0, max=100, metavar="X", help="The weight of LDC.")] = _USUAL.ldc,
    size: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"A generator from nothing: {', '.join(SIZES)}.")
    ] = None,
    adapters_only: Annotated[bool, typer.Option("--adapters-only", help="Freeze the prior.")] = False,
    seed: training.Seed = 0,
    device: options.Device = "auto",
    devices: training.Devices = 1,
    nodes: training.Nodes = 1,
    precision: training.Precision = "auto",
    force: training.Afresh = False,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Train one stage of Dyna2Music. By default, teach the shipped generator your music.

    A subfolder's name, or else the folder's, becomes a style. Run the same command again to go on with a run that was
    stopped. Give the run's folder to d2m-generate as --checkpoint.
    """
    console, hardware = training.console(as_json, quiet), Hardware(device, devices, nodes, precision)
    name, sized = choose("stage", stage, STAGES), choose("size", size or _USUAL.size, SIZES)
    setting = GeneratorSetting(parts, bands, ldc, sized, adapters_only, songs, soundfont)
    from dyna2music.training.stages import Run, train_stage

    with console.progress(name) as progress:
        plan = Run(output, hardware, from_scratch or bool(size), checkpoint, steps, batch, rate, seed, force, setting)
        weights = train_stage(name, data, plan, lambda facts: console.print(training.progress_report(facts)), progress)
    console.print(Report(f"Wrote: {weights}", {"output": weights}))


def main() -> None:
    run(app)
