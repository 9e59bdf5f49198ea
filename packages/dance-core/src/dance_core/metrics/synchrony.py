"""BCS, BHS, F1, CSD and HSD: how well generated music's onsets match the true music's. Onsets are in seconds.

Chance grows with the number of onsets, so compare with the score of shifted or unrelated music.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dance_core.metrics.tempo import count_matches


class Synchrony(NamedTuple):
    """Each is from 0 to 1. Papers give them as percentages."""

    bcs: float  # the share of generated onsets that match
    bhs: float  # the share of true onsets that are matched
    f1: float
    csd: float  # the standard deviation of BCS over clips
    hsd: float  # and of BHS


def _summary(counts: list[tuple[int, int, int]]) -> tuple[Synchrony, float]:
    """From each clip's hits, true events and generated events. Also gives the F1 of the two means."""
    hits, true, generated = np.array(counts, float).T
    bcs, bhs, f1 = (
        hits / np.maximum(generated, 1),
        hits / np.maximum(true, 1),
        2 * hits / np.maximum(true + generated, 1),
    )
    csd, hsd = (float(share.std(ddof=1)) if len(share) > 1 else 0.0 for share in (bcs, bhs))
    mean = Synchrony(float(bcs.mean()), float(bhs.mean()), float(f1.mean()), csd, hsd)
    return mean, 2 * mean.bcs * mean.bhs / max(mean.bcs + mean.bhs, 1e-12)


def onset_synchrony(clips: Iterable[tuple[np.ndarray, np.ndarray]], window: float = 0.05) -> Synchrony:
    """Dyna2Music's protocol, for (true, generated) pairs: one-to-one matches within 50 ms, averaged over clips."""
    return _summary([(count_matches(true, made, window), len(true), len(made)) for true, made in clips])[0]


def binned_synchrony(clips: Iterable[tuple[np.ndarray, np.ndarray]]) -> Synchrony:
    """LORIS's protocol: a hit is a whole second in which both have an onset. Any busy music scores near 1."""
    seconds = [(set(np.floor(true)), set(np.floor(made))) for true, made in clips]
    scores, f1 = _summary([(len(true & made), len(true), len(made)) for true, made in seconds])
    return scores._replace(f1=f1)
