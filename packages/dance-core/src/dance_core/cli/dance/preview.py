"""`dance preview`."""

from pathlib import Path
from typing import Annotated

import typer

from dance_core.cli import options
from dance_core.cli.console import Console, Report
from dance_core.cli.outputs import Outputs, names_folder
from dance_core.cli.running import for_each
from dance_core.errors import DanceError
from dance_core.suffixes import PREVIEW_FORMATS

_MOST_PANELS = 8


def preview(
    inputs: Annotated[list[Path], typer.Argument(metavar="MOTION...", help="BVH, .pkl, .npz or video.")],
    output: options.Output = None,
    format: options.Format = None,
    music: Annotated[Path | None, typer.Option(metavar="FILE", help="The sound. Default: a video's own.")] = None,
    joint_map: options.JointMap = None,
    dancer: options.Dancer = None,
    device: options.Device = "auto",
    checkpoint: options.Checkpoint = None,
    force: options.Force = False,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Draw a motion as a video or a page.

    Writes .mp4, or one .html file in which it can be orbited and scrubbed. If -o names a file, all the inputs are
    shown in it side by side.
    """
    console = Console(as_json, quiet)
    beside = inputs[1:] if output and not names_folder(output) else []
    leads = inputs[:1] if beside else inputs
    outputs = Outputs(leads, output, format, force, suffixes=PREVIEW_FORMATS, tag="preview", others=[*beside, music])
    if len(beside) >= _MOST_PANELS:
        raise DanceError(
            f"{output}: at most {_MOST_PANELS} motions fit side by side. Give a folder, as in -o results/."
        )
    from dance_core.audio.reading import read_audio
    from dance_core.files import MotionReader, own_sound
    from dance_core.render.preview import write_preview

    reader, given_sound = MotionReader(joint_map, dancer, device, checkpoint), music and read_audio(music)

    def job(lead: Path) -> None:
        [path], sources = outputs.claim(lead, ".mp4"), [lead, *beside]
        with console.progress(lead.name) as progress:
            motions, labels = [reader(source, progress) for source in sources], [source.name for source in sources]
            sound = given_sound or next(filter(None, map(own_sound, sources)), None)
            write_preview(motions, path, labels=labels, sound=sound, progress=progress)
        console.print(Report(f"Wrote: {path}", {"input": lead, "beside": beside, "output": path}))

    for_each(leads, job)
