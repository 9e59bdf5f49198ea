"""From a dancer's joints to their beats."""

from collections.abc import Collection

import numpy as np
import torch
from scipy.special import expit

from dance_core.metrics.tempo import octave_error
from dance_core.pose.poses import RATE
from dance_core.rhythm.beats import Beats
from dance_core.rhythm.decoder import best_path
from dyna2music.beat.evidence import Evidence, gather_evidence
from dyna2music.model.periodicity import FASTEST, SLOWEST, Periodicity
from dyna2music.model.pulse import Pulse

_TEMPOS = np.geomspace(SLOWEST, FASTEST, 733)  # 0.15% apart
_SAME_READING = 0.07
# A logistic fit of right tempo to the margin, on dances that the networks were not trained on.
_CONFIDENCE_SLOPE, _CONFIDENCE_BIAS = 0.43, -1.53


class BeatFinder:
    def __init__(self, pulse: Pulse, periodicity: Periodicity) -> None:
        self._networks = pulse, periodicity

    @torch.inference_mode()
    def __call__(self, points: np.ndarray, cuts: Collection[int] = (), bpm: float | None = None) -> Beats:
        """`points` is (frames, 15, 2) at 30 Hz, NaN where unseen. With `bpm`, only the phase is found."""
        evidence = gather_evidence(torch.as_tensor(points, dtype=torch.float32), *self._networks)
        duration = len(points) / RATE
        if bpm is not None:
            return Beats.steady(bpm, _first_beat(evidence, bpm, duration), duration)
        cut_times = [frame / RATE for frame in cuts]
        path = best_path(evidence.scores(_TEMPOS), _TEMPOS, cut_times)
        chosen = float(np.median(path.bpm))
        barred = np.where(octave_error(_TEMPOS, chosen) < _SAME_READING, -np.inf, 0).astype(np.float32)[:, None]
        rival = best_path((scores + barred for scores in evidence.scores(_TEMPOS)), _TEMPOS, cut_times)
        margin = (path.score - rival.score) / np.sqrt(max(float(evidence.weight.sum()), 1))
        confidence = float(expit(_CONFIDENCE_SLOPE * margin + _CONFIDENCE_BIAS))
        return Beats(path.beats(duration), confidence, float(np.median(rival.bpm)))


def _first_beat(evidence: Evidence, bpm: float, duration: float) -> float:
    """A time at which a beat of this tempo falls. The networks are asked about it in an octave that they know."""
    known = np.array([bpm * 2 if bpm < SLOWEST else bpm / 2 if bpm > FASTEST else bpm])
    return float(best_path(evidence.scores(known), known, steady=True).beats(duration)[0])
