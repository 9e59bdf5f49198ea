"""Dances to learn from: a built dataset, AIST++, or folders of motion files."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from torch import Tensor

from cafedance.cues import Cues
from cafedance.dataset.layout import Layout
from cafedance.rhythm import dancers_beats
from dance_core import aist
from dance_core.audio.beats import BeatTracker
from dance_core.audio.reading import read_audio
from dance_core.errors import DanceError, about
from dance_core.files import MotionReader
from dance_core.formats.aistpp import FPS
from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY
from dance_core.motion.motion import Motion
from dance_core.motion.retarget import to_body
from dance_core.pose.poses import RATE
from dance_core.progress import Progress, unreported
from dance_core.rhythm.beats import Beats
from dance_core.styled_files import require_learnable, song_beside, styled_files

_FREESTYLE_WEIGHT = 1.5  # the basic dances repeat a few choreographies


@dataclass(frozen=True)
class Take:
    culture: str
    body: Motion
    beats: Beats
    cues: Cues | None = None
    weight: float = 1.0


def read_takes(
    folders: Sequence[Path], split: aist.Split, joint_map: Path | None = None, progress: Progress = unreported
) -> Iterator[Take]:
    """A folder of motion files is all for training."""
    readers = [read for folder in folders for read in _readers(folder, split, MotionReader(joint_map))]
    for number, read in enumerate(readers):
        progress("reading", number / len(readers))
        yield read()


def _readers(folder: Path, split: aist.Split, reader: MotionReader) -> Iterator[Callable[[], Take]]:
    if aist.is_aistpp(folder):
        music = {name: Cues.of_features(values, FPS) for name, values in aist.music_features(folder).items()}
        for dance in aist.dances(folder, split):
            yield partial(_aistpp_take, dance, music.get(dance.music))
    elif Layout(folder).exists:
        from cafedance.dataset.reading import DanceDataset  # slow to import

        stretches = [] if split == "tune" else DanceDataset(folder, split).stretches()
        readers = [partial(_stored_take, *stretch) for stretch in stretches]
        if split == "train" and not readers:
            raise DanceError(f"{folder}: it has no labelled dance. Its report.html says why, and how to add labels.")
        yield from readers
    elif split == "train":
        for culture, path in styled_files(folder):
            yield partial(_file_take, culture, path, reader)


def _aistpp_take(dance: aist.Dance, cues: Cues | None) -> Take:
    body, weight = dance.read(), _FREESTYLE_WEIGHT if dance.is_freestyle else 1.0
    return Take(dance.style, body, Beats.steady(dance.bpm, dance.first_beat, body.duration), cues, weight)


def _stored_take(culture: str, arrays: Mapping[str, Tensor]) -> Take:
    body = Motion(BODY, rot.from_quaternion(arrays["rotations"].numpy()), arrays["root"].numpy(), RATE)
    cues = Cues.of_features(arrays["audio"].numpy(), RATE) if "audio" in arrays else None
    return Take(culture, body, Beats(arrays["beats"].double().numpy()), cues)


def _file_take(culture: str, path: Path, reader: MotionReader) -> Take:
    body = to_body(reader(path))
    require_learnable(path, body.duration)
    if not (song := song_beside(path)):
        return Take(culture, body, dancers_beats(body))
    sound = read_audio(song)
    with about(song):
        return Take(culture, body, BeatTracker()(sound), Cues.of_sound(sound))
