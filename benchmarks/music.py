"""The music by itself: whether it keeps a given beat, how often it replays a track, and whether the index sees it."""

from pathlib import Path

import numpy as np
from librosa.effects import time_stretch

from benchmarks.tables import data_folder, print_head, print_row
from dance_core.audio.corpus import tracks
from dance_core.audio.sound import Sound
from dance_core.learning.weights import load_tensors
from dance_core.metrics.likeness import Catalogue, Semitones, rolls_at_three_tempos
from dance_core.metrics.listening import heard_beats
from dance_core.metrics.tempo import on_beat
from dance_core.rhythm.beats import Beats
from dyna2music import Dyna2Music
from dyna2music.checkpoints import weights_by_kind
from dyna2music.credit import ALIKE, KIND
from dyna2music.draft.band import Band
from dyna2music.draft.recipes import RECIPES
from dyna2music.draft.song import Song
from dyna2music.model.spectrograms import SAMPLE_RATE
from dyna2music.styles import STYLES

_SECONDS, _RATE, _PIECES = 12, 22_050, 40
_SONGS, _SONG_SECONDS = 1400, 16  # as many as the prior was trained on


def _composed_roll(number: int) -> np.ndarray:
    """From the composer that made the training songs, with a seed that no piece here has."""
    random, recipe = np.random.default_rng(10**6 + number), RECIPES[STYLES[number % len(STYLES)]]
    song, beats = Song(recipe, random), Beats.steady(random.uniform(*recipe.bpm), 0, _SONG_SECONDS)
    samples = Band(song, random).play(song.arranged(beats, _SONG_SECONDS), beats, 0, _SONG_SECONDS * SAMPLE_RATE)
    return Semitones(Sound(samples, SAMPLE_RATE)).roll(np.arange(0, _SONG_SECONDS, 15 / beats.bpm))


def main(data: Path) -> None:
    random, rolls = np.random.default_rng(0), load_tensors(weights_by_kind()[KIND], KIND)[1]
    catalogue = Catalogue([rolls[str(number)].numpy() for number in range(len(rolls))])
    own, others = [], []
    for number, track in enumerate(track for track in tracks(data / "music") if track.is_mix):
        pitch, speed = 2 ** (random.integers(-2, 3) / 12), random.uniform(0.85, 1.2)
        transposed = Sound(track.read(_RATE).samples, round(_RATE * pitch))
        copy = Sound(time_stretch(transposed.resampled(_RATE).lasting(15).samples, rate=speed / pitch), _RATE)
        beats = Beats.steady(track.bpm * speed, track.first_downbeat / speed, copy.duration)
        best = np.concatenate([catalogue.likeness(roll) for roll in rolls_at_three_tempos(copy, beats.times)]).max(0)
        own.append(best[number])
        others.append(np.delete(best, number).max())

    model = Dyna2Music()
    pieces = [
        model.compose(Beats.steady(random.uniform(80, 150), 0, _SECONDS), _SECONDS, seed=seed)
        for seed in range(_PIECES)
    ]
    songs = Catalogue([_composed_roll(number) for number in range(_SONGS)])
    rolled = (rolls_at_three_tempos(piece.sound, piece.beats.times) for piece in pieces)
    to_songs = [max(float(songs.likeness(roll).max()) for roll in rolls) for rolls in rolled]
    print_head("Music", "Median likeness", f"Share at {ALIKE} or more")
    for name, values in (
        ("A re-timed, transposed copy, to its own track", own),
        ("The same copy, to the nearest other track", others),
        (f"{_SECONDS} s of default output, to the nearest recording", [piece.matches[0].likeness for piece in pieces]),
        (f"The same, to the nearest of {_SONGS} composed excerpts", to_songs),
    ):
        print_row([name, float(np.median(values)), float(np.mean(np.array(values) >= ALIKE))])
    print(f"\nOutputs that owe a credit: {np.mean([bool(piece.credits) for piece in pieces]):.2f}")
    heard = [on_beat(p.beats.within(_SECONDS), heard_beats(p.sound)) for p in pieces]
    print(f"On-beat against the beats that were given: {np.mean(heard):.2f}")


if __name__ == "__main__":
    main(data_folder(__doc__))
