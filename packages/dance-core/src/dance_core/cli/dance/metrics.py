"""`dance metrics`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated

import typer

from dance_core.cli import options
from dance_core.cli.console import Console, Report
from dance_core.cli.running import for_each
from dance_core.errors import DanceError, about
from dance_core.suffixes import AUDIO_SOURCES, MOTION_SOURCES


def _expanded(paths: list[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        elif found := sorted(p for p in path.rglob("[!.]*") if p.suffix.lower() in MOTION_SOURCES):
            yield from found
        else:
            raise DanceError(f"{path}: there is no {', '.join(MOTION_SOURCES)} file in this folder.")


def _report(subject: Path | str, scores: Mapping[str, float | str]) -> Report:
    lines = (f"  {name:<18}{value if isinstance(value, str) else f'{value:.3f}'}" for name, value in scores.items())
    return Report(text := "\n".join([str(subject), *lines]), {"input": subject, **scores}, when_quiet=text)


def metrics(
    inputs: Annotated[
        list[Path], typer.Argument(metavar="INPUT...", help="Motions, folders of them, videos or audio.")
    ],
    music: Annotated[Path | None, typer.Option(metavar="FILE", help="The music that the inputs should fit.")] = None,
    source: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The motion that they were restyled from.")
    ] = None,
    reference: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="Real motions, or a folder of them. May be repeated.")
    ] = None,
    joint_map: options.JointMap = None,
    dancer: options.Dancer = None,
    device: options.Device = "auto",
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Measure motion, or generated music.

    A motion gets its style, foot slide and PFC; with --music, its fit to the beat; and with --source, the content that
    it kept. With --reference, the whole set gets FMD and FPD, and FID and diversity if both sets have two or more.
    Audio is compared with --music: on-beat, BCS, BHS and F1.
    """
    from dance_core.audio.reading import read_audio
    from dance_core.files import MotionReader
    from dance_core.metrics.scorecard import Scorecard, require_length, set_scores
    from dance_core.motion.motion import Motion
    from dance_core.motion.retarget import to_body

    console, reader = Console(as_json, quiet), MotionReader(joint_map, dancer, device)

    def read(path: Path) -> Motion:
        with console.progress(path.name) as progress:
            motion = reader(path, progress)
        with about(path):
            require_length(motion)
        return to_body(motion)

    card, real, measured = (
        Scorecard(read(source) if source else None),
        [read(path) for path in _expanded(reference or [])],
        [],
    )
    if music:
        sound = read_audio(music)
        with about(music):
            card.hear(sound)

    def job(path: Path) -> None:
        if path.suffix.lower() in AUDIO_SOURCES:
            sound = read_audio(path)
            with about(path):
                console.print(_report(path, card.of_music(sound)))
        else:
            motion = read(path)
            console.print(_report(path, card.of_motion(motion)))
            measured.extend([motion[:]] if real else [])

    try:
        for_each(list(_expanded(inputs)), job)
    finally:
        if whole := (set_scores(measured, real) if measured else {}) | card.of_all_music():
            console.print(_report("all", whole))
