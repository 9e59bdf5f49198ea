"""`dance pose`."""

from pathlib import Path
from typing import Annotated

import typer

from dance_core.cli import options
from dance_core.cli.console import Console, Report
from dance_core.cli.outputs import Outputs
from dance_core.cli.running import for_each
from dance_core.errors import about
from dance_core.suffixes import MOTION_FORMATS


def pose(
    videos: Annotated[list[Path], typer.Argument(metavar="VIDEO...")],
    output: options.Output = None,
    format: options.Format = None,
    dancer: Annotated[int | None, typer.Option(min=1, metavar="N", help="Keep one; 1 is the most prominent.")] = None,
    max_dancers: Annotated[int, typer.Option(min=1, max=64, metavar="N", help="The most to follow at once.")] = 8,
    device: options.Device = "auto",
    checkpoint: options.Checkpoint = None,
    force: options.Force = False,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Follow the dancers in a video.

    Writes every dancer's landmarks (.npz), the video with their skeletons and numbers drawn on it (.mp4), or one
    dancer's 3D motion (.bvh, .pkl, .glb).
    """
    console = Console(as_json, quiet)
    outputs = Outputs(videos, output, format, force, suffixes=[*MOTION_FORMATS, ".mp4"], tag="pose")
    from dance_core.files import MotionReader, write_motion
    from dance_core.formats.npz import write_npz
    from dance_core.pose.tracker import PoseTracker
    from dance_core.video.clip import Clip

    tracker, reader = PoseTracker(device, max_dancers), MotionReader(device=device, checkpoint=checkpoint)

    def follow(source: Path) -> None:
        clip = Clip.open(source)
        [path] = outputs.claim(source, ".npz")
        with console.progress(source.name) as progress:
            found = tracker(clip, progress)
            with about(source):
                kept = found if dancer is None else found.only(dancer)
            if path.suffix.lower() == ".npz":
                write_npz(kept, path)
            elif path.suffix.lower() == ".mp4":
                from dance_core.render.overlay import write_overlay

                write_overlay(clip, kept, path, progress)
            else:
                write_motion(reader.lifted(kept, source), path)
        count, cuts = len(found.numbers), found.cuts.round(3).tolist()
        text = f"Found: {count} dancer{'s' * (count != 1)} in {len(cuts) + 1} shot{'s' * bool(cuts)}\nWrote: {path}"
        console.print(Report(text, {"input": source, "output": path, "dancers": count, "cuts": cuts}))

    for_each(videos, follow)
