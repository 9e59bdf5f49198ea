"""A folder of music with constant tempos, described by its `tracks.csv`."""

import csv
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from dance_core.audio.reading import read_audio
from dance_core.audio.sound import Sound
from dance_core.errors import DanceError, require_file
from dance_core.rhythm.beats import Beats
from dance_core.suffixes import AUDIO_SOURCES


@dataclass(frozen=True)
class Track:
    path: Path
    kind: str  # "mix" or "drums"
    bpm: float
    first_downbeat: float
    title: str
    author: str
    licence: str
    source: str
    style: str

    def read(self, rate: int | None = None) -> Sound:
        return read_audio(self.path, rate)

    def beats(self, duration: float) -> Beats:
        steady = Beats.steady(self.bpm, self.first_downbeat, duration)
        return replace(steady, downbeat=round(float(steady.place(np.array(self.first_downbeat)))) % 4)

    @property
    def is_mix(self) -> bool:
        return self.kind == "mix"

    @property
    def is_set_aside(self) -> bool:
        """About one mix in five, which the beat network does not train on."""
        return self.is_mix and zlib.crc32(self.path.name.encode()) % 5 == 0


def songs(folder: Path) -> list[tuple[Path, Track | None]]:
    """The mixes that a folder's `tracks.csv` lists, or else all its audio files."""
    if (folder / "tracks.csv").is_file():
        return [(track.path, track) for track in tracks(folder) if track.is_mix]
    if found := [path for path in sorted(folder.rglob("[!.]*")) if path.suffix.lower() in AUDIO_SOURCES]:
        return [(path, None) for path in found]
    raise DanceError(f"{folder}: this is not a folder with music in it.")


def tracks(folder: Path) -> list[Track]:
    require_file(listing := folder / "tracks.csv")
    with listing.open(encoding="utf-8-sig", newline="") as file:
        return [
            Track(
                folder / row["file"],
                row["kind"],
                float(row["bpm"]),
                float(row["first_downbeat_s"]),
                **{column: row.get(column, "") for column in ("title", "author", "licence", "source", "style")},
            )
            for row in csv.DictReader(file)
        ]
