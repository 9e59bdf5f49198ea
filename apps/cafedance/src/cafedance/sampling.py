"""Draws a dance of any length, eight beats at a time. Each window continues the last two beats of the one before."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from cafedance import cues, features
from cafedance.cues import Cues
from cafedance.features import FRAMES_A_BEAT
from cafedance.model.generator import NOISE, PATCH, WINDOW_BEATS, Brief, Generator, Habits
from dance_core.learning.devices import fast_precision
from dance_core.learning.flow import euler
from dance_core.progress import Progress

_WINDOW, _CONTEXT = WINDOW_BEATS * FRAMES_A_BEAT, 2 * FRAMES_A_BEAT
_STEPS, _GUIDANCE = 10, 1.0
# Left to continue itself, the model would repeat one move for ever. So some windows begin blind to the last.
_WINDOWS_A_MOVE, _FREE_UNTIL = 2, 0.15
# Moves peak at different moments, so a culture's mean pulse is fainter than any one move's. This is a move's size.
_PULSE_SIZE, _PULSE_VARIETY, _ENERGY_RANGE = 0.16, 0.03, (-0.1, 0.35)


class Attention(NamedTuple):
    """CAAM's attention, averaged over its heads and the flow's steps."""

    times: np.ndarray  # (tokens,) in seconds
    joints: np.ndarray  # (tokens, joints): each row sums to 1
    moments: np.ndarray  # (tokens,): how much the others in its window attend to each; 1 is the mean


class Sampler:
    def __init__(self, generator: Generator) -> None:
        self._generator = generator

    @torch.no_grad()
    def __call__(
        self, times: np.ndarray, culture: int, heard: Cues | None, seed: int, progress: Progress
    ) -> tuple[np.ndarray, Attention | None]:
        """The features of the frames at these times, which are a whole number of beats."""
        model, random, count = self._generator, torch.Generator().manual_seed(seed), len(times)
        starts = range(0, max(count - _CONTEXT, 1), _WINDOW - _CONTEXT)
        times = np.append(times, times[-1] + (times[-1] - times[-2]) * np.arange(1, starts[-1] + _WINDOW - count + 1))
        sound = heard.at(times) if heard else np.full((len(times), cues.COUNT), np.nan)
        energy = heard.energy(times) if heard else np.zeros(len(times))
        energy = energy + _phrasing(model.config["cultures"][model.cultures[culture]], len(times), seed)
        frames = torch.full((len(times), features.COUNT), torch.nan, device=model.device)
        attention = torch.zeros(len(times) // PATCH, features.JOINTS + 1)
        with fast_precision(model.device):
            for number, start in enumerate(starts):
                progress("dancing", start / count)
                window = slice(start, start + _WINDOW)
                bpm = 60 / FRAMES_A_BEAT / np.diff(times[window]).mean()
                told = [frames.new_tensor(x) for x in (bpm, energy[window], sound[window])] + [frames[window]]
                brief = Brief(torch.tensor([culture, -1], device=model.device), *(x.expand(2, *x.shape) for x in told))
                frames[window], looked = self._fill(brief, random, is_new_move=number % _WINDOWS_A_MOVE == 0)
                own = _CONTEXT // PATCH if start else 0  # the context's attention is that of the window that made it
                attention[start // PATCH :][own : _WINDOW // PATCH] = looked[own:]
        shares = attention[: count // PATCH].numpy()
        explained = Attention(times[PATCH // 2 : count : PATCH], shares[:, :-1], shares[:, -1]) if model.caam else None
        return (frames[:count] * model.spread + model.mean).cpu().numpy(), explained

    def _fill(self, brief: Brief, random: torch.Generator, is_new_move: bool) -> tuple[Tensor, Tensor]:
        """One window, and its attention. The dance is guided away from the brief's second row, of no culture."""
        known, attention = brief.known[0], torch.zeros(_WINDOW // PATCH, features.JOINTS + 1)

        def velocity(x: Tensor, t: Tensor) -> Tensor:
            told = brief._replace(known=brief.known * torch.nan) if is_new_move and t < _FREE_UNTIL else brief
            (own, anyones), joints, moments = self._generator(x.expand(2, -1, -1), t.expand(2), told)
            if joints is not None:
                attention.add_(torch.column_stack([joints[0], moments[0]]).cpu() / _STEPS)
            return (own + _GUIDANCE * (1 - t) * (own - anyones) - x) / (1 - t)

        noise = NOISE * torch.randn(1, *known.shape, generator=random).to(known.device)
        drawn = euler(velocity, noise, _STEPS)[0]
        # The model's own version of the context runs smoothly into what follows, so the old one fades into it.
        fade = torch.linspace(-1, 1, _CONTEXT, device=known.device).clamp_min(0)[:, None]
        drawn[:_CONTEXT] = torch.where(known.isnan(), drawn, known)[:_CONTEXT].lerp(drawn[:_CONTEXT], fade)
        return drawn, attention


def _phrasing(habits: Habits, frames: int, seed: int) -> np.ndarray:
    """What is added to the energy: for each move, its own level and its own version of the culture's pulse."""
    random, usual = np.random.default_rng(seed), np.array(habits["pulse"])
    length = _WINDOWS_A_MOVE * (_WINDOW - _CONTEXT)
    usual = _PULSE_SIZE * (usual - usual.mean()) / (usual.std() + 0.01)
    angles, moves = 2 * np.pi * np.arange(length) / FRAMES_A_BEAT, []
    for _ in range(frames // length + 1):
        own = _PULSE_VARIETY * sum(np.cos(cycles * angles + random.uniform(0, 2 * np.pi)) for cycles in (1, 2))
        moves.append(random.uniform(*_ENERGY_RANGE) + features.PULSE_GAIN * (np.resize(usual, length) + own))
    return np.concatenate([moves[0][:_CONTEXT], *moves])[:frames]
