"""From dancers' joints to their beats and bars."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from scipy.special import expit

from dance_core.metrics.tempo import octave_error
from dance_core.pose.poses import RATE
from dance_core.pose.simulation import mirror
from dance_core.rhythm.beats import Beats
from dance_core.rhythm.decoder import DRIFT_COST, Path, best_path
from dyna2music.beat.evidence import Evidence, gather_evidence
from dyna2music.beat.networks import Networks
from dyna2music.dancer import Dancer
from dyna2music.model.periodicity import FASTEST, SLOWEST


class _Timing(NamedTuple):
    tempos: np.ndarray
    drift_cost: float


_RECORDED = _Timing(np.geomspace(SLOWEST, FASTEST, 733), DRIFT_COST)  # 0.15% apart
_LIVE = _Timing(_RECORDED.tempos[::4], 0.7)  # musicians who speed up, or sway
# A live path also bends to a dancer's slips, so it always gains a little, and must win by more than that.
_LIVE_MARGIN, _LIVE_MARGIN_A_STEP = 4.0, 0.35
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

    def decode(timing: _Timing, barred: np.ndarray | float = 0.0) -> Path:
        scores = (step + barred for step in _scores(evidence, timing.tempos))
        return best_path(scores, timing.tempos, cuts, timing.drift_cost)

    steps, recorded, live = float(evidence[0].weight.sum()), decode(_RECORDED), decode(_LIVE)
    is_live = live.score - recorded.score > _LIVE_MARGIN + _LIVE_MARGIN_A_STEP * steps
    timing, path = (_LIVE, live) if is_live else (_RECORDED, recorded)
    is_same = octave_error(timing.tempos, float(np.median(path.bpm)))[:, None] < _SAME_READING
    rival = decode(timing, np.where(is_same, -np.inf, 0).astype(np.float32))
    margin = (path.score - rival.score) / np.sqrt(max(steps, 1))
    confidence = float(expit(_CONFIDENCE_SLOPE * margin + _CONFIDENCE_BIAS))
    return Beats(path.beats(duration), confidence, float(np.median(rival.bpm)))


def _first_beat(evidence: Sequence[Evidence], bpm: float, duration: float) -> float:
    """A time at which a beat of this tempo falls. The networks are asked about it in an octave that they know."""
    known = np.array([bpm * 2 if bpm < SLOWEST else bpm / 2 if bpm > FASTEST else bpm])
    return float(best_path(_scores(evidence, known), known, drift_cost=None).beats(duration)[0])
