"""Endless clips of AIST++ with their beat: cut anywhere, at any speed, and as a poor camera would see them."""

from collections.abc import Sequence

import torch
from torch import Tensor

from dance_core.aist import Dance
from dance_core.formats.aistpp import FPS
from dance_core.learning.randomness import chance, per_row, uniform, wander
from dance_core.pose import simulation
from dance_core.pose.landmarks import BODY
from dance_core.pose.markers import ARMS, HIPS, SHOULDERS, heading_of, markers
from dance_core.pose.poses import RATE
from dance_core.pose.simulation import turn
from dyna2music.model.pulse import WINDOW
from dyna2music.training.camera import film

_PELVIS, _HEADING, _LOWER_BODY = len(BODY), len(BODY) + 1, slice(HIPS.start, None)
_FREESTYLE_WEIGHT = 4.0  # the basic dances repeat a few choreographies


def _rows(dance: Dance) -> Tensor:
    """(frames, 17, 3): the markers about the pelvis with the heading removed, then the pelvis, then the heading."""
    motion = dance.read()
    pelvis = torch.tensor(motion.root)[:, None]
    points = markers(torch.tensor(motion.positions), torch.tensor(motion.orientations))[:, : len(BODY)] - pelvis
    steps = heading_of(points).diff(dim=0, prepend=torch.zeros(1, 1))
    heading = ((steps + torch.pi) % (2 * torch.pi) - torch.pi).cumsum(0)
    return torch.cat([turn(points, heading, 0, 2), pelvis, heading[..., None].expand(-1, 1, 3)], 1)


class Filming:
    def __init__(self, dances: Sequence[Dance]) -> None:
        takes = [_rows(dance) for dance in dances]
        self._frames, self._length = torch.cat(takes), torch.tensor([len(take) for take in takes])
        self._start = self._length.cumsum(0) - self._length
        self._bpm = torch.tensor([dance.bpm for dance in dances])
        self._first_beat = torch.tensor([dance.first_beat for dance in dances])
        self._weight = self._length * torch.tensor([_FREESTYLE_WEIGHT if d.is_freestyle else 1.0 for d in dances])

    def draw(
        self, batch: int, frames: int = WINDOW, *, rough: bool = True, bpm: float | None = None
    ) -> tuple[Tensor, Tensor]:
        """2D joints, (batch, frames, 15, 2), and each frame's place in beats from a bar line.

        `rough` adds an amateur's timing, other bodies, any camera and a tracker's errors.
        """
        points, beat = self.dance(batch, frames, rough=rough, bpm=bpm)
        return film(points, rough), beat

    def dance(
        self, batch: int, frames: int, *, rough: bool = True, remixed: bool = False, bpm: float | None = None
    ) -> tuple[Tensor, Tensor]:
        """The same in 3D, facing +z on the whole. `remixed` makes a new dance out of two."""
        tempo = (
            (112 * (0.18 * torch.randn(batch, 1)).exp()).clamp(66, 170) if bpm is None else torch.full((batch, 1), bpm)
        )
        tempo = tempo.expand(-1, frames)
        tempo = tempo * (wander(tempo, 64) * per_row(tempo, -0.02, 0.015).relu() * rough).exp()
        beat = uniform(0.3, 4.3, batch, 1) + (tempo / 60 / RATE).cumsum(1)
        haste = wander(beat, 2) * per_row(beat, -0.01, 0.015).relu()
        haste = haste + wander(beat, 16) * per_row(beat, -0.02, 0.06).relu()
        rows, other = self._at(beat + haste * rough), self._at(beat)
        rows = _remix(rows, other) if remixed else rows
        points, pelvis, heading = rows[:, :, :_PELVIS], rows[:, :, _PELVIS:_HEADING], rows[:, :, _HEADING, :1]
        pelvis = pelvis - pelvis.mean(1, keepdim=True)
        if rough:
            points, pelvis = _vary(points, pelvis, other[:, :, :_PELVIS])
        front = torch.atan2(heading.sin().mean(1, keepdim=True), heading.cos().mean(1, keepdim=True))
        points = turn(turn(points, -heading, 0, 2) + pelvis, front, 0, 2)
        return torch.where(chance(points, 0.5 * rough), simulation.mirror(points), points), beat

    def _at(self, beat: Tensor) -> Tensor:
        """For each row, a random dance of a similar tempo, at these places in beats plus whole bars."""
        bpm = (beat[:, -1:] - beat[:, :1]) * 60 * RATE / beat.shape[1]
        room = (self._length / FPS - self._first_beat - 0.1) * self._bpm / 60 - beat[:, -1:]
        suits = (torch.exp(-(((self._bpm / bpm).log() / 0.2) ** 2)) + 1e-9) * (room > 0) * self._weight
        dance = torch.multinomial(suits + 1e-30, 1)
        beat = beat + (per_row(beat, 0, 1) * (room.gather(1, dance).relu() // 4 + 1)).floor() * 4
        frame = ((beat * 60 / self._bpm[dance] + self._first_beat[dance]) * FPS).minimum(self._length[dance] - 2).relu()
        index = self._start[dance] + frame.long()
        return torch.lerp(self._frames[index], self._frames[index + 1], frame.frac()[..., None, None])


def _remix(rows: Tensor, other: Tensor) -> Tensor:
    """Go to and fro between two dances on one beat, add a little of one to the other, and skew the moves."""
    share = (6 * wander(rows, 40, 1, 1)).sigmoid() * chance(rows, 0.4)
    steps, theirs = (x[:, :, _PELVIS:].diff(dim=1, prepend=x[:, :1, _PELVIS:]) for x in (rows, other))
    path = rows[:, :1, _PELVIS:] + steps.lerp(theirs, share).cumsum(1)
    points, other = rows[:, :, :_PELVIS].lerp(other[:, :, :_PELVIS], share), other[:, :, :_PELVIS]
    rest = points.mean(1, keepdim=True)
    moves = points - rest + (other - other.mean(1, keepdim=True)) * per_row(rest, 0, 0.7) * chance(rest, 0.4)
    skew = torch.eye(3) + 0.15 * torch.randn(len(rows), 3, 3)
    moves = (moves.flatten(1, 2) @ skew).view_as(moves) * (0.075 * torch.randn_like(rest[..., :1])).exp()
    return torch.cat([rest + moves, path], 2)


def _vary(points: Tensor, pelvis: Tensor, other: Tensor) -> tuple[Tensor, Tensor]:
    """Another dance's arms, larger or smaller moves, calmer legs and other proportions."""
    points = points.clone()
    arms = other[:, :, ARMS] + (points - other)[:, :, SHOULDERS].repeat(1, 1, 2, 1)
    points[:, :, ARMS] = torch.where(chance(points, 0.35), arms, points[:, :, ARMS])
    rest, calm = points.mean(1, keepdim=True), per_row(points, 0.3, 1.7).clamp(max=1)
    points = rest + (points - rest) * per_row(points, 0.75, 1.15)
    points[:, :, _LOWER_BODY] = torch.lerp(rest[:, :, _LOWER_BODY], points[:, :, _LOWER_BODY], calm)
    build = uniform(0.88, 1.12, len(points), 1, 1, 3)
    return points * build + 0.02 * torch.randn_like(rest), pelvis * calm
