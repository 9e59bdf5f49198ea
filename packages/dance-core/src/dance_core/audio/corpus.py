"""A folder of music with constant tempos, described by its `tracks.csv`."""

import csv
import zlib
from dataclasses import dataclass
from pathlib import Path

from dance_core.audio.reading import read_audio
from dance_core.audio.sound import Sound
from dance_core.errors import require_file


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

    def read(self, rate: int | None = None) -> Sound:
        return read_audio(self.path, rate)

    @property
    def is_mix(self) -> bool:
        return self.kind == "mix"

    @property
    def is_set_aside(self) -> bool:
        """About one mix in five, which the beat network does not train on."""
        return self.is_mix and zlib.crc32(self.path.name.encode()) % 5 == 0


def tracks(folder: Path) -> list[Track]:
    require_file(listing := folder / "tracks.csv")
    with listing.open(encoding="utf-8-sig", newline="") as file:
        return [
            Track(
                folder / row["file"],
                row["kind"],
                float(row["bpm"]),
                float(row["first_downbeat_s"]),
                *(row[column] for column in ("title", "author", "licence", "source")),
            )
            for row in csv.DictReader(file)
        ]
