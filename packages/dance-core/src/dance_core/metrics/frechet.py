"""Distances between sets of feature vectors, each (samples, features)."""

import numpy as np
from scipy.spatial.distance import pdist


def frechet_distance(a: np.ndarray, b: np.ndarray) -> float:
    """|mean_a - mean_b|^2 + tr(cov_a + cov_b - 2 sqrt(cov_a cov_b)), from 0 up.

    The root's trace is the sum of the singular values of one set's triangular factor times the other's. That needs no
    matrix square root, so it is exact even with fewer samples than features.
    """
    if min(len(a), len(b)) < 2:
        raise ValueError("each set needs at least two samples")
    a, b = a.astype(float), b.astype(float)
    first, second = (np.linalg.qr(x - x.mean(0), mode="r") / np.sqrt(len(x) - 1) for x in (a, b))
    spread = np.square(first).sum() + np.square(second).sum() - 2 * np.linalg.norm(first @ second.T, "nuc")
    return float(np.square(a.mean(0) - b.mean(0)).sum() + max(spread, 0))


def standardised(features: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """In the reference's standard deviations. A feature that is constant there keeps its own unit."""
    spread = reference.std(0)
    return (features - reference.mean(0)) / np.where(spread > 1e-8, spread, 1)


def fid(features: np.ndarray, reference: np.ndarray) -> float:
    """The Fréchet distance after standardising both sets by the reference."""
    return frechet_distance(standardised(features, reference), standardised(reference, reference))


def diversity(features: np.ndarray, reference: np.ndarray) -> float:
    """The mean distance between two samples, after standardising by the reference."""
    return float(pdist(standardised(features, reference)).mean())
