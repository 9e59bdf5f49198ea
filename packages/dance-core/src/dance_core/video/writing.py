"""Encodes pictures as an MP4 that plays anywhere."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import av
import numpy as np

from dance_core.audio.sound import Sound
from dance_core.audio.writing import add_sound
from dance_core.media import create_media, interleave


def write_video(
    images: Iterable[np.ndarray],
    size: tuple[int, int],
    fps: int,
    path: Path,
    sound: Sound | None = None,
    tags: Mapping[str, str] | None = None,
) -> None:
    """Images are (height, width, 3) in uint8, with even sides."""
    with create_media(path, "mp4", tags or {}) as container:
        stream = container.add_stream("libx264", fps, {"preset": "veryfast", "crf": "23"})
        assert isinstance(stream, av.VideoStream)
        (stream.width, stream.height), stream.pix_fmt = size, "yuv420p"

        def packets() -> Iterator[av.Packet]:
            for image in images:
                yield from stream.encode(av.VideoFrame.from_ndarray(image, "rgb24"))
            yield from stream.encode(None)

        interleave(container, packets(), [] if sound is None else add_sound(container, "aac", sound))
