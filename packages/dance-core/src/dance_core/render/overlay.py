"""A video with its dancers' skeletons and numbers drawn on it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from dance_core.audio.reading import read_audio
from dance_core.pose.landmarks import BONES, NOSE
from dance_core.pose.poses import RATE, Poses
from dance_core.progress import Progress, unreported
from dance_core.video.clip import Clip
from dance_core.video.frames import Frame, read_frames
from dance_core.video.writing import write_video

_COLOURS = ("#ff3b30", "#30e060", "#20d0ff", "#ffe020", "#ff50e0", "#ff9500", "#ffffff", "#7080ff")
_LONGEST_SIDE = 960


def draw_poses(frame: Frame, poses: Poses) -> np.ndarray:
    image = Image.fromarray(frame.image)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(max(image.size) // 32 + 8)
    for row in range(*np.searchsorted(poses.times, [frame.time - 1e-4, frame.time + 1e-4])):
        points, number = (poses.points[row, :, :2] / frame.scale).tolist(), int(poses.dancers[row])
        colour = _COLOURS[(number - 1) % len(_COLOURS)]
        for a, b in BONES:
            pen.line([*points[a], *points[b]], colour, max(image.size) // 320 + 1)
        above = points[NOSE][0], points[NOSE][1] - max(image.size) / 50
        pen.text(above, str(number), colour, font, "mb", stroke_width=2, stroke_fill="black")
    return np.asarray(image)


def write_overlay(clip: Clip, poses: Poses, path: Path, progress: Progress = unreported) -> None:
    """At 30 fps, with the clip's sound."""

    def images() -> Iterator[np.ndarray]:
        written, image = 0, None
        for frame in read_frames(clip, max_rate=RATE, max_side=_LONGEST_SIDE):
            progress("drawing", frame.time / clip.duration)
            due, following = max(round(frame.time * RATE), written), draw_poses(frame, poses)
            yield from [following if image is None else image] * (due - written)
            written, image = due, following
        if image is not None:
            yield from [image] * max(round(clip.duration * RATE) - written, 1)

    write_video(images(), RATE, path, read_audio(clip.path).lasting(clip.duration) if clip.has_sound else None)
