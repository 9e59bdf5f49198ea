"""`dance beats`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from dance_core.atomic import atomic
from dance_core.cli import options
from dance_core.cli.console import Console, Report
from dance_core.cli.outputs import Outputs
from dance_core.cli.running import for_each
from dance_core.errors import about


def beats(
    inputs: Annotated[list[Path], typer.Argument(metavar="MUSIC...", help="An audio file, or a video with sound.")],
    output: options.Output = None,
    format: options.Format = None,
    checkpoint: options.Checkpoint = None,
    force: options.Force = False,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Find the tempo and the beats of music.

    Writes one time in seconds on each line (.txt), the same under a heading (.csv), or the tempo too (.json).
    """
    console = Console(as_json, quiet)
    outputs = Outputs(inputs, output, format, force, suffixes=(".txt", ".csv", ".json"), tag="beats")
    from dance_core.audio.beats import BeatTracker
    from dance_core.audio.reading import read_audio

    tracker = BeatTracker(checkpoint)

    def job(source: Path) -> None:
        [path], sound = outputs.claim(source, ".txt"), read_audio(source)
        with about(source):
            found = tracker(sound)
        times = found.within(sound.duration).round(3).tolist()
        facts, lines = {"bpm": round(found.bpm, 2), "beats": times}, "".join(f"{time:.3f}\n" for time in times)
        with atomic(path) as partial:
            partial.write_text(
                {".txt": lines, ".csv": f"seconds\n{lines}", ".json": json.dumps(facts)}[path.suffix.lower()]
            )
        text = f"Tempo: {found.bpm:.1f} BPM, {len(times)} beats\nWrote: {path}"
        console.print(Report(text, {"input": source, "output": path} | facts))

    for_each(inputs, job)
