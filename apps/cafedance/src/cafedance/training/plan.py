"""From the user's data and options to a trained model."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import chain
from pathlib import Path

import torch

from cafedance.inference import weights_file
from cafedance.knowledge.base import KnowledgeBase
from cafedance.model.generator import Generator
from cafedance.settings import SETTINGS
from cafedance.training.fine_tuning import rehearsals, start_from, with_cultures
from cafedance.training.repertoire import Repertoire
from cafedance.training.run import train_on
from cafedance.training.takes import read_takes
from dance_core.learning.devices import pick_device
from dance_core.learning.hardware import Hardware
from dance_core.learning.run_folder import RunFolder
from dance_core.learning.training import Announce, Schedule
from dance_core.names import Spellings
from dance_core.progress import Progress, unreported

_FRESH, _FINE_TUNING = Schedule(11_000, rate=3e-3), Schedule(600, rate=6e-4, decay=0.0)
_BATCH, _NEW_SHARE = 32, 0.6


class Training:
    """With a `setting`, a model is trained from nothing. Without one, `checkpoint` or the shipped one is fine-tuned."""

    def __init__(
        self,
        data: Sequence[Path],
        hardware: Hardware,
        *,
        setting: str | None = None,
        checkpoint: Path | None = None,
        knowledge: Path | None = None,
        joint_map: Path | None = None,
        seed: int = 0,
        progress: Progress = unreported,
    ) -> None:
        self._hardware, self._setting, self._seed = hardware, setting, seed
        device, traditions = pick_device(hardware.device), KnowledgeBase.load(knowledge)
        self._base = None if setting else weights_file(checkpoint)
        base = Generator.load(self._base, device) if self._base else None
        name = Spellings([*(base.cultures if base else []), *traditions.names], traditions.aliases)
        self._repertoire = Repertoire(read_takes(data, "train", joint_map, progress), name)
        self.minutes = dict(self._repertoire.minutes)
        tuning = read_takes(data, "tune")
        self._unseen = Repertoire(chain([first], tuning), name) if (first := next(tuning, None)) else None
        torch.manual_seed(seed)
        if base is None:
            self._generator = Generator(self._repertoire.habits, asdict(SETTINGS[setting or ""]))
            self._generator.mean, self._generator.spread = self._repertoire.scales()
            start_from(traditions, self._generator)
            return
        self._generator = with_cultures(base, self._repertoire.habits, traditions)
        progress("rehearsing what it knows", 0)
        self._repertoire.extend(rehearsals(base, [culture for culture in base.cultures if culture not in self.minutes]))
        self._repertoire.give_share(self.minutes, _NEW_SHARE)

    def run(
        self, folder: Path, announce: Announce, steps: int | None = None, batch: int | None = None, force: bool = False
    ) -> Path:
        """Gives the weights file. A run that was stopped goes on where it was."""
        usual, batch = _FRESH if self._setting else _FINE_TUNING, batch or _BATCH
        schedule = Schedule(steps or usual.steps, usual.rate, usual.decay, self._seed)
        plan = {"setting": self._setting, "cultures": self._generator.cultures, "minutes": self.minutes, "batch": batch}
        (run := RunFolder(folder, Generator.kind, plan | asdict(schedule), force, self._base)).claim()
        train_on(self._generator, self._repertoire, self._unseen, schedule, batch, folder, self._hardware, announce)
        return run.weights
