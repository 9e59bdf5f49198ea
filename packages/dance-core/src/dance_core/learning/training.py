"""The training loop: by default, Muon on the blocks' matrices and AdamW on the rest, through Fabric."""

import json
import time
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from dance_core.atomic import atomic
from dance_core.learning.fabric import launch
from dance_core.learning.hardware import Hardware
from dance_core.learning.muon import Muon
from dance_core.learning.weights import Model

Announce = Callable[[Mapping[str, float]], None]
_WARM_UP_STEPS, _COOLING_SHARE, _REPORTS = 100, 0.6, 12


@dataclass(frozen=True)
class Schedule:
    steps: int
    rate: float = 2e-3
    decay: float = 0.05
    seed: int = 0

    def factor(self, step: int) -> float:
        return min((step + 1) / min(_WARM_UP_STEPS, self.steps / 10), 1, (1 - step / self.steps) / _COOLING_SHARE)


def _is_inner(name: str) -> bool:
    return "blocks." in name or "adapters." in name


def default_optimisers(model: torch.nn.Module, schedule: Schedule) -> list[torch.optim.Optimizer]:
    inner = {name: p for name, p in model.named_parameters() if p.ndim == 2 and _is_inner(name) and p.requires_grad}
    outer = [p for name, p in model.named_parameters() if name not in inner and p.requires_grad]
    adam = torch.optim.AdamW(outer, schedule.rate / 2, betas=(0.9, 0.98), weight_decay=0, fused=True)
    if not inner:
        return [adam]
    return [Muon(list(inner.values()), schedule.rate, schedule.decay), adam]


def own_loss(model: torch.nn.Module, *batch: Any) -> Tensor:
    """The loss of a model whose answer is its loss."""
    return model(*batch)


def fit(
    model: Model,
    draw: Callable[[int], tuple[Any, ...]],
    loss: Callable[..., Tensor],
    schedule: Schedule,
    folder: Path,
    score: Callable[[Model], Mapping[str, float]],
    hardware: Hardware,
    optimisers: Sequence[torch.optim.Optimizer] = (),
    announce: Announce = lambda facts: print(json.dumps(facts), flush=True),
) -> None:
    """Minimise `loss(model, *draw(step))`, and keep `KIND.safetensors` and `KIND.jsonl` (the curves) in the folder.

    A run that was stopped goes on from its last report. Each step has its own seed, so it ends with the same weights.
    """
    fabric = launch(hardware)
    running, *optimisers = fabric.setup(model, *(optimisers or default_optimisers(model, schedule)))
    parts: list[Any] = [model, *optimisers]
    resume, start, losses, began = folder / f"{model.kind}.resume", 0, [], time.monotonic()
    if resume.exists():
        start, states = torch.load(resume, map_location="cpu", weights_only=True)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    for step in range(start, schedule.steps):
        torch.manual_seed(zlib.crc32(f"{schedule.seed} {step} {fabric.global_rank}".encode()))
        value = loss(running, *fabric.to_device(draw(step)))
        fabric.backward(value)
        for part in model.rivals():
            torch.nn.utils.clip_grad_norm_(part.parameters(), 1.0, error_if_nonfinite=True)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * schedule.factor(step)
            optimiser.step()
        model.zero_grad()
        losses.append(value.detach())
        if fabric.is_global_zero and (step + 1) * _REPORTS // schedule.steps > step * _REPORTS // schedule.steps:
            facts = {"step": step + 1, "seconds": time.monotonic() - began, "loss": float(torch.stack(losses).mean())}
            facts = _record(model, folder, facts, score)
            with atomic(resume) as partial:
                torch.save((step + 1, [part.state_dict() for part in parts]), partial)
            announce(facts)
            losses = []
    fabric.barrier()


def _record(
    model: Model, folder: Path, facts: dict[str, float], score: Callable[[Model], Mapping[str, float]]
) -> dict[str, float]:
    model.save(folder / f"{model.kind}.safetensors")
    torch.manual_seed(0)
    with torch.no_grad():
        facts = {name: round(value, 4) for name, value in {**facts, **score(model.eval())}.items()}
    model.train()
    with (folder / f"{model.kind}.jsonl").open("a") as curves:
        print(json.dumps(facts), file=curves)
    return facts
