"""A video's frames as a player shows them: upright, in square pixels, at their real times."""

import math
import os
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any, NamedTuple

import av
import numpy as np
from av.video.reformatter import VideoReformatter

from dance_core.errors import DanceError
from dance_core.media import decoding, open_media
from dance_core.video.clip import Clip

_READ_AHEAD = 8
_DECODING_THREADS = min(max((os.cpu_count() or 1) // 2, 1), 16)  # more would only take turns with the networks
_INDEXED = ("mov", "matroska")  # in other containers, a seek can land late


class Frame(NamedTuple):
    time: float
    image: np.ndarray  # (height, width, 3), RGB in uint8
    scale: float  # the video's pixels in one of the image's


def read_frames(
    clip: Clip, *, max_rate: float = math.inf, max_side: int = 1920, start: float = -math.inf
) -> Iterator[Frame]:
    """Decode in a thread, a few frames ahead. Times rise strictly.

    Of a video faster than `max_rate`, only about that many frames a second are given.
    """
    with closing(_decode(clip, max_rate, max_side, start)) as frames, ThreadPoolExecutor(1) as thread:
        pending = deque(thread.submit(next, frames, None) for _ in range(_READ_AHEAD))
        while (frame := pending.popleft().result()) is not None:
            pending.append(thread.submit(next, frames, None))
            yield frame


def _decode(clip: Clip, max_rate: float, max_side: int, start: float) -> Generator[Frame, None, None]:
    with open_media(clip.path, "a video") as container, decoding(clip.path):
        stream = next(video for video in container.streams.video if video.index == clip.stream)
        stream.thread_type, stream.thread_count = "AUTO", _DECODING_THREADS
        converter, size = VideoReformatter(), None
        due = last_time = -math.inf
        if start > 0 and container.format.name.startswith(_INDEXED):
            container.seek(int((start + clip.origin) / (stream.time_base or 1)), stream=stream)
        for frame in container.decode(stream):
            if frame.pts is None:
                continue
            time = float(clip.true_ticks.get(frame.pts, frame.pts) * (stream.time_base or 0)) - clip.origin
            # The slack keeps every frame of a video whose rate only jitters about `max_rate`.
            if time < start or time <= last_time or time < due - 0.2 / max_rate:
                continue
            due, last_time = max(due, time - 0.3 / max_rate) + 1 / max_rate, time
            if size is None:  # kept, since a video call's recording changes size as it goes
                width = frame.width * float(stream.sample_aspect_ratio or 1)
                scale = max(1.0, max(width, frame.height) / max_side)
                size, matrix = (round(width / scale), round(frame.height / scale)), _display_matrix(frame)
            image = _pixels(converter.reformat(frame, *size, "rgb24", threads=1))
            yield Frame(time, _upright(image, matrix), scale)
        if size is None and start <= 0:
            raise DanceError(f"{clip.path}: no frame of it can be decoded. Copy or export it again.")


def _pixels(frame: av.VideoFrame) -> np.ndarray:
    """A view, where `to_ndarray` would copy a frame whose rows are padded."""
    plane: Any = frame.planes[0]
    if plane.line_size < 0:
        return frame.to_ndarray()
    return np.ndarray((frame.height, frame.width, 3), np.uint8, plane, strides=(plane.line_size, 3, 1))


def _display_matrix(frame: av.VideoFrame) -> np.ndarray:
    """The 2 x 2 matrix that turns or mirrors a stored (x, y) for display."""
    stored: Any = frame.side_data.get("DISPLAYMATRIX")
    return np.eye(2) if stored is None else np.frombuffer(bytes(stored), np.int32).reshape(3, 3)[:2, :2]


def _upright(image: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    if abs(matrix[0, 1]) > abs(matrix[0, 0]):
        image, matrix = image.swapaxes(0, 1), matrix[::-1]
    return image[:: -1 if matrix[1, 1] < 0 else 1, :: -1 if matrix[0, 0] < 0 else 1]
