"""Trains any setting on a repertoire."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from cyclestardance.model.translator import WINDOW, Translator
from cyclestardance.settings import Setting
from cyclestardance.training.guided_losses import GuidedContest
from cyclestardance.training.paper_losses import PaperContest
from cyclestardance.training.repertoire import Repertoire
from dance_core.learning.hardware import Hardware
from dance_core.learning.training import Announce, Schedule, fit, own_loss

_FIRST_FRAMES, _GROWING_SHARE = 32, 0.4
_FRAMES_A_BATCH = 1280


def crop_frames(setting: Setting, step: int, steps: int) -> int:
    """The length curriculum: from 32 frames, 8 more at a time."""
    grown = min(step / (_GROWING_SHARE * steps), 1) if setting.curriculum else 1
    return _FIRST_FRAMES + int(grown * (WINDOW - _FIRST_FRAMES)) // 8 * 8


def train_on(
    repertoire: Repertoire,
    setting: Setting,
    schedule: Schedule,
    folder: Path,
    score: Callable[[Translator], Mapping[str, float]],
    announce: Announce,
    hardware: Hardware,
) -> None:
    """Keep `stardance.safetensors` and its curves in the folder, and go on from there if a run was stopped."""
    torch.manual_seed(schedule.seed)
    styles, translator = len(repertoire.styles), Translator(repertoire.styles, asdict(setting), repertoire.holds())
    translator.mean, translator.spread = repertoire.mean, repertoire.spread
    contest: GuidedContest | PaperContest
    if setting.guided:
        contest = GuidedContest(translator, repertoire.cut(torch.arange(200) % styles, WINDOW)[0])
    else:
        contest = PaperContest(translator, schedule.steps)

    def draw(step: int) -> tuple[Any, ...]:
        frames = crop_frames(setting, step, schedule.steps)
        source = (torch.arange(_FRAMES_A_BATCH // frames) + step) % styles
        # Its own style is a target too, for the edits that must leave a dance as it is.
        target = (source + torch.randint_like(source, int(not setting.guided), styles)) % styles
        motion, music = repertoire.cut(source, frames)
        return step, motion, music if setting.music and step % 2 else None, source, target

    fit(
        contest,
        draw,
        own_loss,
        schedule,
        folder,
        lambda _: score(contest.average),
        hardware,
        contest.optimisers(),
        announce,
    )
