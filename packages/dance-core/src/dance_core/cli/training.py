"""What the training commands share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from dance_core.cli.console import Console, Report
from dance_core.learning.hardware import PRECISIONS, is_follower

Folder = Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="The run's folder.")]
Steps = Annotated[int | None, typer.Option(min=1, metavar="N", help="Default: enough for the job.")]
Batch = Annotated[int | None, typer.Option(min=2, metavar="N", help="Examples in a step, on each device.")]
Seed = Annotated[int, typer.Option(min=0, max=2**31 - 1, metavar="N")]
Devices = Annotated[int, typer.Option(min=1, max=64, metavar="N", help="GPUs, or CPU processes, on each node.")]
Nodes = Annotated[int, typer.Option(min=1, max=64, metavar="N", help="Computers. Start the command on each.")]
Precision = Annotated[str, typer.Option(metavar="NAME", help=f"{', '.join(PRECISIONS)}.")]
Afresh = Annotated[bool, typer.Option("--force", help="Start afresh, in place of the folder's run.")]


def console(as_json: bool, quiet: bool) -> Console:
    return Console(quiet=True) if is_follower() else Console(as_json, quiet)


def progress_report(facts: Mapping[str, float]) -> Report:
    return Report(", ".join(f"{key} {value:g}" for key, value in facts.items()), facts)
