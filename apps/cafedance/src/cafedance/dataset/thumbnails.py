"""Small pictures for the report."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from dance_core.atomic import atomic
from dance_core.pose.landmarks import BONES, NOSE, SHOULDERS, torso_length
from dance_core.pose.poses import Poses
from dance_core.render.overlay import draw_poses
from dance_core.video.frames import Frame

_SIDE, _BLUR = 320, 8
_FACE = 11  # the landmarks before this are on it


def save_thumbnail(frame: Frame, poses: Poses | None, show_faces: bool, path: Path) -> None:
    image = Image.fromarray(frame.image)
    image.thumbnail((_SIDE, _SIDE))
    scale = frame.scale * frame.image.shape[1] / image.width
    people = (
        np.empty((0, 33, 2)) if poses is None else poses.points[np.abs(poses.times - frame.time) < 1e-4, :, :2] / scale
    )
    pixels = np.asarray(image if show_faces else without_faces(image, people))
    with atomic(path) as partial:
        Image.fromarray(pixels if poses is None else draw_poses(Frame(frame.time, pixels, scale), poses)).save(partial)


def without_faces(image: Image.Image, people: np.ndarray) -> Image.Image:
    """Only the dancers' bodies stay sharp, so that the faces of those who were not found are blurred too."""
    sharp = Image.new("L", image.size)
    pen, blurred = ImageDraw.Draw(sharp), image.filter(ImageFilter.GaussianBlur(_BLUR * (1 if len(people) else 2)))
    for points in people:
        for a, b in BONES:
            if min(a, b) >= _FACE:
                pen.line([*points[a], *points[b]], 255, max(round(0.5 * float(torso_length(points))), 1))
        pen.polygon(points[[11, 12, 24, 23]].ravel().tolist(), 255)
    result = Image.composite(image, blurred, sharp)
    for points in people:
        neck = np.linalg.norm(points[NOSE] - points[SHOULDERS].mean(0))
        reach = float(max(0.42 * torso_length(points), neck, 1.2 * np.ptp(points[:_FACE], axis=0).max(), 3))
        head = Image.new("L", image.size)
        ImageDraw.Draw(head).circle(points[:_FACE].mean(0).tolist(), reach, 255)
        result = Image.composite(result.filter(ImageFilter.GaussianBlur(max(reach / 2, _BLUR))), result, head)
    return result
