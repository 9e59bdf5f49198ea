import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from cafedance import CafeDance
from cafedance.cli import evaluate, generate, train
from cafedance.settings import SETTINGS
from dance_core.audio.reading import read_audio
from dance_core.audio.writing import write_audio
from dance_core.files import read_motion, write_motion
from dance_core.metrics.style_judge import StyleJudge
from tests.motions import dance, rigged


@pytest.fixture
def song(drums, tmp_path):
    write_audio(drums.lasting(2.5), tmp_path / "song.flac")
    return "song.flac"


def test_a_dance_on_the_users_rig_with_a_preview_and_its_attention(command, song):
    write_motion(rigged(dance())[0], "rig.bvh")
    status, out, err = command(
        generate.main, song, "--culture", "salsa", "--rig", "rig.bvh", "--preview", "--explain", "--json"
    )
    facts = json.loads(out)
    assert (status, err, facts["output"]) == (0, "", "song-salsa.bvh")
    result, rig = read_motion(facts["output"]), read_motion("rig.bvh")
    assert (result.skeleton.names, len(result)) == (rig.skeleton.names, 75)
    assert read_audio(facts["preview"]).samples.std() > 0.03
    assert np.asarray(Image.open(facts["attention"])).std() > 30


@pytest.mark.parametrize(
    ("culture", "message"),
    [("helou", "cafe-train"), ("藏族", "never seen tibetan"), ("lockng", "Did you mean 'locking'")],
)
def test_an_unknown_culture_is_never_danced_as_another(command, song, tmp_path, culture, message):
    status, _, err = command(generate.main, song, "--culture", culture)
    assert (status, [path.name for path in tmp_path.iterdir()]) == (1, [song])
    assert message in err


def test_videos_to_dataset_to_model_to_dance(command, built, song, drums):
    assert command(train.main, built.folder, "--steps", 2, "--batch", 4)[0] == 0
    assert command(generate.main, song, "--culture", "藏族", "--checkpoint", "runs/cafe", "-o", "a.pkl")[0] == 0
    assert read_motion("a.pkl").duration == 2.5
    assert StyleJudge.load()(CafeDance("runs/cafe").generate(drums, "waacking", seed=0).motion) == "waacking"


def test_each_ablation_trains_and_is_measured(command, song):
    for seed in range(4):
        write_motion(dance(seed, 150), Path("data", ("khon", "sema")[seed % 2], f"{seed}.npz"))
    for name in SETTINGS:
        assert command(train.main, "data", "--setting", name, "--steps", 1, "--batch", 2, "-o", name)[0] == 0
        assert CafeDance(name).setting == SETTINGS[name]
    status, out, _ = command(
        evaluate.main, "data", "--music", ".", "--count", 2, "--checkpoint", "full", "--compare", "no-caam", "--json"
    )
    scores = json.loads(out)["scores"]
    assert (status, list(scores), json.loads(out)["style_chance"]) == (0, ["full", "no-caam"], 0.5)
    assert {"fid", "bas", "pp", "cfa", "sc", "oqs", "fid_k", "div_g", "nearest_cm"} <= scores["full"].keys()
