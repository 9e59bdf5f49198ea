"""Silent copies of videos, as other cameras and editors would have saved them."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from PIL import Image

from dance_core.video.clip import Clip
from dance_core.video.frames import read_frames

Shots = Iterable[tuple[float, np.ndarray]]
_TICK = Fraction(1, 30_000)
_OPTIONS = {
    "libx264": {"preset": "veryfast", "crf": "18"},
    "libx265": {"preset": "ultrafast", "crf": "18", "x265-params": "log-level=none"},
    "libvpx": {"deadline": "realtime", "b": "2M"},
    "libvpx-vp9": {"deadline": "realtime", "cpu-used": "8", "b": "2M"},
}


def shots(path: Path, start: float = 0, end: float = np.inf, size: tuple[int, int] | None = None) -> Shots:
    """Each frame's time and image, from `start` to `end` seconds."""
    for frame in read_frames(Clip.open(path)):
        if frame.time >= end:
            return
        if frame.time >= start:
            yield frame.time, frame.image if size is None else np.asarray(Image.fromarray(frame.image).resize(size))


def unevenly(frames: Shots, seed: int = 0) -> Iterator[tuple[float, np.ndarray]]:
    """At a variable rate, as a phone films in poor light: a third of the frames go from every other second."""
    random = np.random.default_rng(seed)
    return ((time, image) for time, image in frames if int(time) % 2 == 0 or random.random() > 1 / 3)


def save(
    frames: Shots,
    path: Path,
    *,
    codec: str = "libx264",
    pixels: str = "yuv420p",
    rotation: int = 0,
    mirrored: bool = False,
    shift: float = 0,
    options: Mapping[str, str] | None = None,
    tags: Mapping[str, str] | None = None,
) -> Path:
    """With `rotation` or `mirrored`, the pixels are stored turned, under a tag that turns them back."""
    tick = Fraction(1, 30) if path.suffix == ".avi" else _TICK
    with av.open(str(path), "w", container_options=dict(options or {})) as container:
        container.metadata.update(tags or {})
        stream = container.add_stream(codec, 30, _OPTIONS.get(codec))
        assert isinstance(stream, av.VideoStream)
        stream.pix_fmt, stream.codec_context.time_base = pixels, tick
        if rotation or mirrored:
            stream.set_display_rotation(rotation, hflip=mirrored)
        for time, image in frames:
            stored = np.rot90(image[:, ::-1] if mirrored else image, -rotation // 90)
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(stored), "rgb24")
            if not stream.codec_context.is_open:
                stream.width, stream.height = frame.width, frame.height
            frame.pts, frame.time_base = round((time + shift) / tick), tick
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path
