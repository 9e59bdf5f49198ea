"""Encodes pictures as an MP4 that plays anywhere."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import av
import numpy as np

from dance_core.audio.sound import Sound
from dance_core.audio.writing import add_sound
from dance_core.media import create_media, interleave


def write_video(
    images: Iterable[np.ndarray],
    fps: int,
    path: Path,
    sound: Sound | None = None,
    tags: Mapping[str, str] | None = None,
) -> None:
    """Images are (height, width, 3) in uint8. An odd side loses a pixel."""
    with create_media(path, "mp4", tags or {}) as container:
        stream = container.add_stream("libx264", fps, {"preset": "veryfast", "crf": "23"})
        assert isinstance(stream, av.VideoStream)
        images = iter(images)
        first = next(images)
        height, width = (side // 2 * 2 for side in first.shape[:2])
        stream.width, stream.height, stream.pix_fmt = width, height, "yuv420p"

        def packets() -> Iterator[av.Packet]:
            for image in itertools.chain([first], images):
                yield from stream.encode(av.VideoFrame.from_ndarray(image[:height, :width], "rgb24"))
            yield from stream.encode(None)

        interleave(container, packets(), [] if sound is None else add_sound(container, "aac", sound))
