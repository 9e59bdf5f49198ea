"""The `d2m-generate` command."""

import secrets
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

import dyna2music
from dance_core.atomic import atomic
from dance_core.cli import options
from dance_core.cli.console import Console
from dance_core.cli.outputs import Outputs
from dance_core.cli.running import for_each, new_app, run
from dance_core.errors import DanceError, about
from dance_core.names import choose
from dance_core.suffixes import AUDIO_FORMATS, MARKER_FORMATS, MOTION_SOURCES, VIDEO_FORMATS
from dyna2music.settings import Sampling
from dyna2music.styles import STYLES, require_playable

SAMPLE = Path(__file__).parents[1] / "sample.mp4"
app = new_app()


@app.command()
def generate(
    dances: Annotated[
        list[Path] | None, typer.Argument(metavar="[INPUT]...", help="Video, BVH, .pkl or .npz. Default: a sample.")
    ] = None,
    output: options.Output = None,
    format: options.Format = None,
    style: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{', '.join(STYLES)}. Default: one that suits the tempo.")
    ] = None,
    bpm: Annotated[
        float | None, typer.Option("--bpm", metavar="BPM", help="The tempo. The beat's phase still follows the dancer.")
    ] = None,
    beats: Annotated[Path | None, typer.Option(metavar="FILE", help="The beats, as times in seconds.")] = None,
    variations: Annotated[int, typer.Option(min=1, max=100, metavar="N", help="Write N pieces for each input.")] = 1,
    markers: Annotated[
        str | None, typer.Option(metavar="EXT|FILE", help=f"Also write the beats: {', '.join(MARKER_FORMATS)}.")
    ] = None,
    report: Annotated[bool, typer.Option("--report", help="Also draw energy, beats and music, as a PNG.")] = False,
    guidance: Annotated[
        float, typer.Option(min=0, max=5, metavar="X", help="Lean harder on the motion.")
    ] = Sampling.guidance,
    dancer: options.Dancer = None,
    joint_map: options.JointMap = None,
    seed: options.Seed = None,
    device: options.Device = "auto",
    checkpoint: options.Checkpoint = None,
    force: options.Force = False,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Give a dance new music, on the dancer's beat and following their energy.

    Writes the same picture with the new sound (.mp4, .m4v, .mov, .webm, .mkv), or the music alone (.wav, .flac, .mp3).
    A motion file gets a preview (.mp4, .html).
    """
    console, inputs, read = Console(as_json, quiet), dances or [SAMPLE], [beats, joint_map]
    suffixes = [*VIDEO_FORMATS, *AUDIO_FORMATS, ".html"]
    outputs = Outputs(inputs, output, format, force, suffixes=suffixes, tag="music", others=read)
    is_kind = markers is not None and Path(markers).suffix == "" and not markers.endswith("/")
    place, kind = (None, markers) if is_kind else (markers, None)
    marks = Outputs(inputs, place, kind, force, suffixes=MARKER_FORMATS, tag="beats", others=read)
    if bpm is not None:
        require_playable(bpm)
        if beats:
            raise DanceError("--beats already gives the tempo. Drop it, or --bpm.")
    given = None
    if beats:
        from dance_core.formats.beats import read_beats

        given = read_beats(beats)
        with about(beats):
            require_playable(round(given.bpm))
    model = cache(lambda: dyna2music.Dyna2Music(checkpoint, device, Sampling(guidance=guidance)))
    if checkpoint is not None or device != "auto":
        model()  # a mistake in these is reported once, not for each input
    if style is not None:
        style = choose("style", style, STYLES if checkpoint is None else model().styles)
    if not dances:
        console.note("No video was given, so this is the bundled sample: an AIST++ dance (CC BY 4.0).")
    from dance_core.formats.beats import write_markers
    from dance_core.video.clip import Clip
    from dyna2music.dancer import DancerReader
    from dyna2music.soundtrack import default_suffix, require_format
    from dyna2music.summary import summarise

    reader = DancerReader(device, dancer, joint_map)

    def score(source: Path) -> None:
        name = source if dances else Path(SAMPLE.name)
        opened = reader(source) if source.suffix.lower() in MOTION_SOURCES else Clip.open(source)
        paths = outputs.claim(name, default_suffix(opened), variations)
        require_format(opened, source, paths[0])
        pictures = [outputs.beside(path, "report", ".png") if report else None for path in paths]
        marked = markers and (
            outputs.beside(paths[0], "beats", marks.suffix or "") if is_kind else marks.claim(name, ".csv")[0]
        )
        first_seed, reports = secrets.randbelow(10**6) if seed is None else seed, []
        # The results take their names together, so a failure leaves none of them.
        with console.progress(source.name) as progress, ExitStack() as pending:
            seen = reader(opened, progress) if isinstance(opened, Clip) else opened
            found = given.reaching(seen.duration) if given else model().find_beats(seen, bpm=bpm)
            if marked:
                write_markers(found, seen.duration, pending.enter_context(atomic(marked)))
            for number, (path, picture) in enumerate(zip(paths, pictures, strict=True)):
                track = model().compose(found, seen, style=style, seed=first_seed + number, progress=progress)
                track.save(pending.enter_context(atomic(path)), progress)
                if picture:
                    from dyna2music.timeline import draw_timeline

                    draw_timeline(seen, track, pending.enter_context(atomic(picture)))
                extras = {"report": picture, "markers": marked if number == 0 else None}
                reports.append(summarise(source, path, track, {key: file for key, file in extras.items() if file}))
        for summary in reports:
            console.print(summary)

    for_each(inputs, score)


def main() -> None:
    run(app)
