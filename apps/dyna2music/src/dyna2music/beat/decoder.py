"""Turns evidence into beats: the best path through tempo and phase, which may drift slowly or jump."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import torch
from scipy.signal import savgol_filter

from dance_core.pose.poses import RATE
from dyna2music.beat.evidence import STEP, Evidence

_PHASES = 48
# Most dances are to a record, so a path pays dearly for anything but a constant tempo.
_DRIFT_COST, _JUMP_COST, _JUMP_COST_AT_CUT = 1.5, 45.0, 15.0
_STAY, _SLOWER, _FASTER, _EARLIER, _LATER, _JUMP = range(6)
_SMOOTHING_STEPS = 15


@dataclass(frozen=True)
class Path:
    bpm: np.ndarray  # (steps,)
    phase: np.ndarray  # (steps,): in beats, at each step's middle
    jumps: np.ndarray  # the steps that owe nothing to the one before
    score: float

    def beats(self, duration: float) -> np.ndarray:
        """The times of the beats, from one before 0 to one after `duration`."""
        middles = (np.arange(len(self.bpm)) * STEP + (STEP - 1) / 2) / RATE
        edges = [-1.5, *(self.jumps * STEP / RATE), duration + 1.5]
        beats = np.empty(0)
        for steps, start, end in zip(np.split(np.arange(len(middles)), self.jumps), edges, edges[1:], strict=False):
            rate, times = self.bpm[steps] / 60, middles[steps]
            steady = np.concatenate([[0], np.cumsum(rate[1:] * STEP / RATE)])
            place = steady + np.unwrap(self.phase[steps] - steady, period=1)
            if len(steps) > 2:  # takes out the steps of the phase grid
                place = savgol_filter(place, min(_SMOOTHING_STEPS, len(steps) - 1 + len(steps) % 2), 1)
            ends = place[0] + (start - times[0]) * rate[0], place[-1] + (end - times[-1]) * rate[-1]
            found = np.interp(np.arange(np.ceil(ends[0]), ends[1]), [ends[0], *place, ends[1]], [start, *times, end])
            # At a jump, one long beat is less jarring than a very short one.
            beats = np.concatenate([beats, found[found > beats.max(initial=-np.inf) + 0.6 / rate[0]]])
        return beats


def best_path(
    evidence: Evidence,
    bpm: np.ndarray,
    cuts: Collection[int] = (),
    *,
    barred: np.ndarray | None = None,
    steady: bool = False,
) -> Path:
    """Viterbi over these tempos, which rise in small steps, but for any that are `barred`.

    `cuts` are frames at which a jump costs less. A `steady` path never changes.
    """
    steps, cut_steps = len(evidence.weight), {round(frame / STEP) for frame in cuts}
    # Rounding the running total keeps a constant tempo's phase exact over any length.
    advances = np.diff(np.rint(np.arange(-1, steps)[:, None] * bpm / 60 * STEP / RATE * _PHASES).astype(int), axis=0)
    total = np.zeros((len(bpm), _PHASES), np.float32)
    moves, leaders = np.zeros((steps, *total.shape), np.int8), np.zeros(steps, int)
    for step, scores in enumerate(evidence.scores(torch.tensor(bpm, dtype=torch.float32), _PHASES)):
        leaders[step] = total.argmax()
        if not steady:
            total, moves[step] = _change(total, _JUMP_COST_AT_CUT if step in cut_steps else _JUMP_COST)
        laps = np.lib.stride_tricks.sliding_window_view(np.tile(total, 2), _PHASES, axis=1)
        total = laps[np.arange(len(bpm)), -advances[step] % _PHASES] + scores.numpy()
        if barred is not None:
            total[barred] = -np.inf

    tempo, phase = divmod(int(total.argmax()), _PHASES)
    states, jumps = [], []
    for step in reversed(range(steps)):
        states.append((tempo, phase))
        phase = (phase - advances[step, tempo]) % _PHASES
        move = int(moves[step, tempo, phase])
        tempo += (move == _SLOWER) - (move == _FASTER)
        phase = (phase + (move == _EARLIER) - (move == _LATER)) % _PHASES
        if move == _JUMP:
            jumps.append(step)
            tempo, phase = divmod(int(leaders[step]), _PHASES)
    tempos, phases = np.array(states[::-1]).T
    return Path(bpm[tempos], phases / _PHASES, np.array(jumps[::-1], int), float(total.max()))


def _change(total: np.ndarray, jump_cost: float) -> tuple[np.ndarray, np.ndarray]:
    """The best score with which each state can be reached by one move, and that move."""
    drifted = np.pad(total - np.float32(_DRIFT_COST), ((1, 1), (0, 0)), constant_values=-np.inf)
    options = {
        _SLOWER: drifted[2:],
        _FASTER: drifted[:-2],
        _EARLIER: np.roll(drifted[1:-1], -1, 1),
        _LATER: np.roll(drifted[1:-1], 1, 1),
        _JUMP: total.max() - np.float32(jump_cost),
    }
    best, moves = total, np.full(total.shape, _STAY, np.int8)
    for move, option in options.items():
        moves[option > best] = move
        best = np.maximum(best, option)
    return best, moves
