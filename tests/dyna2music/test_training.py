import json
from pathlib import Path

import numpy as np
import pytest
import torch

from dance_core.audio.writing import write_audio
from dance_core.files import write_motion
from dance_core.learning.weights import load_tensors
from dyna2music import Dyna2Music
from dyna2music.checkpoints import weights_by_kind
from dyna2music.cli import evaluate, train
from dyna2music.model.prior import Prior
from dyna2music.model.spectrograms import SAMPLE_RATE
from dyna2music.styles import STYLES
from dyna2music.training.soundfont import Soundfont
from tests.motions import dance


@pytest.fixture(scope="module")
def folders(model, video, tmp_path_factory):
    folder, names = tmp_path_factory.mktemp("data"), [f"gLO_sFM_cAll_d13_mLO2_ch0{n}" for n in range(3)]
    for seed, name in enumerate(names):
        write_motion(dance(seed, 200), folder / "aistpp" / "motions" / f"{name}.pkl")
    (folder / "aistpp" / "splits").mkdir()
    (folder / "aistpp" / "splits" / "train.txt").write_text("\n".join(names[:2]))
    (folder / "aistpp" / "splits" / "test.txt").write_text(names[2])
    track = model.generate(video, seed=0)
    write_audio(track.sound, folder / "Polka" / "a.flac")
    track.save(folder / "videos" / "Polka" / "b.mp4")
    return folder


STAGES = {"codec": "Polka", "motion": "aistpp", "pulse": "videos", "groove": "aistpp", "periodicity": "aistpp"}


@pytest.mark.parametrize(("stage", "data"), [*STAGES.items(), ("bars", "videos")])
def test_each_stage_fine_tunes_the_shipped_weights(command, folders, stage, data):
    assert command(train.main, folders / data, "--stage", stage, "--steps", 1, "--batch", 2, "-o", "run")[::2] == (
        0,
        "",
    )
    before, after = (load_tensors(weights_by_kind(place)[stage], stage)[1] for place in (None, "run"))
    change = max((after[name] - before[name]).abs().max() for name in before if name.endswith("bias"))
    assert 0 < change < 0.01


def test_a_users_music_and_videos_become_the_default_style(command, folders):
    options = "--size", "tiny", "--parts", 2, "--bands", 1, "--songs", 1, "--steps", 2, "--batch", 2, "-o", "run"
    assert command(train.main, folders / "videos", folders / "aistpp", *options)[::2] == (0, "")
    assert Prior.load(Path("run/prior.safetensors")).config["parts"] == 2
    track = Dyna2Music("run").generate(dance(frames=90))
    assert (track.style, track.sound.duration) == ("Polka", 3)
    options = "--adapters-only", "--checkpoint", "run", "--songs", 0, "--steps", 2, "--batch", 2, "-o", "adapted"
    assert command(train.main, folders / "videos", *options)[0] == 0
    before, after = (load_tensors(Path(run, "prior.safetensors"), "prior")[1] for run in ("run", "adapted"))
    changed = {
        name.split(".")[0] for name in before.keys() & after.keys() if not torch.equal(before[name], after[name])
    }
    assert changed == {"hsf", "adapters"}


def test_a_prior_that_reads_no_draft_and_no_dance_still_plays(command, tmp_path):
    """Those of release 0.1.0 are such, and their config has only these three keys."""
    prior = Prior(list(STYLES), 64, 1)
    prior.config = {"styles": list(STYLES), "width": 64, "depth": 1}
    prior.save(tmp_path / "old.safetensors")
    assert Dyna2Music(tmp_path / "old.safetensors").generate(dance(frames=90)).sound.samples.std() > 0.05
    assert command(train.main, tmp_path, "--checkpoint", "old.safetensors")[2].endswith("music or videos in it.\n")


def test_the_evaluation_has_every_table(command, folders, monkeypatch):
    monkeypatch.setattr(evaluate, "_SHORT", 3)
    monkeypatch.setattr(evaluate, "_LONG", 3.5)
    status, out, _ = command(evaluate.main, folders / "aistpp", "--count", 2, "--json")
    tables = json.loads(out)
    assert (status, len(tables["Beat"]), tables["Music"]["default"]["original"]) == (0, 3, 1)
    assert 100 < tables["Phase error, ms"]["freestyles"]["ignored_0.25"] < 200


def test_a_soundfont_plays_the_note_that_it_is_given():
    if not (fonts := sorted(Path("/usr/share/sounds/sf2").glob("*.sf2"))):
        pytest.skip("install timgm6mb-soundfont and libfluidsynth3")
    wave = Soundfont(fonts[0]).voices({"keys": "piano"}, np.random.default_rng(2))["keys"](69, 0.7)
    assert np.abs(np.fft.rfft(wave, SAMPLE_RATE)).argmax() == pytest.approx(440, abs=3)


def test_a_forced_run_loses_neither_its_own_start_nor_an_old_result_to_bad_data(command, folders):
    options = "--stage", "bars", "--steps", 1, "--batch", 2, "-o", "run", "--force"
    command(train.main, folders / "aistpp", *options)
    before = Path("run/bars.safetensors").read_bytes()
    assert "would replace it" in command(train.main, folders / "aistpp", *options, "--checkpoint", "run")[2]
    assert "learns from dances" in command(train.main, folders / "Polka", *options)[2]
    assert Path("run/bars.safetensors").read_bytes() == before
