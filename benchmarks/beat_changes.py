"""The beats of AIST++ test freestyles whose tempo drifts, or that are cut or paused, beside the best steady grid."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.tables import data_folder, print_head, print_row
from dance_core.aist import Dance, dances
from dance_core.metrics.tempo import on_beat
from dance_core.motion.motion import Motion
from dance_core.pose.poses import RATE
from dyna2music import Dyna2Music

_SECONDS, _CLIPS, _FINE_RATE = 24, 27, 240
_CLOCK = np.arange(_SECONDS * RATE) / RATE
# For each second of a clip, the second of the dance that it shows. The argument is random, from -1 to 1.
_CHANGES: dict[str, Callable[[float], np.ndarray]] = {
    "steady": lambda _: _CLOCK,
    "15% faster or slower by the end": lambda x: np.cumsum(1.15 ** (np.sign(x) * (_CLOCK / _SECONDS - 0.5))) / RATE,
    "swaying by 3%, every 18 s": lambda x: np.cumsum(1 + 0.03 * np.sin(2 * np.pi * (_CLOCK / 18 + x))) / RATE,
    "1 to 3 s cut out": lambda x: _CLOCK + (2 + x) * (12 + 3 * x < _CLOCK),
}
_PAUSE = slice(10 * RATE, 14 * RATE)


def _clip(dance: Dance, shown: np.ndarray, random: np.random.Generator) -> tuple[Motion, np.ndarray]:
    whole = dance.read().resampled(_FINE_RATE)
    shown = shown + random.uniform(0, whole.duration - shown[-1])
    place = (shown - dance.first_beat) * dance.bpm / 60
    beats = np.interp(np.arange(np.ceil(place[0]), place[-1]), place, _CLOCK)
    is_shown = np.interp(beats, _CLOCK, np.gradient(shown) * RATE) < 2
    return replace(whole[(shown * _FINE_RATE).astype(int)], fps=RATE), beats[is_shown]


def _paused(motion: Motion, beats: np.ndarray) -> tuple[Motion, np.ndarray]:
    frames = np.arange(len(motion))
    frames[_PAUSE] = _PAUSE.start
    return motion[frames], beats


def _scores(model: Dyna2Music, clips: Sequence[tuple[Motion, np.ndarray]]) -> np.ndarray:
    rows = []
    for motion, true in clips:
        dancer = model.watch(motion)
        readings = model.find_beats(dancer), model.find_beats(dancer, bpm=60 / float(np.diff(true).mean()))
        rows.append([on_beat(true, beats.within(_SECONDS)) for beats in readings])
    return np.array(rows).mean(0)


def main(data: Path) -> None:
    model, freestyles = Dyna2Music(), [dance for dance in dances(data / "aistpp", "test") if dance.is_freestyle]

    def clips(change: str) -> list[tuple[Motion, np.ndarray]]:
        random = np.random.default_rng(0)
        shown = (_CHANGES[change](random.uniform(-1, 1)) for _ in range(_CLIPS))
        return [_clip(freestyles[number % len(freestyles)], times, random) for number, times in enumerate(shown)]

    print_head(f"{_CLIPS} test freestyles of {_SECONDS} s", "Beats alone", "A steady beat at the true mean tempo")
    for change in _CHANGES:
        print_row([change, *_scores(model, clips(change))])
    print_row(["frozen for 4 s", *_scores(model, [_paused(*clip) for clip in clips("steady")])])


if __name__ == "__main__":
    main(data_folder(__doc__))
