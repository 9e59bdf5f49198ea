"""Trains a generator on a repertoire."""

from collections.abc import Mapping
from pathlib import Path

import torch

from cafedance.model.generator import Brief, Generator
from cafedance.training.objective import Objective, flow_loss, noised
from cafedance.training.repertoire import Repertoire
from dance_core.learning.hardware import Hardware
from dance_core.learning.training import Announce, Schedule, fit, own_loss
from dance_core.learning.weights import Model

_SCORED_BATCHES = 4


def train_on(
    generator: Generator,
    repertoire: Repertoire,
    unseen: Repertoire | None,
    schedule: Schedule,
    batch: int,
    folder: Path,
    hardware: Hardware,
    announce: Announce,
) -> None:
    """Keep `cafe.safetensors` and its curves in the folder, and go on from there if a run was stopped."""

    def error_on(dances: Repertoire) -> float:
        clean, _, _, *told = (tensor.to(generator.device) for tensor in dances.draw(batch, generator))
        brief, (noisy, t) = Brief(*told), noised(clean)
        return float(flow_loss(generator(noisy, t, brief).motion, clean, t))

    def score(_: Model) -> Mapping[str, float]:
        sets = {"flow": repertoire} | ({"unseen_flow": unseen} if unseen else {})
        return {name: sum(error_on(s) for _ in range(_SCORED_BATCHES)) / _SCORED_BATCHES for name, s in sets.items()}

    def draw(step: int) -> tuple[object, ...]:
        return step / schedule.steps, *repertoire.draw(batch, generator)

    torch.manual_seed(schedule.seed)
    objective = Objective(generator).requires_grad_(True).train()
    fit(objective, draw, own_loss, schedule, folder, score, hardware, announce=announce)
