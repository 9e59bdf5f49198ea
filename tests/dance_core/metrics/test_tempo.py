import mir_eval
import numpy as np
import pytest

from dance_core.metrics.tempo import f_measure, on_beat, right_tempo, tempo_of

BEATS = np.arange(21) * 0.5


@pytest.mark.parametrize("seed", range(20))
def test_f_measure_agrees_with_mir_eval(seed):
    a, b = (np.sort(np.random.default_rng([seed, count]).uniform(0, 4, count)) for count in (30, 41))
    assert f_measure(a, b) == pytest.approx(mir_eval.beat.f_measure(a, b))


@pytest.mark.parametrize(
    ("beats", "score"),
    [(BEATS + 0.06, 1), (BEATS[1::2], 1), (np.arange(41) / 4, 1), (BEATS + 0.1, 0), (BEATS[:0], 0)],
)
def test_on_beat(beats, score):
    assert on_beat(BEATS, beats) == score


def test_the_off_beat_gets_only_what_double_tempo_allows():
    assert on_beat(BEATS, BEATS[:-1] + 0.25) == pytest.approx(2 * 20 / (41 + 20))


def test_tempo_survives_a_skipped_beat():
    assert tempo_of(np.delete(BEATS, 7)) == pytest.approx(120)
    assert [right_tempo(120, bpm) for bpm in (122.9, 123.1, 59, 244, 80, np.nan)] == [1, 0, 1, 1, 0, 0]
