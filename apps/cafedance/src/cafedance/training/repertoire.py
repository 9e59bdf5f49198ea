"""Takes in the generator's own time, and random windows of them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from cafedance import cues, features
from cafedance.features import FRAMES_A_BEAT, JOINT_NAMES
from cafedance.model.generator import WINDOW_BEATS, Brief, Generator, Habits
from cafedance.rhythm import USUAL_BPM, counted_near
from cafedance.training.takes import Take
from dance_core.errors import DanceError
from dance_core.learning.randomness import chance, per_row
from dance_core.learning.reel import Reel

FEWEST_BEATS = 4
_CUES, _SURGE, _ENERGY = slice(features.COUNT, -2), -2, -1
# How much each joint's turn shows: the limbs' long bones most, and the ends least.
_IMPORTANCE = {"shoulder": 1.0, "elbow": 1.0, "hip": 1.4, "knee": 1.4, "wrist": 0.5, "foot": 0.5, "collar": 0.7}
_USUAL_SPREAD = 0.33


class _Cut(NamedTuple):
    frames: Tensor  # (frames, features, then cues, surge and energy), for the take's whole beats
    bpm: float
    weight: float


class Repertoire:
    """`name` gives each take's culture its one spelling. Takes of under four beats are left out."""

    def __init__(self, takes: Iterable[Take], name: Callable[[str], str] = str) -> None:
        self._name, self._by_culture = name, dict[str, list[_Cut]]()
        self.extend(takes)

    def extend(self, takes: Iterable[Take]) -> None:
        for take in takes:
            if cut := _in_beats(take):
                self._by_culture.setdefault(self._name(take.culture), []).append(cut)
        if not self._by_culture:
            raise DanceError(f"No dance here lasts {FEWEST_BEATS} beats. Give longer ones.")
        self.cultures = list(self._by_culture)
        rows = [(number, *cut) for number, cuts in enumerate(self._by_culture.values()) for cut in cuts]
        cultures, takes, tempos, weights = zip(*rows, strict=True)
        self._culture, self._bpm, self._reel = torch.tensor(cultures), torch.tensor(tempos), Reel(takes)
        self._reel.weights *= torch.tensor(weights)
        self.habits, self.minutes = dict[str, Habits](), dict[str, float]()
        for number, (culture, cuts) in enumerate(self._by_culture.items()):
            own, frames = self._culture == number, torch.cat([cut.frames[:, _SURGE:] for cut in cuts])
            for cut in cuts:
                cut.frames[:, _ENERGY] -= frames[:, _ENERGY].median()
            pulse = features.pulse(frames[:, _SURGE]).double().round(decimals=4).tolist()
            self.habits[culture] = Habits(bpm=round(float(self._bpm[own].log().mean().exp()), 1), pulse=pulse)
            self.minutes[culture] = round(float((self._reel.lengths / FRAMES_A_BEAT / self._bpm)[own].sum()), 2)
            # A small culture is seen more often than its share.
            self._reel.weights[own] /= self._reel.weights[own].sum().sqrt()

    def give_share(self, cultures: Iterable[str], share: float) -> None:
        """Make these cultures this share of what is drawn."""
        chosen = torch.isin(self._culture, torch.tensor([self.cultures.index(culture) for culture in cultures]))
        if not chosen.all():
            weights = self._reel.weights
            weights[chosen] *= share / (1 - share) * weights[~chosen].sum() / weights[chosen].sum()

    def scales(self) -> tuple[Tensor, Tensor]:
        """The mean and the spread that standardise the features."""
        frames = torch.cat([take[::4, : features.COUNT] for take in self._reel.takes])
        frames = torch.cat([frames, features.mirrored(frames)])
        turns = [_USUAL_SPREAD / _IMPORTANCE.get(name.split("_")[-1], 1.0) for name in JOINT_NAMES for _ in range(6)]
        return frames.mean(0), torch.tensor(turns + [0.25, 0.25, 0.18, 0.18, 0.06, 0.06] + [1.0] * 4)

    def draw(self, batch: int, generator: Generator) -> tuple[Tensor, ...]:
        """Standardised motion, its culture and its cues, then the fields of a brief that often leaves some out."""
        cuts, rows = self._reel.draw(batch, WINDOW_BEATS * FRAMES_A_BEAT, FRAMES_A_BEAT)
        motion, heard, frames = cuts[..., : features.COUNT], cuts[..., _CUES], cuts.shape[1]
        energy = cuts[..., _ENERGY] + features.PULSE_GAIN * features.pulse(cuts[..., _SURGE]).tile(
            frames // FRAMES_A_BEAT
        )
        motion = torch.where(chance(motion, 0.5), features.mirrored(motion), motion)
        motion = (motion - generator.mean.cpu()) / generator.spread.cpu()
        culture = torch.tensor([generator.cultures.index(name) for name in self.cultures])[self._culture[rows]]
        known_frames = FRAMES_A_BEAT * torch.randint(-1, 4, (batch, 1, 1)).clamp(max=2)
        known = motion + per_row(motion, 0, 0.15) * torch.randn_like(motion)
        brief = Brief(
            culture=culture.masked_fill(chance(culture, 0.12), -1),
            bpm=self._bpm[rows] * (0.04 * torch.randn(batch)).exp(),
            energy=(energy + 0.05 * torch.randn(batch, 1)).masked_fill(chance(energy, 0.1), torch.nan),
            cues=(heard + 0.4 * torch.randn_like(heard)).masked_fill(chance(heard, 0.5), torch.nan),
            known=known.masked_fill(torch.arange(frames)[:, None] >= known_frames, torch.nan),
        )
        return motion, culture, heard, *brief


def _in_beats(take: Take) -> _Cut | None:
    beats = counted_near(take.beats, USUAL_BPM)
    first, last = beats.place(np.array([0, take.body.duration]))
    first, last = int(np.ceil(first - 0.1)), int(last + 0.1)
    if last - first < FEWEST_BEATS:
        return None
    times = features.frame_times(beats, first, last)
    motion = features.motion_features(take.body, times)
    heard = take.cues.at(times) if take.cues else np.full((len(times), cues.COUNT), np.nan)
    frames = np.column_stack([motion, heard, features.surge(take.body, times), features.energy(motion, times)])
    return _Cut(torch.tensor(frames, dtype=torch.float32), beats.bpm, take.weight)
