"""The `d2m-evaluate` command."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

import dyna2music
from dance_core.cli import options
from dance_core.cli.console import Console, Report
from dance_core.cli.markdown import table
from dance_core.cli.running import new_app, run
from dance_core.errors import DanceError
from dyna2music.settings import ABLATIONS

app = new_app()
_SHORT, _LONG = 10, 24  # seconds
_HEADS = {
    "on_beat": "On-beat",
    "beats_alone": "Beats alone",
    "click": "120 BPM click",
    "right_tempo": "Right tempo",
    "downbeats": "Downbeats right",
    "energy": "Loudness with energy",
    "strength": "Onset strength on the beat",
    "original": "Share under 0.6",
    "similarity": "Similarity across dances",
    "f1_wrong_dance": "F1, wrong dance",
    **{name: name.upper() for name in ("bcs", "bhs", "f1", "csd", "hsd", "fad")},
}


def _table(title: str, rows: Mapping[str, Mapping[str, float]]) -> str:
    names = list(dict.fromkeys(name for row in rows.values() for name in row))
    heads = [_HEADS.get(name, name.replace("_", " ").capitalize()) for name in names]
    return table([title, *heads], ([label, *(row.get(name, "") for name in names)] for label, row in rows.items()))


@app.command()
def evaluate(
    aistpp: Annotated[Path, typer.Argument(metavar="AISTPP", help="The AIST++ folder, whose test split is used.")],
    music: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Real music that no model trained on, for the audio distance.")
    ] = None,
    count: Annotated[int, typer.Option(min=2, max=10_000, metavar="N", help="Clips for each row.")] = 36,
    ablations: Annotated[bool, typer.Option("--ablations", help="Also sample with parts switched off.")] = False,
    checkpoint: options.Checkpoint = None,
    compare: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="Another model, such as an ablation. May be repeated.")
    ] = None,
    seed: options.Seed = 0,
    device: options.Device = "auto",
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Measure the beat, the phase, the dynamics and the originality of music for unseen dances."""
    import numpy as np

    from dance_core import aist
    from dance_core.audio.corpus import songs
    from dance_core.audio.reading import read_audio
    from dance_core.audio.sound import Sound
    from dance_core.learning.devices import pick_device
    from dyna2music import embedding
    from dyna2music import evaluate as scoring
    from dyna2music.soundtrack import Soundtrack

    console, random, tests = Console(as_json, quiet), np.random.default_rng(seed), aist.dances(aistpp, "test")
    if not (freestyles := [dance for dance in tests if dance.is_freestyle]):
        raise DanceError(f"{aistpp}: its test split has no freestyle dance. Give the AIST++ folder.")
    model, features = dyna2music.Dyna2Music(checkpoint, device), aist.music_features(aistpp)
    others = {name: dyna2music.Dyna2Music(checkpoint, device, how) for name, how in ABLATIONS.items() if ablations}
    others |= {str(path): dyna2music.Dyna2Music(path, device) for path in compare or []}
    with console.progress("d2m-evaluate") as progress:

        def played(player: "dyna2music.Dyna2Music", cases: list[scoring.Trial]) -> list[Soundtrack]:
            made: list[Soundtrack] = []
            for case in cases:
                progress("composing", len(made) / len(cases))
                made.append(player.generate(case.motion(), seed=len(made)))
            return made

        def middle(path: Path) -> Sound:
            """As long as ours, since the embedding knows where in a clip it is."""
            sound = read_audio(path)
            start = round(max(sound.duration - _SHORT, 0) / 2 * sound.rate)
            return Sound(sound.samples[start : start + round(_SHORT * sound.rate)].copy(), sound.rate)

        real = [middle(path) for path, _ in songs(music)] if music else []
        ear = scoring.Ear(embedding.Embedding(pick_device(device)) if music else None, real)
        mixed = [tests[number] for number in random.permutation(len(tests))]
        short, long, any_kind = (
            list(scoring.trials(dances, features, seconds, count, random))
            for dances, seconds in ((freestyles, _SHORT), (freestyles, _LONG), (mixed, _SHORT))
        )
        for_short, for_long, for_any = (played(model, cases) for cases in (short, long, any_kind))
        groups = {f"freestyles, {_SHORT} s": (short, for_short), f"freestyles, {_LONG} s": (long, for_long)}
        groups["all test dances"] = any_kind, for_any
        half = max(count // 2, 2)
        tables = {
            "Beat": {name: scoring.beat_scores(*group, random) for name, group in groups.items()},
            "Phase error, ms": {"freestyles": scoring.phase_shift_errors(model, short[:half], for_short[:half])},
            "Onsets at 50 ms": {"all test dances": scoring.onset_scores(any_kind, for_any)},
            "BAS, by parts x bands": {"all test dances": scoring.reference_scores(for_any)},
            "Music": {"default": ear(short, for_short)}
            | {name: ear(short, played(m, short)) for name, m in others.items()},
        }
    notes = [f"FAD: {embedding.NAME}, {count} clips against {len(real)} of {music}."] if music else []
    text = "\n\n".join([*(_table(title, rows) for title, rows in tables.items()), *notes])
    console.print(Report(text, {**tables, "embedding": embedding.NAME if music else None}, when_quiet=text))


def main() -> None:
    run(app)
