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
from dance_core.names import choose
from dance_core.suffixes import AUDIO_FORMATS, VIDEO_FORMATS
from dyna2music.styles import STYLES, require_playable

SAMPLE = Path(__file__).parent / "sample.mp4"

app = new_app()


@app.command()
def generate(
    videos: Annotated[
        list[Path] | None, typer.Argument(metavar="[VIDEO]...", help="Default: a bundled sample.")
    ] = None,
    output: options.Output = None,
    format: options.Format = None,
    style: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{', '.join(STYLES)}. Default: one that suits the tempo.")
    ] = None,
    bpm: Annotated[
        float | None, typer.Option("--bpm", metavar="BPM", help="The tempo. The beat's phase still follows the dancer.")
    ] = None,
    variations: Annotated[int, typer.Option(min=1, max=100, metavar="N", help="Write N pieces for each video.")] = 1,
    seed: options.Seed = None,
    device: options.Device = "auto",
    checkpoint: options.Checkpoint = None,
    force: options.Force = False,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Give a dance video new music on the dancer's beat.

    Writes the same picture with the new sound (.mp4, .m4v, .mov, .webm, .mkv), or the music alone (.wav, .flac, .mp3).
    """
    console, inputs = Console(as_json, quiet), videos or [SAMPLE]
    outputs = Outputs(inputs, output, format, force, suffixes=[*VIDEO_FORMATS, *AUDIO_FORMATS], tag="music")
    if bpm is not None:
        require_playable(bpm)
    model = cache(lambda: dyna2music.Dyna2Music(checkpoint, device))
    if checkpoint is not None or device != "auto":
        model()  # a mistake in these is reported once, not for each video
    if style is not None:
        style = choose("style", style, STYLES if checkpoint is None else model().styles)
    if not videos:
        console.note("No video was given, so this is the bundled sample: an AIST++ dance (CC BY 4.0).")

    def score(source: Path) -> None:
        from dance_core.video.clip import Clip
        from dance_core.video.muxing import fitting_suffixes, require_fit

        clip = Clip.open(source)
        paths = outputs.claim(source if videos else Path(SAMPLE.name), fitting_suffixes(clip)[0], variations)
        if paths[0].suffix.lower() in VIDEO_FORMATS:
            require_fit(clip, paths[0])
        from dyna2music.summary import summarise

        first_seed, reports = secrets.randbelow(10**6) if seed is None else seed, []
        # The variations take their names together, so a failure leaves none of them.
        with console.progress(source.name) as progress, ExitStack() as pending:
            beats = model().find_beats(clip, bpm=bpm, progress=progress)
            for number, path in enumerate(paths):
                track = model().compose(beats, clip, style=style, seed=first_seed + number, progress=progress)
                track.save(pending.enter_context(atomic(path)))
                reports.append(summarise(source, path, track))
        for report in reports:
            console.print(report)

    for_each(inputs, score)


def main() -> None:
    run(app)
