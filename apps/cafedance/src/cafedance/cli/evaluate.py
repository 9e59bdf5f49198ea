"""The `cafe-evaluate` command."""

from pathlib import Path
from typing import Annotated

import typer

import cafedance
from dance_core.cli import options
from dance_core.cli.console import Console, Report
from dance_core.cli.markdown import table
from dance_core.cli.running import new_app, run
from dance_core.errors import DanceError, about

app = new_app()
_TABLES = (
    {
        "style": "Style",
        "beat_locking": "Beat locking",
        "beat_gain": "Beat gain",
        "foot_slide": "Foot slide, m/s",
        "nearest_cm": "Nearest clip, cm",
    },
    {"fid_k": "FID_k", "fid_g": "FID_g", "div_k": "Div_k", "div_g": "Div_g"},
    {"fid": "FID", "bas": "BAS", "bas_chance": "BAS by chance", "pp": "PP", "cfa": "CFA", "sc": "SC", "oqs": "OQS"},
)


@app.command()
def evaluate(
    data: Annotated[list[Path], typer.Argument(metavar="DATA...", help="Real dance, as cafe-train takes it.")],
    music: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Unseen music. Default: the beats of the test dances.")
    ] = None,
    count: Annotated[int, typer.Option(min=2, max=10_000, metavar="N", help="Dances to make with each model.")] = 100,
    checkpoint: options.Checkpoint = None,
    compare: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="Another model, such as an ablation. May be repeated.")
    ] = None,
    seed: options.Seed = 0,
    device: options.Device = "auto",
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Measure a model's dances beside real ones, and beside other models'."""
    import numpy as np

    from cafedance.evaluate import SECONDS, Cue, Evaluation, excerpt
    from cafedance.measures import overall_quality
    from cafedance.training.takes import read_takes
    from dance_core.audio.beats import BeatTracker
    from dance_core.audio.corpus import songs
    from dance_core.audio.reading import read_audio

    console, random, tracker = Console(as_json, quiet), np.random.default_rng(seed), BeatTracker()
    models = {str(path or "shipped"): cafedance.CafeDance(path, device) for path in (checkpoint, *(compare or []))}
    with console.progress("cafe-evaluate") as progress:
        test, cues = list(read_takes(data, "test", progress=progress)), list[Cue]()
        listed = songs(music) if music else []
        for number in random.permutation(len(listed))[:count]:
            progress("listening", len(cues) / count)
            (path, track), sound = listed[number], read_audio(listed[number][0])
            with about(path):
                cues.append(excerpt(sound, track and track.beats(sound.duration), tracker, random))
        if not (
            cues := cues or [Cue(min(take.body.duration, SECONDS), take.beats, take.beats, take.cues) for take in test]
        ):
            raise DanceError("The data has no test dances to take beats from. Give --music FOLDER.")
        cues = [cues[n % len(cues) if count > len(cues) else n * len(cues) // count] for n in range(count)]
        evaluation = Evaluation(list(read_takes(data, "train", progress=progress)), progress)
        test = [take for take in test if take.culture in evaluation.cultures]
        rows = {"real test dances": evaluation.scores(test)} if len(test) > 1 else {}
        rows |= {name: evaluation.scores(evaluation.dances(model, cues, progress)) for name, model in models.items()}
    qualities = overall_quality(*([row[name] for row in rows.values()] for name in ("fid", "bas", "style")))
    for row, quality in zip(rows.values(), qualities, strict=True):
        row |= {"cfa": row["style"], "oqs": float(quality)}
    tables = [
        table(
            ["Dances", *heads.values()], ([name, *(f"{row[key]:.3f}" for key in heads)] for name, row in rows.items())
        )
        for heads in _TABLES
    ]
    chance = 1 / len(evaluation.cultures)
    text = "\n\n".join([*tables, f"Style and CFA are {chance:.2f} by chance; beat locking and beat gain are 0."])
    console.print(Report(text, {"scores": rows, "style_chance": chance}, when_quiet=text))


def main() -> None:
    run(app)
