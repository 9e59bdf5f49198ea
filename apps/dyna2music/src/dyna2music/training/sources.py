"""What the user's folders hold: AIST++, music, and dance videos with their sound."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import torch

from dance_core import aist
from dance_core.audio.beats import BeatTracker
from dance_core.audio.corpus import tracks
from dance_core.audio.reading import read_audio
from dance_core.audio.sound import Sound
from dance_core.errors import DanceError, about
from dance_core.names import Spellings
from dance_core.progress import Progress, unreported
from dance_core.rhythm.beats import Beats
from dance_core.suffixes import AUDIO_SOURCES, VIDEO_SOURCES
from dyna2music.dancer import DancerReader
from dyna2music.model.spectrograms import SAMPLE_RATE
from dyna2music.styles import STYLES


@dataclass(frozen=True)
class Recording:
    sound: Sound
    beats: Beats
    style: str
    is_mix: bool = True  # or drums alone
    points: torch.Tensor | None = None  # its dancer's, (frames, 15, 2)


class Sources:
    """A file's style is the name of the subfolder that it is in, or else that of the folder."""

    def __init__(self, folders: Sequence[Path], device: str = "auto", progress: Progress = unreported) -> None:
        self._device, self._progress = device, progress
        self._aistpp = [folder for folder in folders if aist.is_aistpp(folder)]
        self._listed = [track for folder in folders if (folder / "tracks.csv").is_file() for track in tracks(folder)]
        plain = [folder for folder in folders if folder not in self._aistpp and not (folder / "tracks.csv").is_file()]
        self._files = [entry for folder in plain for entry in _media_files(folder)]
        paths = [dance.path for dance in self.dances("train")] + [track.path for track in self._listed]
        paths += [path for _, path in self._files]
        stamps = [[style for style, _ in self._files], [(path.name, path.stat().st_size) for path in paths]]
        self.digest = zlib.crc32(ascii(stamps).encode())  # tells these files from others

    def dances(self, split: aist.Split) -> list[aist.Dance]:
        return [dance for folder in self._aistpp for dance in aist.dances(folder, split)]

    @cached_property
    def recordings(self) -> list[Recording]:
        found: list[Recording] = []
        for recording in self._read():
            found.append(recording)
            self._progress("reading", len(found) / (len(self._listed) + len(self._files)))
        return found

    @property
    def filmed(self) -> list[Recording]:
        has_video = any(path.suffix.lower() in VIDEO_SOURCES for _, path in self._files)
        return [recording for recording in self.recordings if recording.points is not None] if has_video else []

    def _read(self) -> Iterator[Recording]:
        tracker, reader, spelling = BeatTracker(), DancerReader(self._device), Spellings(STYLES)
        for track in self._listed:
            sound = track.read(SAMPLE_RATE)
            yield Recording(sound, track.beats(sound.duration), spelling(track.style), track.is_mix)
        for style, path in self._files:
            sound = read_audio(path, SAMPLE_RATE)
            points = reader(path).points if path.suffix.lower() in VIDEO_SOURCES else None
            with about(path):
                yield Recording(sound, tracker(sound), spelling(style), points=points)


def _media_files(folder: Path) -> list[tuple[str, Path]]:
    paths = [p for p in sorted(folder.rglob("[!.]*")) if p.suffix.lower() in (*AUDIO_SOURCES, *VIDEO_SOURCES)]
    if not paths:
        raise DanceError(f"{folder}: this is neither AIST++ nor a folder with music or videos in it.")
    return [(folder.resolve().name if p.parent == folder else p.relative_to(folder).parts[0], p) for p in paths]
