"""Beats in text files: a plain list, and markers for an editor."""

import json
import re
from pathlib import Path

import numpy as np

from dance_core.atomic import atomic
from dance_core.errors import DanceError
from dance_core.limits import require_duration
from dance_core.names import letters
from dance_core.rhythm.beats import Beats
from dance_core.text import read_text

_EDL_FPS, _EDL_START_HOURS = 30, 1
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


def write_markers(beats: Beats, duration: float, path: Path) -> None:
    """Each beat's time, bar and count: as .csv, .json, Audacity's labels (.txt) or Resolve's markers (.edl)."""
    times = beats.within(duration)
    marks = [
        (round(t, 3), n // 4 + 1, n % 4 + 1)
        for t, n in zip(times.tolist(), np.rint(beats.bar_place(times)).astype(int).tolist(), strict=True)
    ]
    match path.suffix.lower():
        case ".csv":
            text = "seconds,bar,beat\n" + "".join(f"{time:.3f},{bar},{count}\n" for time, bar, count in marks)
        case ".txt":
            text = "".join(f"{time:.3f}\t{time:.3f}\t{bar}.{count}\n" for time, bar, count in marks)
        case ".json":
            downbeats = [time for time, _, count in marks if count == 1]
            text = json.dumps(
                {"bpm": round(beats.bpm, 2), "beats": [mark[0] for mark in marks], "downbeats": downbeats}
            )
        case _:
            text = "TITLE: Beats\nFCM: NON-DROP FRAME\n\n" + "".join(_edl_event(n, *m) for n, m in enumerate(marks, 1))
    with atomic(path) as partial:
        partial.write_text(text)


def _edl_event(number: int, time: float, bar: int, count: int) -> str:
    def timecode(frame: int) -> str:
        seconds = frame // _EDL_FPS
        return (
            f"{_EDL_START_HOURS + seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}:{frame % _EDL_FPS:02}"
        )

    span = " ".join(timecode(round(time * _EDL_FPS) + frame) for frame in (0, 1))
    colour = "Red" if count == 1 else "Blue"
    return f"{number:03}  001      V     C        {span} {span}\n |C:ResolveColor{colour} |M:{bar}.{count} |D:1\n\n"


def read_beats(path: Path) -> Beats:
    """Times in seconds, one at the start of each line, or in JSON as a list or under "beats".

    A last column that counts from 1 to 4, alone or as bar.count, says where the bars start.
    """
    text = read_text(path).strip()
    is_json = path.suffix.lower() == ".json" or text.startswith(("[", "{"))
    times, counts = _from_json(path, text) if is_json else _from_lines(path, text)
    if len(times) < 2:
        raise DanceError(f"{path}: it has fewer than two beats. Give one time in seconds on each line.")
    if not (np.diff(times) > 0).all():
        late = int(np.flatnonzero(~(np.diff(times) > 0))[0])
        raise DanceError(f"{path}: {times[late + 1]:g} comes after {times[late]:g}. The times must rise.")
    require_duration(path, float(np.abs(times).max()))
    before = np.arange(times[0], -(gap := times[1] - times[0]), -max(gap, 0.05))[:0:-1]
    beats = Beats(np.concatenate([before, times]))
    return Beats(beats.times, downbeat=round(float(beats.place(times[counts.index(1)]))) % 4 if 1 in counts else 0)


def _from_json(path: Path, text: str) -> tuple[np.ndarray, list[int]]:
    try:
        content = json.loads(text)
        content = content if isinstance(content, dict) else {"beats": content}
        times = np.array([float(time) for time in content["beats"]])
        return times, np.isin(times, [float(time) for time in content.get("downbeats", [])]).astype(int).tolist()
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise DanceError(f'{path}: its JSON must be a list of seconds, or have one under "beats".') from error


def _from_lines(path: Path, text: str) -> tuple[np.ndarray, list[int]]:
    lines = [(n, line.replace('"', "").strip()) for n, line in enumerate(text.splitlines(), 1)]
    lines = [(n, line) for n, line in lines if line.strip(",; \t") and not line.startswith(("#", "\\", "sep="))]
    head = ""
    while lines and not re.match(r"[-+.\d]", lines[0][1]):  # titles, and then the heading
        head = lines.pop(0)[1]
    names = [letters(name) for name in re.split(r"[,;\t]", head)]
    column = next((names.index(name) for name in ("seconds", "time", "times") if name in names), 0)
    # Where no line has a decimal point, and commas do not part the heading, they are decimal commas.
    has_decimal_commas = "," not in head and not any(re.search(r"^[-+]?\d*\.|\.\d+,|,\d+\.", line) for _, line in lines)
    rows = [
        (n, re.split(r"\s*[,;]\s*|\s+", line.replace(",", ".") if has_decimal_commas else line)) for n, line in lines
    ]
    if len(rows) == 1 and len(names) == 1:  # a list on one line
        rows = [(rows[0][0], [cell]) for cell in rows[0][1] if cell]
    times, counts = [], []
    for number, cells in rows:
        cells += [""] * (len(names) - len(cells))
        if not re.fullmatch(_NUMBER, cells[column]):
            raise DanceError(f"{path}, line {number}: {cells[column][:40]!r} is not a time in seconds, such as 1.25.")
        times.append(float(cells[column]))
        place = names.index("beat") if "beat" in names else len(cells) - 1
        count = re.fullmatch(r"(?:-?\d+\.)?([1-4])", cells[place]) if place != column else None
        counts.append(int(count[1]) if count else 0)
    return np.array(times), counts if all(counts) else []
