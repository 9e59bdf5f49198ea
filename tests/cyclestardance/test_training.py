from dataclasses import asdict, replace

import pytest
import torch

from cyclestardance.model.translator import Translator
from cyclestardance.settings import CYCLE_SETTINGS, STAR_SETTINGS
from cyclestardance.training.guided_losses import GuidedContest
from cyclestardance.training.library import Take
from cyclestardance.training.paper_losses import PaperContest
from cyclestardance.training.repertoire import Repertoire
from cyclestardance.training.run import crop_frames
from tests.motions import dance

SETTINGS = STAR_SETTINGS | CYCLE_SETTINGS


@pytest.mark.parametrize("name", SETTINGS)
def test_every_setting_trains_all_of_its_networks(name):
    torch.manual_seed(0)
    setting, styles, source = SETTINGS[name], ["slow", "fast"], torch.tensor([0, 1])
    repertoire = Repertoire([Take("slow", dance()), Take("fast", replace(dance(1, 300), fps=60))], styles)
    translator = Translator(styles, asdict(setting), width=64, channels=16)
    motion, music = repertoire.cut(source, 32)
    contest = GuidedContest(translator, motion) if setting.guided else PaperContest(translator, steps=10)
    contest(0, motion, music, source, 1 - source).backward()
    for network in (*translator.generators, contest.critics):
        assert all(parameter.grad.isfinite().all() for parameter in network.parameters())
    names = " ".join(translator.state_dict())
    assert ("qkv" in names, ".music." in names, "generators.1" in names) == (
        setting.transformers,
        setting.music,
        not setting.shared,
    )


def test_the_curriculum_grows_from_32_frames():
    assert [crop_frames(SETTINGS["cycledance"], step, 100) for step in (0, 4, 20, 40, 99)] == [32, 40, 80, 128, 128]
    assert crop_frames(SETTINGS["cyclegan-vc2"], 0, 100) == 128
