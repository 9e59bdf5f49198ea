"""Dances by style, from AIST++ and from folders with one subfolder for each style."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from cyclestardance.blend import style_named
from cyclestardance.features import FPS
from dance_core import aist
from dance_core.audio.beats import BeatTracker
from dance_core.audio.features import PEAKS, music_features
from dance_core.audio.reading import read_audio
from dance_core.errors import about
from dance_core.files import MotionReader
from dance_core.motion.motion import Motion
from dance_core.motion.retarget import to_body
from dance_core.names import Spellings
from dance_core.progress import Progress, unreported
from dance_core.styled_files import require_learnable, song_beside, styled_files


@dataclass(frozen=True)
class Take:
    style: str
    body: Motion  # at 30 fps
    music: np.ndarray | None = None  # its 35 features, from the first frame on


class Library:
    """`wanted` picks styles, as in "locking,house". A folder's files are all for training; only AIST++ has splits."""

    def __init__(self, folders: Sequence[Path], wanted: str | None = None, joint_map: Path | None = None) -> None:
        self._aistpp = [folder for folder in folders if aist.is_aistpp(folder)]
        self._files = [entry for folder in folders if folder not in self._aistpp for entry in styled_files(folder)]
        self._reader = MotionReader(joint_map)
        names = [*aist.STYLES.values()] * bool(self._aistpp) + [style for style, _ in self._files]
        self._spelling = Spellings()
        self.styles = list(dict.fromkeys(map(self._spelling, names)))
        if wanted is not None:
            self.styles = list(dict.fromkeys(style_named(name, self.styles) for name in wanted.split(",")))

    def takes(self, split: aist.Split, progress: Progress = unreported) -> list[Take]:
        readers = [read for style, read in self._readers(split) if style in self.styles]
        takes: list[Take] = []
        for read in readers:
            progress("reading", len(takes) / len(readers))
            takes.append(read())
        return takes

    def _readers(self, split: aist.Split) -> Iterator[tuple[str, Callable[[], Take]]]:
        for folder in self._aistpp:
            music = {name: _at_half_rate(x) for name, x in aist.music_features(folder).items()}
            for dance in aist.dances(folder, split):
                yield dance.style, partial(_aistpp_take, dance, music.get(dance.music))
        for name, path in self._files if split == "train" else []:
            style = self._spelling(name)
            yield style, partial(self._folder_take, style, path)

    def _folder_take(self, style: str, path: Path) -> Take:
        body = to_body(self._reader(path)).resampled(FPS)[:]
        require_learnable(path, body.duration)
        if song := song_beside(path):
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
