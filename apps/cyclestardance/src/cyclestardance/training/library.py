"""Dances by style, from AIST++ and from folders with one subfolder for each style."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np

from cyclestardance.blend import style_named
from cyclestardance.features import FPS
from dance_core import aist
from dance_core.audio.beats import BeatTracker
from dance_core.audio.features import PEAKS, music_features
from dance_core.audio.reading import read_audio
from dance_core.errors import DanceError, about
from dance_core.files import MotionReader
from dance_core.motion.motion import Motion
from dance_core.motion.retarget import to_body
from dance_core.names import letters
from dance_core.progress import Progress, unreported
from dance_core.suffixes import AUDIO_SOURCES, MOTION_SOURCES

Split = Literal["train", "tune", "test"]
_SHORTEST_SECONDS = 1


@dataclass(frozen=True)
class Take:
    style: str
    body: Motion  # at 30 fps
    music: np.ndarray | None = None  # its 35 features, from the first frame on


class Library:
    """`wanted` picks styles, as in "locking,house". A folder's files are all for training; only AIST++ has splits."""

    def __init__(self, folders: Sequence[Path], wanted: str | None = None, joint_map: Path | None = None) -> None:
        self._aistpp = [folder for folder in folders if (folder / "splits" / "train.txt").is_file()]
        self._files = [entry for folder in folders if folder not in self._aistpp for entry in _style_files(folder)]
        self._reader = MotionReader(joint_map)
        names = [*aist.STYLES.values()] * bool(self._aistpp) + [style for style, _ in self._files]
        # "Locking" and "locking" are one style, under the name that came first.
        self._spellings = {letters(name): name for name in reversed(names)}
        self.styles = list(dict.fromkeys(self._spellings[letters(name)] for name in names))
        if wanted is not None:
            self.styles = list(dict.fromkeys(style_named(name, self.styles) for name in wanted.split(",")))

    def takes(self, split: Split, progress: Progress = unreported) -> list[Take]:
        readers = [read for style, read in self._readers(split) if style in self.styles]
        takes: list[Take] = []
        for read in readers:
            progress("reading", len(takes) / len(readers))
            takes.append(read())
        return takes

    def _readers(self, split: Split) -> Iterator[tuple[str, Callable[[], Take]]]:
        for folder in self._aistpp:
            listing = folder / "music_features.npz"
            music = {name: _at_half_rate(x) for name, x in np.load(listing).items()} if listing.exists() else {}
            for dance in aist.dances(folder, split):
                yield dance.style, partial(_aistpp_take, dance, music.get(dance.music))
        for name, path in self._files if split == "train" else []:
            style = self._spellings[letters(name)]
            yield style, partial(self._folder_take, style, path)

    def _folder_take(self, style: str, path: Path) -> Take:
        """An audio file with the same stem is the take's music."""
        body = to_body(self._reader(path)).resampled(FPS)[:]
        if body.duration < _SHORTEST_SECONDS:
            raise DanceError(f"{path}: {body.duration:.2f} s is too short to learn from. Move it out of the folder.")
        for song in filter(Path.exists, map(path.with_suffix, AUDIO_SOURCES)):
            sound = read_audio(song)
            with about(song):
                return Take(style, body, music_features(sound, BeatTracker()(sound), FPS))
        return Take(style, body)


def _aistpp_take(dance: aist.Dance, music: np.ndarray | None) -> Take:
    return Take(dance.style, dance.read()[::2].resampled(FPS), music)


def _at_half_rate(features: np.ndarray) -> np.ndarray:
    halved = features[:-1:2].copy()
    halved[:, PEAKS:] = np.maximum(halved, features[1::2])[:, PEAKS:]  # a flag may fall on either frame
    return halved


def _style_files(folder: Path) -> list[tuple[str, Path]]:
    found = [
        (style.name, path)
        for style in sorted(folder.glob("[!._]*"))
        for path in sorted(style.rglob("[!.]*"))
        if path.suffix.lower() in MOTION_SOURCES
    ]
    if not found:
        raise DanceError(
            f"{folder}: this is neither AIST++ nor a folder with a subfolder of {', '.join(MOTION_SOURCES)} files for "
            "each style."
        )
    return found
