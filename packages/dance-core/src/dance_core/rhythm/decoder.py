"""Turns evidence into beats: the best path through tempo and phase, which may drift slowly or jump."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np
from scipy.signal import savgol_filter

PHASES = 48
STEP_SECONDS = 16 / 30
# Most dances are to a record, so a path pays dearly for anything but a constant tempo.
DRIFT_COST, _JUMP_COST, _JUMP_COST_AT_CUT = 1.5, 45.0, 15.0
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
        middles = (np.arange(len(self.bpm)) + 0.5) * STEP_SECONDS
        edges = [-1.5, *(self.jumps * STEP_SECONDS), duration + 1.5]
        beats = np.empty(0)
        for steps, start, end in zip(np.split(np.arange(len(middles)), self.jumps), edges, edges[1:], strict=False):
            rate, times = self.bpm[steps] / 60, middles[steps]
            steady = np.concatenate([[0], np.cumsum(rate[1:] * STEP_SECONDS)])
            place = steady + np.unwrap(self.phase[steps] - steady, period=1)
            if len(steps) > 2:  # takes out the steps of the phase grid
                place = savgol_filter(place, min(_SMOOTHING_STEPS, len(steps) - 1 + len(steps) % 2), 1)
            ends = place[0] + (start - times[0]) * rate[0], place[-1] + (end - times[-1]) * rate[-1]
            found = np.interp(np.arange(np.ceil(ends[0]), ends[1]), [ends[0], *place, ends[1]], [start, *times, end])
            # At a jump, one long beat is less jarring than a very short one.
            beats = np.concatenate([beats, found[found > beats.max(initial=-np.inf) + 0.6 / rate[0]]])
        return beats


def best_path(
    evidence: Iterable[np.ndarray], bpm: np.ndarray, cuts: Collection[float] = (), drift_cost: float | None = DRIFT_COST
) -> Path:
    """Viterbi over these tempos, which rise in small steps.

    For each step of time, the evidence is (tempos, PHASES): the log likelihood of each tempo with each phase at the
    step's middle. `cuts` are times at which a jump costs less. `drift_cost` is that of a move to the next tempo
    or phase; with None, the path never changes.
    """
    total, cut_steps = np.zeros((len(bpm), PHASES), np.float32), {round(time / STEP_SECONDS) for time in cuts}
    moves, leaders = [], []

    def advance(step: int) -> np.ndarray:
        # Rounding the running total keeps a constant tempo's phase exact over any length.
        before, after = (np.rint(steps * STEP_SECONDS * bpm / 60 * PHASES).astype(int) for steps in (step - 1, step))
        return after - before

    for step, scores in enumerate(evidence):
        leaders.append(int(total.argmax()))
        move = np.zeros(total.shape, np.int8)
        if drift_cost is not None:
            total, move = _change(total, drift_cost, _JUMP_COST_AT_CUT if step in cut_steps else _JUMP_COST)
        moves.append(move)
        laps = np.lib.stride_tricks.sliding_window_view(np.tile(total, 2), PHASES, axis=1)
        total = laps[np.arange(len(bpm)), -advance(step) % PHASES] + scores

    tempo, phase = divmod(int(total.argmax()), PHASES)
    states, jumps = [], []
    for step in reversed(range(len(moves))):
        states.append((tempo, phase))
        phase = (phase - advance(step)[tempo]) % PHASES
        taken = int(moves[step][tempo, phase])
        tempo += (taken == _SLOWER) - (taken == _FASTER)
        phase = (phase + (taken == _EARLIER) - (taken == _LATER)) % PHASES
        if taken == _JUMP:
            jumps.append(step)
            tempo, phase = divmod(leaders[step], PHASES)
    tempos, phases = np.array(states[::-1]).T
    return Path(bpm[tempos], phases / PHASES, np.array(jumps[::-1], int), float(total.max()))


def _change(total: np.ndarray, drift_cost: float, jump_cost: float) -> tuple[np.ndarray, np.ndarray]:
    """The best score with which each state can be reached by one move, and that move."""
    drifted = np.pad(total - np.float32(drift_cost), ((1, 1), (0, 0)), constant_values=-np.inf)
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
