"""On-beat and right tempo for real videos, from a silent, renamed copy to the written sound."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from librosa import clicks

from benchmarks import copies
from benchmarks.tables import data_folder, print_head, print_row
from dance_core.audio.reading import read_audio
from dance_core.audio.sound import Sound
from dance_core.metrics.listening import heard_beats
from dance_core.metrics.tempo import f_measure, on_beat, right_tempo, tempo_of
from dance_core.video.clip import Clip
from dyna2music import Dyna2Music

_RATE, _SEEDS, _CUTS, _GUESSES = 22_050, 1, 1, 200


def _copies(video: Path, cut: bool, random: np.random.Generator, folder: Path) -> Iterator[tuple[Path, float]]:
    """Each copy, and the time in the source at which it starts. A cut takes up to a quarter off the front."""
    for _ in range(_CUTS if cut else 1):
        start = random.uniform(0.1, Clip.open(video).duration / 4) if cut else 0
        path = copies.save(copies.shots(video, start), folder / "clip.mp4")
        yield path, Clip.open(path).origin


def _scores(model: Dyna2Music, path: Path, truth: np.ndarray, bpm: float, random: np.random.Generator) -> list[float]:
    clip = model.watch(path)
    beats, truth = model.find_beats(clip), truth[(truth >= 0) & (truth < clip.duration)]
    heard = []
    for seed in random.integers(10**6, size=_SEEDS):
        model.compose(beats, clip, seed=int(seed)).save(result := path.with_name("result.mp4"))
        heard.append(heard_beats(read_audio(result)))
    click = clicks(times=np.arange(0, clip.duration, 0.5), sr=_RATE, length=round(clip.duration * _RATE))
    guesses = [np.arange(random.uniform(0, gap), clip.duration, gap) for gap in 60 / random.uniform(80, 140, _GUESSES)]
    return [
        float(np.mean([on_beat(truth, found) for found in heard])),
        on_beat(truth, beats.within(clip.duration)),
        on_beat(truth, heard_beats(Sound(click, _RATE))),
        float(np.mean([on_beat(truth, guess) for guess in guesses])),
        float(np.mean([right_tempo(bpm, tempo_of(found)) for found in heard])),
        float(np.mean([right_tempo(bpm, tempo_of(guess)) for guess in guesses])),
    ]


def _agreement(model: Dyna2Music, video: Path, folder: Path) -> float:
    """The F-measure between a clip's beats and those of a rotated copy at a variable rate."""
    plain = copies.save(copies.shots(video), folder / "plain.mp4")
    turned = copies.save(copies.unevenly(copies.shots(video)), folder / "turned.mov", rotation=90)
    duration = Clip.open(plain).duration - 0.1
    return f_measure(model.find_beats(plain).within(duration), model.find_beats(turned).within(duration))


def main(data: Path) -> None:
    labels, model = json.loads((data / "videos" / "beats.json").read_text()), Dyna2Music()
    groups = {
        group: {data / "videos" / name: np.array(t) for name, t in labels.items() if name.startswith(group) and t}
        for group in ("studio", "wild")
    }
    with tempfile.TemporaryDirectory() as scratch:
        print_head("Videos", "On-beat", "Beats alone", "120 BPM click", "Chance", "Right tempo", "Chance")
        for (group, videos), cut in ((item, cut) for item in groups.items() for cut in (False, True)):
            random = np.random.default_rng(0)
            rows = [
                _scores(model, path, truth - start, tempo_of(truth), random)
                for video, truth in videos.items()
                for path, start in _copies(video, cut, random, Path(scratch))
            ]
            print_row([f"{len(videos)} {group}, {'cut anywhere' if cut else 'uncut'}", *np.mean(rows, 0)])
        print_head("Videos", "Same beats when rotated and at a variable rate (F-measure of 0.9 or more)")
        for group, videos in groups.items():
            same = sum(_agreement(model, video, Path(scratch)) >= 0.9 for video in videos)
            print_row([group, f"{same} of {len(videos)}"])


if __name__ == "__main__":
    main(data_folder(__doc__))
