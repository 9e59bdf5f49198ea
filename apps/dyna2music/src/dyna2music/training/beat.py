"""The losses of the networks that find the beat and the bar."""

from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from dance_core.learning.weights import Model
from dance_core.pose.poses import RATE
from dyna2music.model.periodicity import TEMPOS
from dyna2music.model.pulse import PHASES, TASK_TEMPOS
from dyna2music.training.footage import Footage

_PHASE_WIDTH, _SCORED_BATCHES = 0.06, 16


def _phase_errors(beat: Tensor) -> Tensor:
    """How far each phase is from the true one, in beats."""
    return (beat[..., None] - torch.arange(PHASES, device=beat.device) / PHASES + 0.5) % 1 - 0.5


def _surprise(log_probabilities: Tensor, log_target: Tensor) -> Tensor:
    return -(log_target.softmax(-1) * log_probabilities).sum(-1).mean()


def pulse_loss(model: nn.Module, points: Tensor, beat: Tensor) -> Tensor:
    phase, tempo = model(points, with_tempo=True)
    ratio = (torch.gradient(beat, dim=1)[0][..., None] * RATE * 60 / TASK_TEMPOS.to(beat.device)).clamp_min(0.1).log()
    return _surprise(phase, -((_phase_errors(beat) / _PHASE_WIDTH) ** 2)) + 0.3 * _surprise(
        tempo, -((ratio / 0.03) ** 2)
    )


def periodicity_loss(model: nn.Module, points: Tensor, beat: Tensor) -> Tensor:
    frames = beat.shape[1]
    ratio = (TEMPOS.to(beat.device) * (frames - 1) / (beat[:, -1:] - beat[:, :1]) / RATE / 60).log()
    middle = _phase_errors((beat[:, frames // 2] + beat[:, (frames - 1) // 2]) / 2)
    target = -((ratio[:, :, None] / 0.015) ** 2) - (middle[:, None] / _PHASE_WIDTH) ** 2
    return _surprise(model(points).flatten(1), target.flatten(1))


def bar_loss(model: nn.Module, points: Tensor, beat: Tensor) -> Tensor:
    return F.cross_entropy(model(points, beat), -beat[:, 0].ceil().long() % 4)


def score(model: Model, loss: Callable[..., Tensor], unseen: Footage | None) -> dict[str, float]:
    if unseen is None:
        return {}
    losses = [float(loss(model, *(x.to(model.device) for x in unseen.draw(32)))) for _ in range(_SCORED_BATCHES)]
    return {"tune_loss": sum(losses) / len(losses)}
