"""The beats of AIST++ test freestyles before any music is made: what 3D adds, and what the tempo's errors cost."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.tables import data_folder, print_head, print_row
from dance_core.aist import dances
from dance_core.metrics.tempo import on_beat
from dyna2music import Dyna2Music
from dyna2music.evaluate import trials


def main(data: Path) -> None:
    model, freestyles = Dyna2Music(), [dance for dance in dances(data / "aistpp", "test") if dance.is_freestyle]
    print_head("Test freestyles", "Beats alone", "Without the 3D network", "Told the true tempo")
    for seconds, count in ((10, 90), (24, 36)):
        rows = []
        for case in trials(freestyles, {}, seconds, count, np.random.default_rng(3)):
            dancer = model.watch(case.motion())
            readings = (
                model.find_beats(dancer),
                model.find_beats(replace(dancer, solid=None)),
                model.find_beats(dancer, bpm=case.beats.bpm),
            )
            rows.append([on_beat(case.true_beats, beats.within(seconds)) for beats in readings])
        print_row([f"{count} of {seconds} s", *np.mean(rows, 0)])


if __name__ == "__main__":
    main(data_folder(__doc__))
