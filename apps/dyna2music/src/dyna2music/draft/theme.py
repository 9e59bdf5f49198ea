"""Four bars of new music: chords, a groove, a bass line, comping and a tune."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dyna2music.draft.recipes import MODES, Recipe

BARS, STEPS = 4, 64  # steps are sixteenths
ALWAYS = -np.inf
_TUNE_GROOVE, _ARPEGGIO_GROOVE = "8.536.537.436.42", "X6X6X6X6X6X6X6X6"


class Note(NamedTuple):
    part: str
    place: float  # in beats
    length: float
    pitch: int  # a MIDI number; 0 for a drum
    force: float
    needs: float  # the dancer's energy below which it is left out


class Key(NamedTuple):
    root: int
    mode: str

    def pitch(self, degree: int) -> int:
        return self.root + 12 * (degree // 7) + MODES[self.mode][degree % 7]

    def above(self, degree: int, lowest: int) -> int:
        """The degree's pitch in the octave that starts at `lowest`."""
        return lowest + (self.pitch(degree) - lowest) % 12

    @property
    def stable_degrees(self) -> list[int]:
        """Those whose triad has a perfect fifth."""
        return [degree for degree in range(7) if self.pitch(degree + 4) - self.pitch(degree) == 7]


class Theme:
    def __init__(self, recipe: Recipe, key: Key, random: np.random.Generator) -> None:
        self._recipe, self._key, self._random = recipe, key, random
        self._chords = self._progression()
        self._chord_size, self._register = int(random.choice(recipe.chord_sizes)), int(random.integers(50, 63))
        self.notes = [*self._drums(), *self._bass(), *self._pad(), *self._keys(), *self._tune()]

    def chord(self, degree: int) -> list[int]:
        return sorted(self._key.above(degree + 2 * third, self._register) for third in range(self._chord_size))

    def _progression(self) -> np.ndarray:
        """(STEPS,): the degree of the chord in force. Some chords last two bars or half of one, or come early."""
        random, chords = self._random, np.zeros(STEPS, int)
        changes = [16 * bar for bar in (1, 2, 3) if bar == 2 or random.random() < 0.75]
        changes += [16 * bar + int(random.choice([6, 8, 12])) for bar in range(BARS) if random.random() < 0.3]
        chords[:] = 0 if random.random() < 0.7 else random.choice(self._key.stable_degrees)
        for step in sorted(changes):
            early = 2 * (step % 16 == 0 and random.random() < 0.2)
            chords[step - early :] = random.choice([d for d in self._key.stable_degrees if d != chords[step - 3]])
        return chords

    def _rhythm(self, groove: str, density: float = 1.0, change: float = 0.25) -> np.ndarray:
        """The steps that play: one bar of the groove, and the same with some steps drawn afresh, twice over."""
        odds = np.array([np.inf if mark == "X" else 0 if mark == "." else int(mark) / 10 * density for mark in groove])
        first, other = self._random.random((2, 16)) < odds
        second = np.where(self._random.random(16) < change, other, first)
        return np.flatnonzero(np.tile(np.concatenate([first, second]), 2))

    def _lengths(self, steps: np.ndarray, longest: float) -> np.ndarray:
        """In beats: up to the next note or the next chord."""
        stops = np.union1d(np.append(steps, STEPS), 1 + np.flatnonzero(np.diff(self._chords)))
        return np.minimum(stops[np.searchsorted(stops, steps, "right")] - steps, longest) / 4

    def _drums(self) -> Iterator[Note]:
        for part, groove in self._recipe.drums.items():
            for step in self._rhythm(groove):
                is_beat, is_eighth = step % 4 == 0, step % 2 == 0
                if part in ("hat", "shaker"):  # these keep the count through a pause
                    force, needs = (1.0, ALWAYS) if is_beat else (0.45, -0.55) if is_eighth else (0.25, -0.05)
                elif is_beat:
                    force, needs = 1.0, -1.0 if part == "kick" else -0.7
                else:
                    force, needs = (0.7, -0.4) if part in ("kick", "conga", "rim") else (0.3, 0.0)
                yield Note(part, step / 4, 0.25, 0, force, needs)

    def _bass(self) -> Iterator[Note]:
        random, steps = self._random, self._rhythm(self._recipe.bass, self._random.uniform(0.6, 1.2), 0.4)
        moves, lowest = (
            random.choice([0, 7, 4, 2, -1, -3], 32, p=[0.4, 0.2, 0.14, 0.1, 0.08, 0.08]),
            random.integers(29, 37),
        )
        for step, length in zip(steps, self._lengths(steps, random.choice([2, 3, 4, 8])), strict=True):
            chord = self._chords[step]
            move = 0 if step % 16 == 0 or chord != self._chords[step - 1] else moves[step % 32]
            pitch = self._key.above(chord, lowest) + self._key.pitch(chord + move) - self._key.pitch(chord)
            yield Note("bass", step / 4, 0.9 * length, pitch, _force(step), -0.8 if step % 4 == 0 else -0.45)

    def _pad(self) -> Iterator[Note]:
        steps = np.union1d(np.arange(0, STEPS, 16), 1 + np.flatnonzero(np.diff(self._chords)))
        for step, length in zip(steps, self._lengths(steps, 16), strict=True):
            for pitch in self.chord(self._chords[step]):
                yield Note("pad", step / 4, length, pitch, 1.0, ALWAYS)

    def _keys(self) -> Iterator[Note]:
        """Struck chords, or an arpeggio."""
        random, is_broken = self._random, self._random.random() < 0.45
        steps = self._rhythm(_ARPEGGIO_GROOVE if is_broken else self._recipe.comping, random.uniform(0.6, 1.2))
        order = random.integers(0, 2 * self._chord_size - 1, random.choice([3, 4, 6, 8, 16]))
        for step, length in zip(steps, self._lengths(steps, random.choice([1, 2, 3, 6])), strict=True):
            chord = self.chord(self._chords[step])
            broken = [[*chord, *(pitch + 12 for pitch in chord)][order[step % 16 % len(order)]]]
            for pitch in broken if is_broken else chord:
                force = _force(step) * (1.5 if is_broken else 1)
                yield Note("keys", step / 4, 0.85 * length, pitch, force, -0.9 if step % 4 == 0 else -0.5)

    def _tune(self) -> Iterator[Note]:
        """A two-bar call, and an answer that begins as it does. Notes on strong beats belong to the chord."""
        random, steps = self._random, self._rhythm(_TUNE_GROOVE, self._random.uniform(0.7, 1.25), 0.7)
        steps = steps[steps % 32 < random.integers(24, 31)]  # room to breathe
        moves = random.choice([-3, -2, -1, 0, 1, 2, 3, 4], STEPS, p=[0.07, 0.16, 0.23, 0.1, 0.2, 0.14, 0.05, 0.05])
        moves[32:48] = moves[:16]
        centre = min(range(30, 50), key=lambda degree: abs(self._key.pitch(degree) - self._register - 17))
        degree = centre
        for step, length in zip(steps, self._lengths(steps, 6), strict=True):
            degree += moves[step] if abs(degree + moves[step] - centre) < 6 else -moves[step]
            if step % 8 == 0 or length > 0.6:
                degree += {1: -1, 3: 1, 5: -1, 6: 1}.get((degree - self._chords[step]) % 7, 0)
            yield Note("lead", step / 4, 0.9 * length, self._key.pitch(degree), _force(step), -0.6)


def _force(step: int) -> float:
    return 1.0 if step % 4 == 0 else 0.8 if step % 2 == 0 else 0.7
