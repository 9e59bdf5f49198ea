"""What the networks say about each stretch of a dance, from overlapping windows."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from dance_core.learning.devices import fast_precision
from dance_core.learning.weights import Model
from dance_core.pose.poses import RATE
from dance_core.pose.simulation import mirror
from dance_core.rhythm import decoder
from dance_core.windows import window_starts
from dyna2music.beat.bounce import bounce
from dyna2music.beat.networks import Networks
from dyna2music.dynamics import Dynamics
from dyna2music.model.periodicity import FASTEST, SLOWEST
from dyna2music.model.pulse import PHASES, WINDOW

STEP = round(decoder.STEP_SECONDS * RATE)  # frames
_HARMONICS = 6
_PULSE_HOP, _BATCH = 48, 8
_PULSE_DOUBT = 0.01  # no frame can veto a phase
_PERIODICITY_WEIGHT, _BOUNCE_WEIGHT = 0.25, 1.0
_FLAT_SHARE = 0.5  # what all the 2D evidence counts for, beside the 3D
_STILL, _MOVING = -1.4, -0.8  # energies


@dataclass(frozen=True)
class Evidence:
    """Log likelihoods over the beat's phase, each held as a short Fourier series so that it can be shifted."""

    pulse: Tensor  # (steps, STEP, harmonics): each frame's
    periodicity: Tensor  # (steps, the network's tempos, harmonics): that of the window nearest to each step
    lead: Tensor  # (steps,): how many frames each step's middle is ahead of its window's
    bounce: Tensor  # (steps, the network's tempos): how far the joints bob at each tempo, whatever the phase
    weight: Tensor  # (steps,): the share of the step in which the dancer was seen moving

    def scores(self, tempos: np.ndarray) -> Iterator[np.ndarray]:
        """For each step, what the decoder reads: how well each tempo fits, with each phase at the step's middle."""
        bpm, phases = torch.tensor(tempos, dtype=torch.float32), decoder.PHASES
        turns = 2j * torch.pi * torch.arange(_HARMONICS)
        beats_a_frame = (bpm / 60 / RATE)[:, None]
        within_step = (turns * (beats_a_frame * (torch.arange(STEP) - STEP / 2))[..., None]).exp() / STEP
        by_phase = (turns[:, None] * torch.arange(phases) / phases).exp()
        last = self.periodicity.shape[1] - 1
        row = ((bpm / SLOWEST).log() / math.log(FASTEST / SLOWEST) * last).clamp(0, last - 1e-3)
        low, share = row.long(), row.frac()[:, None]
        for pulse, window, lead, bob, weight in zip(
            self.pulse, self.periodicity, self.lead, self.bounce, self.weight, strict=True
        ):
            repeats = (window[low] * (1 - share) + window[low + 1] * share) * (-turns * beats_a_frame * lead).exp()
            series = (within_step * pulse).sum(1) + _PERIODICITY_WEIGHT * weight * repeats
            bobbing = _BOUNCE_WEIGHT * weight * (bob[low, None] * (1 - share) + bob[low + 1, None] * share)
            yield ((series @ by_phase).real + bobbing).numpy()


def gather_evidence(networks: Networks, points: Tensor, solid: Tensor | None = None) -> Evidence:
    """`points` is (frames, 15, 2) at 30 Hz, NaN where unseen. `solid` is the same in 3D, if that is known."""
    frames, length = len(points), min(len(points), WINDOW)
    steps = -(-frames // STEP)
    # A dancer who holds still has no say, so the beat runs on through a pause.
    moving = (torch.from_numpy(Dynamics.of(points).energy).float() - _STILL).div(_MOVING - _STILL).clamp(0.02, 1)
    seen = points.isfinite().all(2).any(1) * moving

    votes, flat_share = _phases(networks.pulse, points), 1 if solid is None else _FLAT_SHARE
    if solid is not None:
        votes = _phases(networks.groove, solid).lerp(votes, flat_share)
    per_frame = _series(votes) * seen[:, None]

    middles = torch.arange(steps) * STEP + STEP / 2
    starts = (middles - (length - 1) / 2).long().clamp(0, frames - length)
    distinct, window = starts.unique(return_inverse=True)
    per_window = _series(_ask(networks.periodicity, points, distinct, length))[window]

    padding = steps * STEP - frames
    return Evidence(
        pulse=F.pad(per_frame, (0, 0, 0, padding)).unflatten(0, (steps, STEP)),
        periodicity=flat_share * per_window,
        lead=middles - starts - (length - 1) / 2,
        bounce=flat_share * bounce(points, distinct, length)[window],
        weight=F.pad(seen, (0, padding)).unflatten(0, (steps, STEP)).mean(1),
    )


def _phases(network: Model, points: Tensor) -> Tensor:
    """(frames, PHASES): the log likelihood of each phase, from the windows that hold each frame."""
    frames, length = len(points), min(len(points), WINDOW)
    starts = torch.from_numpy(window_starts(frames, length, _PULSE_HOP))
    taper = torch.hann_window(length + 2, periodic=False)[1:-1, None].sqrt()
    votes = torch.zeros(frames, PHASES)
    with fast_precision(network.device):
        for start, guess in zip(starts, _ask(network, points, starts, length), strict=True):
            votes[start : start + length] += guess * taper
    return (votes / votes.sum(1, keepdim=True) + _PULSE_DOUBT).log()


def _ask(network: Model, points: Tensor, starts: Tensor, length: int) -> Tensor:
    """The network's answer for each window, averaged with that for its mirror image."""
    answers = []
    for batch in starts.split(_BATCH):
        windows = points[batch[:, None] + torch.arange(length)].to(network.device)
        answers.append(network(torch.cat([windows, mirror(windows)])).unflatten(0, (2, -1)).mean(0).cpu())
    return torch.cat(answers)


def _series(values: Tensor) -> Tensor:
    series: Tensor = torch.fft.rfft(values, norm="forward")[..., :_HARMONICS]
    series[..., 1:] *= 2
    return series
