"""The beat finder on simulated video of AIST++ test freestyles, and whether its confidence means what it says."""

from pathlib import Path

import numpy as np
import torch

from benchmarks.tables import data_folder, print_head, print_row
from dance_core.aist import dances
from dance_core.metrics.tempo import on_beat, right_tempo, tempo_of
from dance_core.pose.poses import RATE
from dyna2music import Dyna2Music
from dyna2music.dancer import Dancer
from dyna2music.training.filming import Filming

_CLIPS = 60


def main(data: Path) -> None:
    model = Dyna2Music()
    filming = Filming([dance for dance in dances(data / "aistpp", "test") if dance.is_freestyle])
    torch.manual_seed(0)
    print_head("Test freestyles", "Beats alone", "120 BPM grid", "Right tempo")
    results = []
    for seconds in (5, 10, 24):
        rows = []
        for points, place in zip(*(part.numpy() for part in filming.draw(_CLIPS, seconds * RATE)), strict=True):
            truth = np.interp(np.arange(np.ceil(place[0]), place[-1]), place, np.arange(len(place)) / RATE)
            beats = model.find_beats(Dancer(torch.from_numpy(points), seconds))
            right = right_tempo(tempo_of(truth), beats.bpm)
            rows.append((on_beat(truth, beats.within(seconds)), on_beat(truth, np.arange(0, seconds, 0.5)), right))
            results.append((beats.confidence, right))
        print_row([f"{seconds} s", *np.mean(rows, 0)])
    confidence, rights = np.array(results, float).T
    print_head("Confidence", "Clips", "Right tempo")
    for name, low, high in (("unsure", 0, 0.6), ("fairly sure", 0.6, 0.85), ("sure", 0.85, 1.01)):
        chosen = (low <= confidence) & (confidence < high)
        print_row([name, int(chosen.sum()), rights[chosen].mean()])


if __name__ == "__main__":
    main(data_folder(__doc__))
