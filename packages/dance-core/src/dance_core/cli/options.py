"""The options that mean the same in every command."""

from pathlib import Path
from typing import Annotated

import typer

# A string, since Path would drop the final slash that marks a folder.
Output = Annotated[
    str | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE|FOLDER/",
        help="A file, whose suffix picks the format, or a folder. Default: a new file beside the input.",
    ),
]
Format = Annotated[str | None, typer.Option("--format", metavar="EXT", help="The format, when -o names no file.")]
Force = Annotated[bool, typer.Option("--force", help="Replace an existing result. An input is never replaced.")]
Seed = Annotated[int | None, typer.Option(min=0, max=2**32 - 1, metavar="N", help="Repeat a result. Default: random.")]
Device = Annotated[str, typer.Option(metavar="NAME", help="auto, cpu, cuda, cuda:1 or mps.")]
Checkpoint = Annotated[
    Path | None, typer.Option(metavar="PATH", help="A weights file, or a folder of them, in place of the shipped ones.")
]
Dancer = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Which dancer of a video. Default: 1, the most prominent.")
]
JointMap = Annotated[
    Path | None, typer.Option(metavar="FILE", help='For a rig that is ambiguous: lines such as left_wrist = "Bone 12".')
]
Rig = Annotated[Path | None, typer.Option(metavar="FILE", help="Put it on this BVH's skeleton, at its rate.")]
Json = Annotated[bool, typer.Option("--json", help="Print each result as one line of JSON.")]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Print only errors and what must not be missed.")]
