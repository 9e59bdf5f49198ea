"""Turns one file into shards and a record. A video is taken a minute at a time, so its length costs no memory."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from safetensors.numpy import save

from cafedance.dataset import runs
from cafedance.dataset.appearance import Appearance
from cafedance.dataset.layout import VERSION, Layout, Options, Record, Window
from cafedance.dataset.stretch import StretchReader
from cafedance.dataset.survey import kind_of
from cafedance.dataset.thumbnails import save_thumbnail
from cafedance.dataset.viewing import Viewing
from cafedance.rhythm import dancers_beats
from dance_core.atomic import atomic
from dance_core.audio.reading import read_stretches
from dance_core.audio.sound import Sound
from dance_core.errors import DanceError
from dance_core.files import MotionReader
from dance_core.learning.devices import pick_device
from dance_core.memory import release_memory
from dance_core.motion.retarget import to_body
from dance_core.pose.poses import RATE
from dance_core.pose.tracker import PoseTracker
from dance_core.progress import Progress, unreported
from dance_core.suffixes import MOTION_SOURCES, VIDEO_SOURCES
from dance_core.video.clip import Clip
from dance_core.video.frames import Frame, read_frames

_LONGEST_STRETCH, _THUMBNAILS = 60, 3  # the first is in seconds


class Extractor:
    """Loads each model when it is first needed."""

    def __init__(self, layout: Layout, options: Options, device: str) -> None:
        self._layout, self._options, self._device = layout, options, device

    @cached_property
    def appearance(self) -> Appearance | None:
        return Appearance(self._options.vit, pick_device(self._device)) if self._options.vit else None

    @cached_property
    def _video_models(self) -> tuple[PoseTracker, StretchReader]:
        return PoseTracker(self._device, self._options.max_dancers), StretchReader(self.appearance, self._device)

    def __call__(self, path: Path, digest: str, progress: Progress = unreported) -> None:
        record = Record(options=self._options, kind=kind_of(path))
        appearance = None if record.kind == "motion" else self.appearance  # its absence is no fault of the file's
        try:
            if record.kind == "video":
                self._video(Clip.open(path), digest, record, progress)
            elif record.kind == "photo":
                self._photo(path, digest, record, appearance)
            else:
                self._motion(path, digest, record)
        except DanceError as error:
            record = Record(options=self._options, kind=record.kind, fault=str(error).removeprefix(f"{path}: "))
            record.is_broken = path.suffix.lower() in (*VIDEO_SOURCES, *MOTION_SOURCES) or record.kind == "photo"
            if not record.is_broken and record.fault.startswith("not a video"):
                record.fault = "not a video."
        self._layout.save_record(digest, record)

    def _video(self, clip: Clip, digest: str, record: Record, progress: Progress) -> None:
        (tracker, reader), count = self._video_models, max(int(np.ceil(clip.duration / _LONGEST_STRETCH)), 1)
        length, record.seconds, record.shots = max(clip.duration, 1e-3) / count, clip.duration, 1
        sounds, shown = enumerate(_sounds(clip, length)), np.linspace(0, count - 1, _THUMBNAILS).round().tolist()
        stretches = groupby(read_frames(clip, max_rate=RATE), lambda f: int(np.clip(f.time // length, 0, count - 1)))
        for number, frames in stretches:
            viewing, sound = Viewing(number * length), next((sound for index, sound in sounds if index == number), None)

            def told(_: str, share: float, number: int = number) -> None:
                progress("following the dancers", (number + share) / count)

            if poses := tracker.follow(viewing.watch(frames), length, told):
                stretch = reader(poses, viewing, sound, shard := f"shards/{digest}-{number}.safetensors", record.shots)
                self._save(shard, stretch.arrays)
                record.windows += stretch.windows
                record.glimpses, record.shots = record.glimpses + stretch.glimpses, record.shots + len(poses.cuts)
            release_memory()
            for part in range(shown.count(number)):
                record.thumbnails.append(f"thumbnails/{digest}-{len(record.thumbnails)}.jpg")
                still = viewing.stills[int((part + 0.5) / shown.count(number) * len(viewing.stills))]
                save_thumbnail(still, poses, self._options.show_faces, self._layout.folder / record.thumbnails[-1])
        if not record.windows:
            record.fault = "nobody is in view for 2 s together." if record.glimpses else "nobody was found in it."

    def _photo(self, path: Path, digest: str, record: Record, appearance: Appearance | None) -> None:
        if appearance is None:
            record.fault = "a photo is labelled by its appearance, which --vit none leaves out."
            return
        try:
            with Image.open(path, formats=("JPEG", "PNG", "WEBP")) as opened:
                image = ImageOps.exif_transpose(opened).convert("RGB")
        except (OSError, ValueError, Image.DecompressionBombError) as error:
            raise DanceError("not a picture, or one that is cut off or far too large.") from error
        shard, record.thumbnails = f"shards/{digest}-0.safetensors", [f"thumbnails/{digest}-0.jpg"]
        self._save(shard, {"0": {"appearance": appearance([image, ImageOps.mirror(image)])[None]}})
        still = Frame(0, np.asarray(image), 1)
        save_thumbnail(still, None, self._options.show_faces, self._layout.folder / record.thumbnails[0])
        record.windows = [Window(shard=shard, run="0", fault="a photo has no motion, and only teaches the labels")]

    def _motion(self, path: Path, digest: str, record: Record) -> None:
        body, shard = to_body(MotionReader(device=self._device)(path)).resampled(RATE), f"shards/{digest}-0.safetensors"
        if len(body) < runs.SHORTEST:
            record.fault = f"{body.duration:.1f} s is too short to learn from."
            return
        beats, record.seconds, record.shots = dancers_beats(body), body.duration, 1
        self._save(shard, {"0": runs.motion_arrays(body, beats, 0)})
        record.windows = list(runs.windows_of(body, None, beats, 0, shard, "0"))

    def _save(self, shard: str, by_run: dict[str, runs.Arrays]) -> None:
        arrays = {
            f"{run}/{name}": np.ascontiguousarray(x) for run, named in by_run.items() for name, x in named.items()
        }
        with atomic(self._layout.folder / shard) as partial:
            partial.write_bytes(save(arrays, {"format_version": str(VERSION)}))


@lru_cache(1)
def shared_extractor(layout: Layout, options: Options, device: str) -> Extractor:
    """One for each process, so that a worker loads the models once."""
    return Extractor(layout, options, device)


def _sounds(clip: Clip, seconds: float) -> Iterator[Sound]:
    """A sound track that cannot be read leaves a silent video."""
    try:
        yield from read_stretches(clip.path, seconds) if clip.has_sound else ()
    except DanceError:
        return
