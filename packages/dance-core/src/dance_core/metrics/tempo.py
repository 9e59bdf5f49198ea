"""Whether music is on a dance's beat. Beats are rising times in seconds."""

import numpy as np

ON_BEAT_WINDOW = 0.07
TEMPO_TOLERANCE = 0.025


def count_matches(reference: np.ndarray, estimate: np.ndarray, window: float) -> int:
    """The most one-to-one pairs of events that lie within `window` seconds of each other."""
    matches = free = 0
    for time in reference:
        free = max(free, int(np.searchsorted(estimate, time - window)))
        if free < len(estimate) and estimate[free] <= time + window:
            matches, free = matches + 1, free + 1
    return matches


def f_measure(reference: np.ndarray, estimate: np.ndarray, window: float = ON_BEAT_WINDOW) -> float:
    """From 0 to 1, and 0 if either is empty."""
    return 2 * count_matches(reference, estimate, window) / max(len(reference) + len(estimate), 1)


def on_beat(true_beats: np.ndarray, beats: np.ndarray) -> float:
    """The F-measure at 70 ms against the best of the true, double and half tempo. The off-beat is wrong."""
    double = np.sort(np.concatenate([true_beats, (true_beats[1:] + true_beats[:-1]) / 2]))
    return max(f_measure(reference, beats) for reference in (true_beats, double, true_beats[::2], true_beats[1::2]))


def tempo_of(beats: np.ndarray) -> float:
    """In beats a minute, or NaN for fewer than two beats. A skipped or added beat does not move it."""
    gaps = np.diff(beats)
    if not len(gaps):
        return float("nan")
    usual = np.quantile(gaps, 0.5, method="nearest")
    return 60 / float(gaps[np.abs(gaps / usual - 1) < 0.1].mean())


def octave_error(bpm: np.ndarray | float, other: float) -> np.ndarray:
    """How far a tempo is, as a share, from the nearest of another, its double and its half."""
    errors: np.ndarray = np.abs(np.divide.outer(bpm, other * np.array([0.5, 1, 2])) - 1).min(-1)
    return errors


def right_tempo(true_bpm: float, bpm: float) -> bool:
    """Whether the tempo is within 2.5% of the true one, its double or its half."""
    return bool(octave_error(bpm, true_bpm) <= TEMPO_TOLERANCE)
