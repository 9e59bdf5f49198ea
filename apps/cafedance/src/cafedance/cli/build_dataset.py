"""The `cafe-build-dataset` command."""

from pathlib import Path
from typing import Annotated

import typer

import cafedance
from cafedance.cli.options import Knowledge
from cafedance.settings import CONFIDENCE, VITS
from dance_core.cli import options
from dance_core.cli.console import Console, Report, print_error
from dance_core.cli.running import new_app, run
from dance_core.errors import DanceError

app = new_app()


@app.command()
def build(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="Videos, in any subfolders. Name some for their dance.")
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FOLDER", help="Default: FOLDER-dataset, beside it.")
    ] = None,
    knowledge: Knowledge = None,
    corrections: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: corrections.csv in the dataset.")
    ] = None,
    confidence: Annotated[float, typer.Option(min=0, max=1, metavar="X", help="The least that is kept.")] = CONFIDENCE,
    vit: Annotated[
        str, typer.Option(metavar="NAME", help=f"A SigLIP or DINOv2, or its folder, or none. Default: {VITS[0]}.")
    ] = "auto",
    max_dancers: Annotated[int, typer.Option(min=1, max=64, metavar="N", help="The most to follow at once.")] = 8,
    show_faces: Annotated[bool, typer.Option("--show-faces", help="Leave the report's faces unblurred.")] = False,
    workers: Annotated[int | None, typer.Option(min=1, max=256, metavar="N", help="Processes, through Dask.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Use this Dask cluster.")] = None,
    device: options.Device = "auto",
    force: Annotated[bool, typer.Option("--force", help="Replace a dataset of other files.")] = False,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Turn a folder of footage into a labelled dataset, with a report.

    Run it again after adding videos or corrections: only what is new is read.
    """
    console = Console(as_json, quiet)
    if workers and scheduler:
        raise DanceError("--workers starts a cluster here, and --scheduler joins one. Drop one of them.")
    output = output or (folder if folder.name not in ("", "..") else folder.resolve()).with_name(
        f"{folder.resolve().name}-dataset"
    )
    from cafedance.dataset.report import tallies

    with console.progress(folder.name) as progress:
        built = cafedance.build_dataset(
            folder,
            output,
            knowledge=knowledge,
            corrections=corrections,
            confidence=confidence,
            vit=None if vit.casefold() == "none" else vit,
            max_dancers=max_dancers,
            show_faces=show_faces,
            cluster=scheduler or workers,
            device=device,
            force=force,
            progress=progress,
            note=console.note,
        )
    kept, report = (
        {tally.culture: tally.train + tally.test for tally in tallies(built.outcomes)},
        output / "report.html",
    )
    windows, skipped = (
        sum(len(o.verdicts) for o in built.outcomes),
        {o.source.name: o.fault for o in built.outcomes if o.fault},
    )
    for outcome in built.outcomes:
        if outcome.is_broken:
            print_error(f"{folder / outcome.source.name}: {outcome.fault}")
    lines = [
        f"Files:   {len(built.outcomes)}, of which {built.extracted} were new and {len(skipped)} skipped",
        f"Kept:    {sum(kept.values())} of {windows} windows" + "".join(f", {name} {n}" for name, n in kept.items()),
        *([] if kept else ["         Put some videos of each dance in a subfolder named for it, and run again."]),
        f"Wrote:   {output}\nReport:  {report}",
    ]
    facts = {"output": output, "report": report, "files": len(built.outcomes), "new": built.extracted}
    console.print(Report("\n".join(lines), facts | {"windows": windows, "kept": kept, "skipped": skipped}))
    if not windows or any(outcome.is_broken for outcome in built.outcomes):
        raise typer.Exit(1)


def main() -> None:
    run(app)
