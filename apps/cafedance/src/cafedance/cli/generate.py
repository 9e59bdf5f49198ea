"""The `cafe-generate` command."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

import cafedance
from dance_core.atomic import atomic
from dance_core.cli import options
from dance_core.cli.console import Console, Report
from dance_core.cli.outputs import Outputs
from dance_core.cli.running import for_each, new_app, run
from dance_core.errors import DanceError, about
from dance_core.names import letters
from dance_core.suffixes import MOTION_FORMATS, PREVIEW_FORMATS

app = new_app()


@app.command()
def generate(
    songs: Annotated[
        list[Path] | None, typer.Argument(metavar="MUSIC...", help="Audio, or a video with sound.")
    ] = None,
    culture: Annotated[str | None, typer.Option(metavar="NAME", help="The style or tradition to dance.")] = None,
    output: options.Output = None,
    format: options.Format = None,
    rig: options.Rig = None,
    preview: Annotated[bool, typer.Option("--preview", help="Also write a video with the sound.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Also draw CAAM's attention, as a PNG.")] = False,
    list_cultures: Annotated[bool, typer.Option("--list-cultures", help="Print the cultures, and stop.")] = False,
    joint_map: options.JointMap = None,
    seed: options.Seed = None,
    device: options.Device = "auto",
    checkpoint: options.Checkpoint = None,
    force: options.Force = False,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Dance to the whole of a song.

    Writes .bvh (the default), .pkl, .npz or .glb, or a preview with the sound (.mp4, .html).
    """
    console = Console(as_json, quiet)
    if not (list_cultures or (songs and culture)):
        raise DanceError("Give music and a culture, as in song.mp3 --culture locking. --list-cultures prints them.")
    from cafedance.cultures import culture_named
    from cafedance.inference import FPS
    from dance_core.audio.reading import read_audio
    from dance_core.files import MotionReader, write_motion
    from dance_core.motion.retarget import retarget

    model = cafedance.CafeDance(checkpoint, device)
    if list_cultures or not (songs and culture):
        console.print(Report(text := "\n".join(model.cultures), {"cultures": model.cultures}, when_quiet=text))
        return
    name, suffixes = culture_named(culture, model.cultures), [*MOTION_FORMATS, *PREVIEW_FORMATS]
    outputs = Outputs(songs, output, format, force, suffixes=suffixes, tag=letters(name), others=[rig, joint_map])
    if rig and outputs.suffix == ".pkl":
        raise DanceError("A .pkl always holds the 24-joint body. For --rig, write .bvh, .npz or .glb.")
    if explain and not model.setting.caam:
        raise DanceError("--explain draws CAAM's attention, and this checkpoint was trained without CAAM.")
    target = MotionReader(joint_map)(rig) if rig else None

    def dance_to(song: Path) -> None:
        paths = {"output": outputs.claim(song, ".bvh")[0]}
        if preview and paths["output"].suffix.lower() not in PREVIEW_FORMATS:
            paths["preview"] = outputs.beside(paths["output"], "preview", ".mp4")
        if explain:
            paths["attention"] = outputs.beside(paths["output"], "attention", ".png")
        sound = read_audio(song)
        with console.progress(song.name) as progress, ExitStack() as pending:
            with about(song):
                dance = model.generate(sound, name, seed=seed, fps=target.fps if target else FPS, progress=progress)
            motion = retarget(dance.motion, target) if target else dance.motion
            for partial in (pending.enter_context(atomic(path)) for path in paths.values()):
                if partial.suffix.lower() in MOTION_FORMATS:
                    write_motion(motion, partial)
                elif partial.suffix == ".png":
                    from cafedance.explain import draw_attention

                    draw_attention(dance, partial)
                else:
                    from dance_core.render.preview import write_preview

                    write_preview([motion], partial, labels=[name], sound=sound, progress=progress)
        said = f"Dance: {name} at {dance.beats.bpm:.1f} BPM for {sound.duration:.1f} s, seed {dance.seed}"
        facts = {"input": song, "culture": name, "seed": dance.seed, "bpm": round(dance.beats.bpm, 2)}
        console.print(Report("\n".join([said, *(f"Wrote: {path}" for path in paths.values())]), facts | paths))

    for_each(songs, dance_to)


def main() -> None:
    run(app)
