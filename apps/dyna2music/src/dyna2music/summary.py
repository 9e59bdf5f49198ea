"""What `d2m-generate` says about a result."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from dance_core.cli.console import Report
from dance_core.rhythm.beats import Beats
from dyna2music.soundtrack import Soundtrack

_SURE, _FAIRLY_SURE = 0.85, 0.6


def _tempo(beats: Beats) -> str:
    if beats.confidence is None:
        return f"{beats.bpm:.1f} BPM, as given"
    verdict = "sure" if beats.confidence >= _SURE else "fairly sure" if beats.confidence >= _FAIRLY_SURE else "unsure"
    advice = "" if beats.confidence >= _SURE else f"; if it feels wrong, try --bpm {beats.rival_bpm:.1f}"
    return f"{beats.bpm:.1f} BPM, {verdict} ({min(beats.confidence, 0.99):.0%}){advice}"


def summarise(source: Path, path: Path, soundtrack: Soundtrack, extras: Mapping[str, Path] | None = None) -> Report:
    """`extras` are the other files that were written, by kind."""
    extras = dict(extras or {})
    owed = "\n".join(f"{path}: credit owed: {credit}" for credit in soundtrack.credits)
    return Report(
        _describe([path, *extras.values()], soundtrack), _facts(source, path, soundtrack) | extras, when_quiet=owed
    )


def _describe(paths: list[Path], soundtrack: Soundtrack) -> str:
    lines = [f"Tempo:  {_tempo(soundtrack.beats)}", f"Music:  {soundtrack.style}, seed {soundtrack.seed}"]
    if soundtrack.credits:
        lines += ["Credit: owed if you publish this (it is also in the file's tags):"]
        lines += [f"        {credit}" for credit in soundtrack.credits]
    elif soundtrack.replayed:
        work = soundtrack.replayed[0].work
        lines += [f'Credit: none owed; it is close to "{work.title}" by {work.author} ({work.licence})']
    else:
        lines += ["Credit: none owed; it is not close to any training track"]
    return "\n".join([*lines, *(f"Wrote:  {path}" for path in paths)])


def _facts(source: Path, path: Path, soundtrack: Soundtrack) -> dict[str, object]:
    beats, duration = soundtrack.beats, soundtrack.sound.duration
    return {
        "input": source,
        "output": path,
        "seconds": round(duration, 3),
        "bpm": round(beats.bpm, 2),
        "confidence": beats.confidence and round(beats.confidence, 3),
        "rival_bpm": beats.rival_bpm and round(beats.rival_bpm, 2),
        "beats": beats.within(duration).round(3).tolist(),
        "downbeats": beats.within(duration)[beats.downbeat :: 4].round(3).tolist(),
        "style": soundtrack.style,
        "seed": soundtrack.seed,
        "nearest": [asdict(m.work) | {"likeness": round(m.likeness, 3)} for m in soundtrack.matches[:1]],
        "credits": soundtrack.credits,
    }
