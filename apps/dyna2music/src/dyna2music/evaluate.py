"""Measures music for unseen dances, each cut anywhere and re-timed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dance_core import aist
from dance_core.audio.features import PEAKS, onsets
from dance_core.audio.sound import Sound
from dance_core.formats.aistpp import FPS
from dance_core.metrics.frechet import frechet_distance
from dance_core.metrics.joints import speeds
from dance_core.metrics.listening import heard_beats
from dance_core.metrics.synchrony import onset_synchrony
from dance_core.metrics.tempo import on_beat, right_tempo, tempo_of
from dance_core.motion.motion import Motion
from dance_core.rhythm.beats import Beats
from dyna2music import measures
from dyna2music.credit import ALIKE
from dyna2music.embedding import Embedding
from dyna2music.inference import Dyna2Music
from dyna2music.soundtrack import Soundtrack

_FASTEST, _GUESSES, _SHIFTS = 1.12, 50, (0.25, 0.5)
Scores = dict[str, float]


@dataclass(frozen=True)
class Trial:
    """A clip of a re-timed dance, with its true beats and onsets on the clip's own clock."""

    whole: Motion
    start: int
    frames: int
    beats: Beats
    onsets: np.ndarray

    def motion(self, earlier: int = 0) -> Motion:
        return self.whole[self.start - earlier : self.start - earlier + self.frames]

    @property
    def true_beats(self) -> np.ndarray:
        return self.beats.within(self.frames / self.whole.fps)


def trials(
    dances: Sequence[aist.Dance], music: dict[str, np.ndarray], seconds: float, count: int, random: np.random.Generator
) -> Iterator[Trial]:
    """The dances are taken in turn. `music` is AIST++'s features, which give the true music's onsets."""
    for number in range(count):
        dance, speed = dances[number % len(dances)], _FASTEST ** random.uniform(-1, 1)
        whole = replace(dance.read(), fps=FPS * speed)
        frames = min(round(seconds * whole.fps), len(whole) - FPS // 2)
        start = int(random.integers(FPS // 2, len(whole) - frames + 1))
        first = (dance.first_beat * FPS - start) / whole.fps
        beats = Beats.steady(dance.bpm * speed, first, frames / whole.fps)
        beats = replace(beats, downbeat=round(float(beats.place(np.array(first)))) % 4)
        peaks = np.flatnonzero(music[dance.music][:, PEAKS]) - start if dance.music in music else np.empty(0)
        yield Trial(whole, start, frames, beats, peaks[(peaks >= 0) & (peaks < frames)] / whole.fps)


def beat_scores(cases: Sequence[Trial], made: Sequence[Soundtrack], random: np.random.Generator) -> Scores:
    rows = []
    for case, track in zip(cases, made, strict=True):
        true, seconds, heard = case.true_beats, track.sound.duration, heard_beats(track.sound)
        guesses = [np.arange(random.uniform(0, gap), seconds, gap) for gap in 60 / random.uniform(80, 140, _GUESSES)]
        bar_error = case.beats.bar_place(track.beats.within(seconds)[track.beats.downbeat :: 4])
        rows.append(
            {
                "on_beat": on_beat(true, heard),
                "beats_alone": on_beat(true, track.beats.within(seconds)),
                "click": on_beat(true, np.arange(0, seconds, 0.5)),
                "chance": np.mean([on_beat(true, guess) for guess in guesses]),
                "right_tempo": right_tempo(case.beats.bpm, tempo_of(heard)),
                "downbeats": np.mean(np.abs((bar_error + 2) % 4 - 2) < 0.2) if len(bar_error) else 0,
            }
        )
    return _means(rows)


def phase_shift_errors(model: Dyna2Music, cases: Sequence[Trial], made: Sequence[Soundtrack]) -> Scores:
    """The median milliseconds by which the music's onsets miss a delay of the dance."""
    errors: dict[str, list[float]] = {}
    for case, track in zip(cases, made, strict=True):
        before, period = measures.onset_envelope(track.sound), 60 / case.beats.bpm
        for shift in _SHIFTS:
            frames = round(shift * period * case.whole.fps)
            after = measures.onset_envelope(
                model.generate(case.motion(frames), style=track.style, seed=track.seed).sound
            )
            lag = measures.onset_lag(before, after, -period / 4, 3 * period / 4)
            errors.setdefault(f"shift_{shift}", []).append(1000 * abs(lag - frames / case.whole.fps))
            errors.setdefault(f"ignored_{shift}", []).append(1000 * frames / case.whole.fps)
    return {name: float(np.median(values)) for name, values in errors.items()}


def onset_scores(cases: Sequence[Trial], made: Sequence[Soundtrack]) -> Scores:
    """Against the true music, where its onsets are known; and the same for each dance with another's soundtrack."""
    found = [onsets(track.sound) for track in made]

    def pairs(step: int) -> list[tuple[np.ndarray, np.ndarray]]:
        theirs = found[step:] + found[:step]
        return [(c.onsets, f[f < c.onsets[-1] + 0.05]) for c, f in zip(cases, theirs, strict=True) if len(c.onsets) > 3]

    return onset_synchrony(pairs(0))._asdict() | {"f1_wrong_dance": onset_synchrony(pairs(1)).f1} if pairs(0) else {}


def reference_scores(made: Sequence[Soundtrack]) -> Scores:
    """BAS for each of the paper's motion references, and with the beats a quarter of a beat late as a control."""
    rows = []
    for track in made:
        assert track.dancer
        heard, row = heard_beats(track.sound), {}
        for parts, bands in measures.REFERENCES:
            for name, late in (("bas", 0), ("bas_late", 15 / track.beats.bpm)):
                row[f"{name}_{parts}x{bands}"] = measures.reference_alignment(
                    track.dancer.points, heard + late, parts, bands
                )
        rows.append(row)
    return _means(rows)


class Ear:
    """Scores the music itself. Without real music to compare with, there is no audio distance."""

    def __init__(self, embedding: Embedding | None, real: Sequence[Sound]) -> None:
        self._embedding = embedding
        self._real = embedding(real) if embedding else []

    def __call__(self, cases: Sequence[Trial], made: Sequence[Soundtrack]) -> Scores:
        rows = [
            {
                "energy": measures.energy_following(
                    t.sound, speeds(c.motion().positions, c.whole.fps).mean(1), c.whole.fps
                ),
                "strength": measures.strength_on_beats(measures.onset_envelope(t.sound), c.true_beats),
                "original": t.matches[0].likeness < ALIKE,
            }
            for c, t in zip(cases, made, strict=True)
        ]
        scores = _means(rows) | {"likeness": float(np.median([track.matches[0].likeness for track in made]))}
        return scores | (self.distances([track.sound for track in made]) if self._embedding else {})

    def distances(self, sounds: Sequence[Sound]) -> Scores:
        assert self._embedding
        ours, real = self._embedding(sounds), np.concatenate(self._real)
        return {
            "fad": frechet_distance(np.concatenate(ours), real),
            "similarity": measures.similarity_across(ours, real.mean(0)),
        }


def _means(rows: Sequence[dict]) -> Scores:
    return {name: float(np.mean([row[name] for row in rows])) for name in rows[0]}
