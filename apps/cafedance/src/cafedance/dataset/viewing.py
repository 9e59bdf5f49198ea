"""What is kept of the pictures as a stretch of video plays: a few stills, and a sketch of every frame."""

from collections.abc import Iterable, Iterator

import numpy as np
from PIL import Image

from cafedance.dataset.appearance import around
from cafedance.dataset.duplicates import sketch_of
from dance_core.pose.poses import RATE, Track
from dance_core.video.frames import Frame

_STILL_EVERY, _STILL_SIDE, _CROPS = 0.8, 720, 2


class Viewing:
    def __init__(self, start: float) -> None:
        self.start, self.stills = start, list[Frame]()
        self._times, self._sketches = list[float](), list[np.ndarray]()

    def watch(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """The same frames, on a clock that begins at `start`."""
        for frame in frames:
            frame = frame._replace(time=frame.time - self.start)
            self._times.append(frame.time)
            self._sketches.append(sketch_of(frame.image))
            if not self.stills or frame.time - self.stills[-1].time >= _STILL_EVERY:
                image = Image.fromarray(frame.image)
                image.thumbnail((_STILL_SIDE, _STILL_SIDE), Image.Resampling.BILINEAR)
                self.stills.append(
                    Frame(frame.time, np.asarray(image), frame.scale * frame.image.shape[1] / image.width)
                )
            yield frame

    def sketches(self, span: slice) -> np.ndarray:
        """At 30 Hz."""
        places = np.interp(np.arange(span.start, span.stop) / RATE, self._times, np.arange(len(self._times)))
        return np.array(self._sketches)[places.round().astype(int)]

    def crops(self, track: Track, span: slice) -> list[Image.Image]:
        """The dancer in a few stills from these frames."""
        found, crops = span.start + np.flatnonzero(np.isfinite(track.points[span]).all((1, 2))), []
        for part in np.array_split(found, _CROPS):
            still = min(self.stills, key=lambda still: abs(still.time - np.median(part) / RATE))
            nearest = found[np.abs(found / RATE - still.time).argmin()]
            crops.append(around(Image.fromarray(still.image), track.points[nearest, :, :2] / still.scale))
        return crops
