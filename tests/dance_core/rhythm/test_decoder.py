import numpy as np
import pytest

from dance_core.metrics.tempo import f_measure
from dance_core.rhythm.beats import Beats
from dance_core.rhythm.decoder import PHASES, STEP_SECONDS, best_path

TEMPOS = np.geomspace(80, 160, 463)


def decode(bpm, unseen=range(0)):
    """The true beats of these per-step tempos, and those found from evidence that peaks at the true phase."""
    place, times = 0.3 + np.cumsum(bpm) / 60 * STEP_SECONDS, (np.arange(len(bpm)) + 0.5) * STEP_SECONDS
    evidence = np.float32(3 * np.cos(2 * np.pi * (np.arange(PHASES) / PHASES - place[:, None])))
    evidence[unseen] = 0
    found = best_path(evidence[:, None], TEMPOS).beats(times[-1])
    truth = np.interp(np.arange(np.ceil(place[0]), place[-1]), place, times)
    return truth, found[(found > truth[0] - 0.1) & (found < truth[-1] + 0.1)]


def test_a_constant_tempo_holds_for_minutes_and_through_a_gap():
    truth, found = decode(np.full(350, 117.3), unseen=range(60, 70))
    assert found == pytest.approx(truth, abs=0.04)


def test_a_drifting_tempo_is_followed():
    assert f_measure(*decode(np.linspace(110, 118, 100))) > 0.95


def test_a_new_song_gets_a_new_tempo():
    truth, found = decode(np.repeat([96.0, 131.0], 50))
    assert f_measure(truth, found) > 0.95
    assert np.diff(found).min() > 0.25


def test_places_count_from_the_first_beat_and_run_past_the_ends():
    assert Beats.steady(120, 1.2, 2).place(np.array([-0.8, 0.2, 0.45, 10.2])) == pytest.approx([-2, 0, 0.5, 20])
