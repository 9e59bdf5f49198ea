"""The generator's training examples: music on a dance's beat that follows its energy, as the codec's latents."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from dance_core.learning.devices import fast_precision
from dance_core.learning.randomness import per_row, uniform, wander
from dance_core.pose.landmarks import BODY
from dance_core.pose.poses import RATE
from dance_core.rhythm.beats import Beats
from dyna2music.draft.band import Band
from dyna2music.draft.recipes import RECIPES
from dyna2music.draft.song import Song
from dyna2music.dynamics import Dynamics, swelled
from dyna2music.model.codec import LATENT, Codec
from dyna2music.model.prior import PATCH, WINDOW
from dyna2music.model.spectrograms import FRAME, LEVEL, mel_bands, mel_scale, spectrograms
from dyna2music.training.excerpts import HOPS_A_FRAME, Excerpts, layered
from dyna2music.training.filming import Filming
from dyna2music.training.soundfont import Soundfont
from dyna2music.training.sources import Recording

_SECONDS = WINDOW / RATE
_LOOP_FLOOR = 0.12  # on the mel scale: a loop's kick would blur the song's own
_LOOPED_SHARE, _UNARRANGED_SHARE, _ENDING_SHARE = 0.5, 0.15, 0.15


class Example(NamedTuple):
    """Each tensor is (frames, ...). NaN stands for a draft or a dance that it does not have."""

    latents: Tensor
    draft: Tensor
    points: Tensor
    beat: Tensor
    intensity: Tensor
    clarity: float
    style: str


class Studio:
    """Makes examples from torch's random state. `dances`, `loops` of drums and `soundfont` may each be absent."""

    def __init__(
        self, codec: Codec, dances: Filming | None, loops: Excerpts | None, soundfont: Soundfont | None
    ) -> None:
        self._codec, self._dances, self._loops, self._soundfont = codec, dances, loops, soundfont

    def composed(self, style: str) -> Example:
        """A new song: as the synthesiser drafts it, and as a fuller band plays it."""
        random, recipe = np.random.default_rng(int(torch.randint(2**62, ()))), RECIPES[style]
        points, place, dynamics = self._dance(random.uniform(0.85 * recipe.bpm[0], 1.1 * recipe.bpm[1]))
        place = place + 4 * int(random.integers(32))
        beats = _beats_at(place)
        song = Song(recipe, random)
        notes, sketcher = song.arranged(beats, _SECONDS, dynamics), Band(song, random)
        drafted = song.arranged(beats, _SECONDS) if random.random() < _UNARRANGED_SHARE else notes
        band = sketcher.joined_by(*self._guests(sketcher, random))
        draft, played = (
            spectrograms(torch.from_numpy(players.play(part, beats, 0, WINDOW * FRAME))[None].float())
            for players, part in ((sketcher, drafted), (band, notes))
        )
        if self._loops and dynamics and dynamics.end is None and random.random() < _LOOPED_SHARE:
            loop = swelled(self._loops.cut(self._loops.pick(beats.bpm), place), 2 * _energy(dynamics).clamp(max=0))
            loop = [m * ((mel_scale(m.shape[2]) - _LOOP_FLOOR) / _LOOP_FLOOR).clamp(0, 1) for m in loop]
            played = layered(played, loop, random.uniform(0.3, 0.7))
        return self._example(swelled(played, _energy(dynamics)), points, place, style, draft)

    def remixed(self, music: Excerpts) -> Example:
        """A recording, re-timed to a dance, often over another's drums."""
        number = music.pick(float(110 * (0.2 * torch.randn(())).exp()))
        recording = music.recordings[number]
        points, place, dynamics = self._dance(recording.beats.bpm * float((0.1 * torch.randn(())).exp()))
        played = music.cut(number, place)
        if self._loops and torch.rand(()) < _LOOPED_SHARE:
            played = layered(played, self._loops.cut(self._loops.pick(recording.beats.bpm), place), 0.6)
        return self._example(swelled(played, _energy(dynamics)), points, place, recording.style)

    def filmed(self, recording: Recording) -> Iterator[Example]:
        """A real dance with its own sound."""
        assert recording.points is not None
        wave = torch.from_numpy(recording.sound.samples * np.float32(LEVEL / (recording.sound.samples.std() + 1e-6)))
        total = min(len(recording.points), len(wave) // FRAME) // PATCH * PATCH
        frames = min(total, WINDOW)
        for start in np.unique(np.append(np.arange(0, total - frames, WINDOW), total - frames)):
            place = torch.tensor(recording.beats.bar_place(np.arange(start, start + frames) / RATE)).float()
            played = spectrograms(wave[None, start * FRAME : (start + frames) * FRAME])
            yield self._example(played, recording.points[start : start + frames], place, recording.style)

    def _guests(self, band: Band, random: np.random.Generator) -> tuple[dict, dict]:
        font = self._soundfont
        return (font.voices(band.patches, random), font.drums(random)) if font else ({}, {})

    def _dance(self, bpm: float) -> tuple[Tensor, Tensor, Dynamics | None]:
        """Joints that now and then slow to a stop, each frame's place in beats, and their dynamics."""
        if self._dances is None:
            place = uniform(0, 4) + torch.arange(WINDOW) * bpm / 60 / RATE
            return torch.full((WINDOW, len(BODY), 2), torch.nan), place, None
        points, place = self._dances.draw(1, WINDOW, rough=bool(torch.rand(()) < 0.5), bpm=bpm)
        size = (1 + wander(points, 50, 1, 1) * per_row(points, -0.3, 1.3).relu()).clamp(0.02, 1.2)
        points = torch.lerp(points.nanmean(1, keepdim=True), points, size)[0]
        dynamics = Dynamics.of(points)
        end = dynamics.end if torch.rand(()) < _ENDING_SHARE else None
        return points, place[0], Dynamics(dynamics.energy, dynamics.hits, end)

    @torch.no_grad()
    def _example(
        self, played: list[Tensor], points: Tensor, place: Tensor, style: str, draft: list[Tensor] | None = None
    ) -> Example:
        def encoded(magnitudes: list[Tensor]) -> Tensor:
            with fast_precision(self._codec.device):
                return self._codec.encode([m.to(self._codec.device) for m in magnitudes])[0].half().cpu()

        blank = torch.full((len(place), LATENT), torch.nan, dtype=torch.half)
        intensity, clarity = _describe(played[1][0], place)
        return Example(encoded(played), encoded(draft) if draft else blank, points, place, intensity, clarity, style)


def _energy(dynamics: Dynamics | None) -> Tensor:
    return torch.tensor(dynamics.energy, dtype=torch.float32)[None] if dynamics else torch.zeros(1, WINDOW)


def _beats_at(place: Tensor) -> Beats:
    """Beats whose `bar_place` is this at each frame. The first may be many bars in, as in the middle of a song."""
    first = int(place[0].ceil())
    numbers = np.arange(first, int(place[-1]) + 1)
    return Beats(np.interp(numbers, place, np.arange(len(place)) / RATE), downbeat=-first)


def _describe(short: Tensor, place: Tensor) -> tuple[Tensor, float]:
    """A brief's intensity and clarity, measured on the short window's (hops, bins)."""
    power = short.square() @ mel_bands(short.shape[1])
    level = (power + 1e-7).log()
    onset = F.pad((level[6:] - level[:-6]).relu().mean(-1), (3, 3))
    fine = (place[:, None] + torch.gradient(place)[0][:, None] * torch.arange(HOPS_A_FRAME) / HOPS_A_FRAME).flatten()
    near = torch.exp(-((((fine - torch.arange(4)[:, None] / 4 + 0.5) % 1 - 0.5) / 0.06) ** 2))
    strength = near @ onset / near.sum(1)
    on, rival = strength[0], strength[1:].max()
    loudness = ((power + 1e-9) ** 0.15).mean(-1)[None]
    loudness = F.avg_pool1d(loudness, 481, HOPS_A_FRAME, 240, count_include_pad=False)[0].log()
    return loudness - loudness.mean(), float((on - rival) / (on + rival + 1e-6))
