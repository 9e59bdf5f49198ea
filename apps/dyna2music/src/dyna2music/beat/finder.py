"""From dancers' joints to their beats and bars."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch
from scipy.special import expit

from dance_core.metrics.tempo import octave_error
from dance_core.pose.poses import RATE
from dance_core.pose.simulation import mirror
from dance_core.rhythm.beats import Beats
from dance_core.rhythm.decoder import best_path
from dyna2music.beat.evidence import Evidence, gather_evidence
from dyna2music.beat.networks import Networks
from dyna2music.dancer import Dancer
from dyna2music.model.periodicity import FASTEST, SLOWEST

_TEMPOS = np.geomspace(SLOWEST, FASTEST, 733)  # 0.15% apart
_SAME_READING = 0.07
# A logistic fit of right tempo to the margin, on dances that the networks were not trained on.
_CONFIDENCE_SLOPE, _CONFIDENCE_BIAS = 0.4, -1.7


class BeatFinder:
    def __init__(self, networks: Networks) -> None:
        self._networks = networks

    @torch.inference_mode()
    def __call__(self, dancer: Dancer, bpm: float | None = None) -> Beats:
        """With `bpm`, only the phase is found. In a group, the partners have a say too."""
        evidence = [gather_evidence(self._networks, dancer.points, dancer.solid)]
        evidence += [gather_evidence(self._networks, points) for points in dancer.partners]
        duration = len(dancer.points) / RATE
        if bpm is None:
            beats = _best_reading(evidence, [frame / RATE for frame in dancer.breaks], duration)
        else:
            beats = Beats.steady(bpm, _first_beat(evidence, bpm, duration), duration)
        bars = self._networks.bars
        points = dancer.points[None].to(bars.device)
        place = points.new_tensor(beats.place(np.arange(points.shape[1]) / RATE)).clamp_min(-0.99).expand(2, -1)
        return replace(beats, downbeat=int(bars(torch.cat([points, mirror(points)]), place).sum(0).argmax()))


def _scores(evidence: Sequence[Evidence], tempos: np.ndarray) -> Iterator[np.ndarray]:
    """Dancers of one choreography mislead alike, so two count for less than twice one."""
    each = zip(*(dancer.scores(tempos) for dancer in evidence), strict=True)
    present = np.sum([dancer.weight.numpy() for dancer in evidence], 0)
    return (np.sum(scores, 0) / np.sqrt(max(count, 1)) for scores, count in zip(each, present, strict=True))


def _best_reading(evidence: Sequence[Evidence], cuts: list[float], duration: float) -> Beats:
    """The scores are worked out for each path anew, since those of half an hour would fill half a gigabyte."""
    path = best_path(_scores(evidence, _TEMPOS), _TEMPOS, cuts)
    barred = np.where(octave_error(_TEMPOS, float(np.median(path.bpm))) < _SAME_READING, -np.inf, 0).astype(np.float32)
    rival = best_path((scores + barred[:, None] for scores in _scores(evidence, _TEMPOS)), _TEMPOS, cuts)
    margin = (path.score - rival.score) / np.sqrt(max(float(evidence[0].weight.sum()), 1))
    confidence = float(expit(_CONFIDENCE_SLOPE * margin + _CONFIDENCE_BIAS))
    return Beats(path.beats(duration), confidence, float(np.median(rival.bpm)))


def _first_beat(evidence: Sequence[Evidence], bpm: float, duration: float) -> float:
    """A time at which a beat of this tempo falls. The networks are asked about it in an octave that they know."""
    known = np.array([bpm * 2 if bpm < SLOWEST else bpm / 2 if bpm > FASTEST else bpm])
    return float(best_path(_scores(evidence, known), known, steady=True).beats(duration)[0])
