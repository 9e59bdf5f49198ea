"""A whole song in one key, arranged to a dance."""

from collections.abc import Iterator

import numpy as np

from dance_core.rhythm.beats import Beats
from dyna2music.draft.recipes import Recipe
from dyna2music.draft.theme import ALWAYS, BARS, Key, Note, Theme
from dyna2music.dynamics import Dynamics

_THEME_BEATS = 4 * BARS
_FORM = (0, 1, 0, 1, 2, 1)  # verse, chorus and bridge, each played twice
_LAST_CHORD_BEATS, _RING_SECONDS = 6, 0.3


class Song:
    """The themes come from `random` alone, so the same seed gives the same tune to any dance."""

    def __init__(self, recipe: Recipe, random: np.random.Generator) -> None:
        self.recipe, self.key = recipe, Key(int(random.integers(12)), str(random.choice(recipe.modes)))
        self.themes = [Theme(recipe, self.key, random) for _ in set(_FORM)]
        self._swing = random.uniform(0, recipe.swing) / 4

    def arranged(self, beats: Beats, seconds: float, dynamics: Dynamics | None = None) -> list[Note]:
        """Notes in order, placed as `beats.bar_place` counts. With a dance, they thin out, build and end as it does."""
        first, last = beats.bar_place(np.array([0, seconds]))
        passes = range(int(first // _THEME_BEATS), int(last // _THEME_BEATS) + 1)
        notes = [note for number in passes for note in self._pass(number) if first - 4 < note.place < last]
        if dynamics is not None:
            notes = self._following(notes, beats, dynamics)
        notes = [n._replace(place=n.place + self._swing * (n.place % 0.5 == 0.25)) for n in notes]
        return sorted(notes, key=lambda note: note.place)

    def _pass(self, number: int) -> Iterator[Note]:
        """A theme once. A section opens with a cymbal, and ends with a fill."""
        start, theme = number * _THEME_BEATS, self.themes[_FORM[max(number, 0) // 2 % len(_FORM)]]
        yield from (note._replace(place=note.place + start) for note in theme.notes)
        if number % 2:
            for step in range(4):
                yield Note("tom", start + _THEME_BEATS - 1 + step / 4, 0.25, 0, 0.5 + 0.1 * step, -0.3)
        elif number:
            yield Note("crash", start, 1, 0, 0.7, -0.4)

    def _following(self, notes: list[Note], beats: Beats, dynamics: Dynamics) -> list[Note]:
        energy = dynamics.energy_at(beats.bar_time(np.floor([note.place for note in notes]) + 0.5))
        kept = [note for note, level in zip(notes, energy, strict=True) if level >= note.needs]
        for place in np.unique(np.rint(beats.bar_place(dynamics.hits))).tolist():
            kept += [Note("crash", place, 1, 0, 1.0, ALWAYS), Note("tom", place, 1, 0, 1.0, ALWAYS)]
        if dynamics.end is None:
            return kept
        end = float(np.floor(beats.bar_place(np.array(dynamics.end - _RING_SECONDS))))
        kept = [note._replace(length=min(note.length, end - note.place)) for note in kept if note.place < end]
        last = [("bass", self.key.above(0, 31)), ("kick", 0), ("crash", 0)]
        last += [(part, pitch) for part in ("pad", "keys") for pitch in self.themes[0].chord(0)]
        return kept + [Note(part, end, _LAST_CHORD_BEATS, pitch, 1.0, ALWAYS) for part, pitch in last]
