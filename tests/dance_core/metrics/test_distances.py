import mir_eval
import numpy as np
import pytest
from scipy.linalg import sqrtm

from dance_core.metrics.frechet import diversity, fid, frechet_distance
from dance_core.metrics.synchrony import binned_synchrony, onset_synchrony


def normal(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape)


@pytest.mark.parametrize("samples", [5, 500])
def test_frechet_of_a_shift_and_a_scale_even_when_singular(samples):
    a = normal(0, samples, 72)
    a -= a.mean(0)
    assert frechet_distance(a, a) == pytest.approx(0, abs=1e-9)
    assert frechet_distance(a, 3 * a + 2) == pytest.approx(72 * 4 + 4 * a.var(0, ddof=1).sum())


def test_frechet_agrees_with_the_matrix_root():
    a, b = normal(0, 90, 6) @ normal(1, 6, 6), normal(2, 70, 6) @ normal(3, 6, 6)
    first, second = np.cov(a.T), np.cov(b.T)
    expected = np.square(a.mean(0) - b.mean(0)).sum() + np.trace(first + second - 2 * sqrtm(first @ second).real)
    assert frechet_distance(a, b) == pytest.approx(expected)


def test_a_constant_reference_feature_does_not_explode():
    reference = np.array([[0.0, 5], [4, 5]])
    assert fid(reference + np.array([2, 0.5]), reference) == pytest.approx(1 + 0.25)
    assert diversity(reference, reference) == 2


def test_synchrony_agrees_with_mir_eval():
    clips = [[np.sort(np.abs(normal([seed, count], count))) for count in (20, 33)] for seed in range(9)]
    f1, precision, recall = np.transpose([mir_eval.onset.f_measure(*clip, window=0.05) for clip in clips])
    expected = precision.mean(), recall.mean(), f1.mean(), precision.std(ddof=1), recall.std(ddof=1)
    assert onset_synchrony(clips) == pytest.approx(expected)


def test_binned_synchrony_counts_whole_seconds():
    assert binned_synchrony([(np.array([0.1, 1.1, 2.1, 3.1]), np.array([0.8, 0.9, 7]))]) == (0.5, 0.25, 1 / 3, 0, 0)
    assert onset_synchrony([(np.array([1.0]), np.array([]))]) == (0, 0, 0, 0, 0)
