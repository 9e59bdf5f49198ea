"""The `stardance-transfer` command."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

import cyclestardance
from cyclestardance.blend import parse_blend, require_strength
from dance_core.atomic import atomic
from dance_core.cli import options
from dance_core.cli.console import Console, Report
from dance_core.cli.outputs import Outputs
from dance_core.cli.running import for_each, new_app, run
from dance_core.errors import DanceError, about
from dance_core.names import letters
from dance_core.suffixes import MOTION_FORMATS, MOTION_SOURCES, PREVIEW_FORMATS

SAMPLE = Path(__file__).parents[1] / "sample.npz"

app = new_app()


@app.command()
def transfer(
    motions: Annotated[
        list[Path] | None, typer.Argument(metavar="[MOTION]...", help="BVH, .pkl, .npz or video. Default: a sample.")
    ] = None,
    to: Annotated[str | None, typer.Option(metavar="STYLE", help="A style, or a blend: locking:0.7,house:0.3.")] = None,
    output: options.Output = None,
    format: options.Format = None,
    strength: Annotated[float, typer.Option(metavar="X", help="From 0, which changes nothing, to 2.")] = 1.0,
    music: Annotated[Path | None, typer.Option(metavar="FILE", help="The music, from the dance's first frame.")] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Also write a video of before and after.")] = False,
    list_styles: Annotated[bool, typer.Option("--list-styles", help="Print the styles, and stop.")] = False,
    joint_map: options.JointMap = None,
    dancer: options.Dancer = None,
    device: options.Device = "auto",
    checkpoint: options.Checkpoint = None,
    force: options.Force = False,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Restyle a dance, and keep its choreography, its timing and its path over the floor.

    Writes .bvh, .pkl, .npz or .glb: by default the input's format, or BVH for a video. A BVH comes back on its own
    rig. With .mp4 or .html, writes only the preview.
    """
    console, inputs = Console(as_json, quiet), motions or [SAMPLE]
    require_strength(strength)
    if to is None and not list_styles:
        raise DanceError("Give the style, as in --to locking. --list-styles prints them.")
    model = cyclestardance.StarDance(checkpoint, device)
    if to is None or list_styles:
        console.print(Report(text := "\n".join(model.styles), {"styles": model.styles}, when_quiet=text))
        return
    blend, suffixes = parse_blend(to, model.styles), [*MOTION_FORMATS, *PREVIEW_FORMATS]
    tag = "-".join(map(letters, blend))
    outputs = Outputs(inputs, output, format, force, suffixes=suffixes, tag=tag, others=[music])
    from dance_core.audio.reading import read_audio
    from dance_core.files import MotionReader, own_sound, write_motion

    reader, sound, heard = MotionReader(joint_map, dancer, device), None, None
    if music:
        sound = read_audio(music)
        with about(music):
            heard = model.listen(sound)
    if not motions:
        console.note("No motion was given, so this is the bundled sample: an AIST++ dance (CC BY 4.0).")

    def restyle(source: Path) -> None:
        own = source.suffix.lower() if motions and source.suffix.lower() in MOTION_SOURCES else ".bvh"
        paths = outputs.claim(source if motions else Path(SAMPLE.name), own)
        if (preview or not motions) and paths[0].suffix.lower() not in PREVIEW_FORMATS:
            paths.append(outputs.beside(paths[0], "preview", ".mp4"))
        with console.progress(source.name) as progress, ExitStack() as pending:
            before = reader(source, progress)
            after = model.transfer(before, blend, strength=strength, music=heard)
            for path in paths:
                partial = pending.enter_context(atomic(path))
                if path.suffix.lower() in MOTION_FORMATS:
                    write_motion(after, partial)
                else:
                    from dance_core.render.preview import write_preview

                    labels, track = [source.name, " + ".join(blend)], sound or own_sound(source)
                    write_preview([before, after], partial, labels=labels, sound=track, progress=progress)
        facts = {"input": source, "output": paths[0], "preview": next(iter(paths[1:]), None), "styles": blend}
        console.print(Report("\n".join(f"Wrote: {path}" for path in paths), facts))

    for_each(inputs, restyle)


def main() -> None:
    run(app)
