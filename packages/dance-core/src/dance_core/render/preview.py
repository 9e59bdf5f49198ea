"""One or more motions side by side, as an MP4 or as a page."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from scipy.ndimage import gaussian_filter1d

from dance_core.audio.sound import Sound
from dance_core.errors import DanceError
from dance_core.motion.motion import Motion
from dance_core.progress import Progress, unreported
from dance_core.render.figure import SHIRTS, figure
from dance_core.render.stage import Stage
from dance_core.render.viewer import write_viewer
from dance_core.suffixes import PREVIEW_FORMATS
from dance_core.video.writing import write_video

FPS = 30
_PANEL = (540, 540)
_CAMERA_LAG = 1.0  # seconds


def draw(motion: Motion, label: str = "", number: int = 0, size: tuple[int, int] = _PANEL) -> Iterator[np.ndarray]:
    """One image for each frame, from a camera that follows the dancer. `number` picks the shirt."""
    body, stage = figure(motion, SHIRTS[number % len(SHIRTS)]), Stage(*size)
    path = gaussian_filter1d(body.ends[:, 0, 0], _CAMERA_LAG * motion.fps, axis=0, mode="nearest")
    path[:, 1] = 0
    caption = Image.new("L", (size[0], 36), 255)
    ImageDraw.Draw(caption).text(
        (12, 8), " ".join(label.encode(errors="replace").decode().split()), fill=60, font_size=18
    )
    ink = np.asarray(caption)[..., None] / 255
    for ends, focus in zip(body.grounded, path, strict=True):
        image = stage.draw(ends, body.radii, body.colours, focus)
        image[: len(ink)] = image[: len(ink)] * ink
        yield image


def write_preview(
    motions: Sequence[Motion],
    path: Path | str,
    *,
    labels: Sequence[str] = (),
    sound: Sound | None = None,
    tags: Mapping[str, str] | None = None,
    progress: Progress = unreported,
) -> None:
    """Write .mp4 or .html. It lasts as long as the longest motion: the others hold still, and the sound is cut."""
    path, frames = Path(path), max(round(max(motion.duration for motion in motions) * FPS), 1)
    if path.suffix.lower() not in PREVIEW_FORMATS:
        raise DanceError(f"{path}: a preview is written as {', '.join(PREVIEW_FORMATS)}.")
    motions, labels = [motion.resampled(FPS, frames) for motion in motions], labels or [""] * len(motions)
    sound = sound and sound.lasting(frames / FPS)
    if path.suffix.lower() == ".html":
        write_viewer(motions, path, labels, sound)
        return
    panels = [draw(motion, labels[number], number) for number, motion in enumerate(motions)]

    def images() -> Iterator[np.ndarray]:
        for frame, row in enumerate(zip(*panels, strict=True)):
            progress("drawing", frame / frames)
            yield np.concatenate(row, 1)

    write_video(images(), FPS, path, sound, tags)
