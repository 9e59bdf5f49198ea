import numpy as np
import pytest
import torch

from dance_core.metrics.tempo import f_measure
from dyna2music.beat.decoder import best_path
from dyna2music.beat.evidence import STEP, Evidence
from dyna2music.beat.grid import Beats

TEMPOS = np.geomspace(80, 160, 463)


def decode(bpm, unseen=slice(0)):
    """The true beats of these per-frame tempos, and those found from evidence that peaks at the true phase."""
    place, times = 0.3 + np.cumsum(bpm) / 60 / 30, np.arange(len(bpm)) / 30
    series = torch.zeros(len(bpm), 6, dtype=torch.complex64)
    series[:, 1] = 2 * torch.tensor(np.exp(-2j * np.pi * place))
    series[unseen] = 0
    steps = len(bpm) // STEP
    evidence = Evidence(series.view(steps, STEP, 6), torch.zeros(steps, 2, 6), torch.zeros(steps), torch.ones(steps))
    found = Beats(best_path(evidence, TEMPOS).beats(times[-1])).within(times[-1])
    return np.interp(np.arange(1, place[-1]), place, times), found


def test_a_constant_tempo_holds_for_minutes_and_through_a_gap():
    truth, found = decode(np.full(5600, 117.3), unseen=slice(1000, 1150))
    assert found == pytest.approx(truth, abs=0.04)


def test_a_drifting_tempo_is_followed():
    assert f_measure(*decode(np.linspace(110, 118, 1600))) > 0.95


def test_a_new_song_gets_a_new_tempo():
    truth, found = decode(np.repeat([96.0, 131.0], 800))
    assert f_measure(truth, found) > 0.95
    assert np.diff(found).min() > 0.25


def test_places_count_from_the_first_beat_and_run_past_the_ends():
    assert Beats.steady(120, 1.2, 2).place(np.array([-0.8, 0.2, 0.45, 10.2])) == pytest.approx([-2, 0, 0.5, 20])
