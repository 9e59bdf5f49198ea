"""Trains one stage, from the user's data and options."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor

from dance_core.errors import DanceError
from dance_core.learning.devices import pick_device
from dance_core.learning.hardware import Hardware
from dance_core.learning.run_folder import RunFolder
from dance_core.learning.training import Announce, Schedule, fit, own_loss
from dance_core.learning.weights import Model
from dance_core.progress import Progress, unreported
from dyna2music.checkpoints import weights_by_kind
from dyna2music.model.bars import Bars
from dyna2music.model.codec import Codec
from dyna2music.model.groove import Groove
from dyna2music.model.motion_encoder import MotionEncoder
from dyna2music.model.periodicity import Periodicity
from dyna2music.model.prior import Prior
from dyna2music.model.pulse import Pulse
from dyna2music.settings import SIZES, GeneratorSetting
from dyna2music.styles import STYLES
from dyna2music.training import beat, codec, generator, motion
from dyna2music.training.excerpts import Excerpts
from dyna2music.training.footage import Footage
from dyna2music.training.sources import Sources
from dyna2music.training.syllabus import examples_for

Network = TypeVar("Network", bound=Model)
_FINE_TUNING_STEPS, _FINE_TUNING_RATE = 200, 0.25  # the second is a share of the rate from nothing


class Budget(NamedTuple):
    kind: str
    steps: int
    batch: int
    rate: float
    decay: float


_BUDGETS = {
    "generator": Budget(Prior.kind, 20_000, 16, 1.5e-3, 0.05),
    "codec": Budget(Codec.kind, 20_000, 16, 1.5e-3, 0.02),
    "motion": Budget(MotionEncoder.kind, 1500, 16, 4e-3, 0.05),
    "pulse": Budget(Pulse.kind, 20_000, 24, 2e-3, 0.1),
    "groove": Budget(Groove.kind, 9000, 32, 3e-3, 0.1),
    "periodicity": Budget(Periodicity.kind, 4000, 32, 4e-3, 0.1),
    "bars": Budget(Bars.kind, 1500, 32, 4e-3, 0.1),
}
_BEAT_NETWORKS: dict[str, tuple[type[Model], Callable[..., Tensor]]] = {
    "pulse": (Pulse, beat.pulse_loss),
    "groove": (Groove, beat.pulse_loss),
    "periodicity": (Periodicity, beat.periodicity_loss),
    "bars": (Bars, beat.bar_loss),
}


@dataclass(frozen=True)
class Run:
    """None leaves a value to the stage. `checkpoint` replaces shipped weights, as does what `folder` already holds."""

    folder: Path
    hardware: Hardware = field(default_factory=Hardware)
    from_scratch: bool = False
    checkpoint: Path | None = None
    steps: int | None = None
    batch: int | None = None
    rate: float | None = None
    seed: int = 0
    force: bool = False
    setting: GeneratorSetting = field(default_factory=GeneratorSetting)


class Task(NamedTuple):
    model: Model
    draw: Callable[[int], tuple[Any, ...]]
    loss: Callable[..., Tensor]
    score: Callable[[Model], Mapping[str, float]] = lambda _: {}


def train_stage(
    stage: str, data: Sequence[Path], run: Run, announce: Announce, progress: Progress = unreported
) -> Path:
    """Gives the weights file. A run that was stopped goes on where it was."""
    usual, device = _BUDGETS[stage], pick_device(run.hardware.device)
    steps, rate = (
        (usual.steps, usual.rate) if run.from_scratch else (_FINE_TUNING_STEPS, usual.rate * _FINE_TUNING_RATE)
    )
    schedule, batch = Schedule(run.steps or steps, run.rate or rate, usual.decay, run.seed), run.batch or usual.batch
    sources, weights = Sources(data, str(device), progress), weights_by_kind(run.checkpoint)
    weights |= {k: path for k in weights if k != usual.kind and (path := run.folder / f"{k}.safetensors").exists()}
    plan = {"data": sources.digest, "fresh": run.from_scratch, "batch": batch, "setting": str(run.setting)}
    base = None if run.from_scratch else weights[usual.kind]
    (folder := RunFolder(run.folder, usual.kind, plan | asdict(schedule), run.force, base)).check()
    torch.manual_seed(run.seed)

    def started(network: type[Network]) -> Network:
        return network() if run.from_scratch else network.load(weights[network.kind]).requires_grad_(True).train()

    if stage == "generator":
        task = _generator_task(sources, run, weights, batch, progress)
    elif stage == "codec":
        if not sources.recordings:
            raise DanceError("The codec learns from music, and there is none here. Add a folder of it.")
        music = Excerpts(sources.recordings)
        task = Task(started(Codec), lambda _: codec.draw_spectrograms(music, batch), codec.spectral_loss)
    elif stage == "motion":
        footage = Footage(sources, "train")
        task = Task(started(MotionEncoder), lambda _: motion.masked(footage.draw(batch)[0]), motion.restoration_loss)
    else:
        (network, loss), axes = _BEAT_NETWORKS[stage], 3 if stage == Groove.kind else 2
        footage = Footage(sources, "train", axes)
        unseen = Footage(sources, "tune", axes) if sources.dances("tune") else None
        task = Task(started(network), lambda _: footage.draw(batch), loss, lambda m: beat.score(m, loss, unseen))
    folder.claim()
    progress("training", 0)
    fit(task.model, task.draw, task.loss, schedule, run.folder, task.score, run.hardware, announce=announce)
    return folder.weights


def _generator_task(sources: Sources, run: Run, weights: Mapping[str, Path], batch: int, progress: Progress) -> Task:
    setting, device = run.setting, pick_device(run.hardware.device)
    coder, encoder = Codec.load(weights[Codec.kind], device), MotionEncoder.load(weights[MotionEncoder.kind], device)
    examples = examples_for(sources, setting, coder, run.seed, run.folder / "examples.cache", progress)
    if not examples:
        raise DanceError("There is no music to learn from. Add a folder of it, or raise --songs.")
    torch.manual_seed(run.seed)
    base = Prior(list(STYLES), *SIZES[setting.size]) if run.from_scratch else Prior.load(weights[Prior.kind])
    prior = generator.grown(base, [example.style for example in examples], setting.parts, setting.bands)
    if setting.adapters_only:
        for name, parameter in prior.named_parameters():
            parameter.requires_grad_(name.startswith(("hsf.", "adapters.")))
    lessons, objective = generator.Lessons(examples, prior, encoder), generator.Objective(prior, setting.ldc)

    def score(_: Model) -> dict[str, float]:
        errors = objective.errors(*(tensor.to(objective.device) for tensor in lessons.draw(batch)))
        return dict(zip(("flow", "ldc"), map(float, errors), strict=True))

    return Task(objective, lambda _: lessons.draw(batch), own_loss, score)
