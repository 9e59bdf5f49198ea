"""Clips of joints with their beat: simulated from AIST++, and cut from the user's own videos."""

import numpy as np
import torch
from torch import Tensor

from dance_core import aist
from dance_core.errors import DanceError
from dance_core.learning.randomness import chance
from dance_core.learning.reel import Reel
from dance_core.pose.poses import RATE
from dance_core.pose.simulation import mirror
from dyna2music.model.pulse import WINDOW
from dyna2music.training.camera import film
from dyna2music.training.filming import Filming
from dyna2music.training.sources import Recording, Sources

_SHORT_SHARE, _VIDEO_SHARE, _FASTEST = 0.25, 0.3, 1.2


class Footage:
    """With 3 axes it is AIST++ alone, and not filmed."""

    def __init__(self, sources: Sources, split: aist.Split, axes: int = 2) -> None:
        dances, videos = sources.dances(split), sources.filmed if split == "train" and axes == 2 else []
        if not dances and not videos:
            others = ", or a folder of videos with their sound" if axes == 2 else ""
            raise DanceError(f"This stage learns from dances. Give AIST++{others}.")
        self._filming, self._axes, self._remixed = Filming(dances) if dances else None, axes, split == "train"
        self._videos = Reel([_rows(video) for video in videos]) if videos else None

    def draw(self, batch: int) -> tuple[Tensor, Tensor]:
        """Joints, and each frame's place in beats. Some batches are short, as clips can be."""
        frames = int(torch.randint(5, 16, ())) * 12 if torch.rand(()) < _SHORT_SHARE else WINDOW
        if self._filming and (not self._videos or torch.rand(()) > _VIDEO_SHARE):
            points, beat = self._filming.dance(batch, frames, remixed=self._remixed)
            return (film(points) if self._axes == 2 else points), beat
        assert self._videos
        rows = self._videos.draw(batch, round(frames * _FASTEST))[0]
        speed = _FASTEST ** (2 * torch.rand(batch, 1) - 1)
        place = torch.arange(int((rows.shape[1] - 1) / _FASTEST)) * speed
        before, after = (rows[torch.arange(batch)[:, None], place.long() + step] for step in (0, 1))
        rows = before.lerp(after, place.frac()[..., None])
        points = rows[..., 1:].unflatten(-1, (-1, 2))
        return torch.where(chance(points, 0.5), mirror(points), points), rows[..., 0]


def _rows(video: Recording) -> Tensor:
    assert video.points is not None
    place = torch.tensor(video.beats.bar_place(np.arange(len(video.points)) / RATE), dtype=torch.float32)
    return torch.column_stack([place, video.points.flatten(1)])
