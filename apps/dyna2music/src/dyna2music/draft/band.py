"""Plays notes, and mixes them."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import lru_cache

import numpy as np
from scipy.signal import oaconvolve

from dance_core.rhythm.beats import Beats
from dyna2music.draft.drums import drum_kit
from dyna2music.draft.song import Song
from dyna2music.draft.theme import Note
from dyna2music.draft.voices import Voice
from dyna2music.model.spectrograms import LEVEL, SAMPLE_RATE

Instrument = Callable[[int, float], np.ndarray]
"""From a pitch and a length in seconds to a sound."""

# Pitched parts are levelled by their RMS, and drums by their peaks.
_LEVELS = {"bass": 0.15, "keys": 0.085, "pad": 0.05, "lead": 0.085, "kick": 0.85, "snare": 0.65, "clap": 0.55}
_LEVELS |= {"hat": 0.26, "open": 0.2, "shaker": 0.2, "rim": 0.3, "conga": 0.3, "tom": 0.45, "crash": 0.4}
_ROOM_SENDS = {"keys": 0.35, "pad": 0.5, "lead": 0.45, "snare": 0.25, "clap": 0.3, "rim": 0.2, "tom": 0.2, "hat": 0.1}
_PUMPED, _PUMP_BEATS = ("pad", "keys"), 0.3
_RUN_IN_SECONDS, _LONGEST_NOTE_SECONDS = 1.0, 8.0
_SOUND_CHECK = Beats.steady(120, 0, 8)


class Band:
    """One song's instruments and room."""

    def __init__(self, song: Song, random: np.random.Generator) -> None:
        self._pump, self._kit, self._theme = song.recipe.pump, drum_kit(song.recipe.boom, random), song.themes[0].notes
        self.patches = {part: str(random.choice(names)) for part, names in song.recipe.voices.items()}
        time = np.arange(SAMPLE_RATE) / SAMPLE_RATE
        room = np.convolve(random.normal(size=len(time)), np.ones(3), "same") * np.exp(-time / random.uniform(0.1, 0.3))
        self._room = (room * (time > 0.015) / np.linalg.norm(room) * random.uniform(0.3, 0.9)).astype(np.float32)
        self._levels = {part: level * float(np.exp(random.normal(0, 0.2))) for part, level in _LEVELS.items()}
        self._voices: dict[str, Instrument] = {}
        self._gains, self._master = self._levels, 1.0
        self._seat({part: Voice(name, random) for part, name in self.patches.items()})
        self._master = LEVEL / float(self.play(self._theme, _SOUND_CHECK, 0, 4 * SAMPLE_RATE).std())

    def joined_by(self, voices: Mapping[str, Instrument], drums: Mapping[str, np.ndarray]) -> "Band":
        """The same band, with these in place of its own."""
        band = copy(self)
        band._kit = {**self._kit, **drums}
        band._seat(voices)
        return band

    def _seat(self, voices: Mapping[str, Instrument]) -> None:
        """Take on these voices, each at its part's level."""
        self._voices = self._voices | {part: lru_cache(256)(voice) for part, voice in voices.items()}
        self._gains = self._gains | dict.fromkeys(voices, 1.0)
        stems = self._stems([note for note in self._theme if note.part in voices], _SOUND_CHECK, 0, 8 * SAMPLE_RATE)
        self._gains |= {part: self._levels[part] / (float(stem.std()) + 1e-4) for part, stem in stems.items()}

    def play(self, notes: Sequence[Note], beats: Beats, first: int, count: int) -> np.ndarray:
        """`count` samples from sample `first` on, so that a long song need never be held whole."""
        run_in = round(_RUN_IN_SECONDS * SAMPLE_RATE)
        first, count = first - run_in, count + run_in
        knots = np.arange(0, count + 64, 64)
        since_beat = beats.place((first + knots) / SAMPLE_RATE) % 1
        ducking = np.interp(np.arange(count), knots, 1 - self._pump * np.exp(-since_beat / _PUMP_BEATS))
        dry, sent = np.zeros((2, count), np.float32)
        for part, stem in self._stems(notes, beats, first, count).items():
            stem *= ducking if part in _PUMPED else 1
            dry += stem
            sent += _ROOM_SENDS.get(part, 0) * stem
        mixed = (dry + oaconvolve(sent, self._room)[:count])[run_in:]
        return self._master * np.tanh(mixed)

    def _stems(self, notes: Sequence[Note], beats: Beats, first: int, count: int) -> dict[str, np.ndarray]:
        low, high = beats.bar_place(
            np.array([first / SAMPLE_RATE - _LONGEST_NOTE_SECONDS, (first + count) / SAMPLE_RATE])
        )
        notes = [note for note in notes if low < note.place < high]
        spans = beats.bar_time(np.reshape([(note.place, note.place + note.length) for note in notes], (-1, 2)))
        stems = {part: np.zeros(count, np.float32) for part in dict.fromkeys(note.part for note in notes)}
        for note, (start, end) in zip(notes, spans.tolist(), strict=True):
            voice, offset = self._voices.get(note.part), round(start * SAMPLE_RATE) - first
            wave = voice(note.pitch, round((end - start) * 50) / 50) if voice else self._kit[note.part]
            wave = wave[max(-offset, 0) : count - offset]
            stems[note.part][max(offset, 0) :][: len(wave)] += wave * (note.force * self._gains[note.part])
        return stems
