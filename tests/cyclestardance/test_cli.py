import json
from pathlib import Path

import numpy as np
import pytest

from cyclestardance.cli import evaluate, train
from cyclestardance.cli.transfer import main
from dance_core.audio.sound import Sound
from dance_core.audio.writing import write_audio
from dance_core.files import read_motion, write_motion
from dance_core.formats.bvh import read_bvh
from dance_core.video.clip import Clip
from tests.motions import dance, rigged


def test_with_no_input_it_restyles_the_sample(command):
    status, out, err = command(main, "--to", "locking")
    assert (status, out) == (0, "Wrote: sample-locking.bvh\nWrote: sample-locking-preview.mp4\n")
    assert "bundled sample" in err
    assert read_motion("sample-locking.bvh").duration == pytest.approx(Clip.open("sample-locking-preview.mp4").duration)


def test_a_bvh_keeps_its_header_and_hears_music(command):
    write_motion(rigged(dance(frames=40, fps=24), rest="none", unit=1, up="z", floor_root=True)[0], "a.bvh")
    time = np.arange(40_000) / 16_000
    write_audio(Sound(np.float32(np.sin(500 * time) * np.exp(-(time % 0.5) * 20)), 16_000), "song.wav")
    assert command(main, "a.bvh", "--to", "Krump:2,house:1") == (0, "Wrote: a-krump-house.bvh\n", "")
    command(main, "a.bvh", "--to", "Krump:2,house:1", "--music", "song.wav", "--preview", "-o", "b.bvh")
    before, after, heard = (read_bvh(Path(name)) for name in ("a.bvh", "a-krump-house.bvh", "b.bvh"))
    assert (after.skeleton.layout.channels, after.fps, len(after)) == (before.skeleton.layout.channels, before.fps, 40)
    assert np.allclose(after.skeleton.offsets, before.skeleton.offsets, atol=1e-6)
    assert 0 < np.abs(heard.positions - after.positions).mean() < np.abs(before.positions - after.positions).mean()
    assert Clip.open("b-preview.mp4").has_sound


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "Give the style"),
        (["--to", "krmp"], "Did you mean 'krump'"),
        (["--to", "pop", "--strength", "9"], "outside"),
    ],
)
def test_mistakes_leave_nothing(command, tmp_path, options, message):
    status, _, err = command(main, *options)
    assert (status, list(tmp_path.iterdir())) == (1, [])
    assert message in err


def test_a_studio_trains_its_own_styles(command, monkeypatch):
    monkeypatch.setattr("cyclestardance.training.monitor._MOST_SAMPLES", 2)
    write_motion(dance(0, 40), "studio/Tango Nuevo/a.npz")
    assert "at least two styles" in command(train.main, "studio")[2]
    write_motion(rigged(dance(1, 40))[0], "studio/街舞/takes/b.BVH")
    assert command(train.main_for_a_pair, "studio", "--steps", 1, "-o", "run", "--quiet") == (0, "", "")
    assert {"curves.png", "preview.mp4", "stardance.jsonl"} < {path.name for path in Path("run").iterdir()}
    weights = Path("run/stardance.safetensors").read_bytes()
    assert "other data or options" in command(train.main, "studio", "--steps", 1, "-o", "run")[2]
    assert (
        command(train.main_for_a_pair, "studio", "--steps", 1, "-o", "run")[1] == "Wrote: run/stardance.safetensors\n"
    )
    assert Path("run/stardance.safetensors").read_bytes() == weights
    assert command(main, "--list-styles", "--checkpoint", "run")[1] == "Tango Nuevo\n街舞\n"
    assert command(main, "studio/Tango Nuevo/a.npz", "--to", "街舞", "--checkpoint", "run", "-o", "out.npz")[0] == 0


def test_evaluation_scores_every_pair_beside_the_untouched_source(command):
    Path("aist/splits").mkdir(parents=True)
    for number, split in enumerate(("train", "test")):
        names = [f"g{style}_sBM_cAll_d01_m{style}{number}_ch01" for style in ("LO", "JB")]
        Path(f"aist/splits/{split}.txt").write_text("\n".join(names))
        for seed, name in enumerate(names):
            write_motion(dance(seed), f"aist/motions/{name}.pkl")
    status, out, _ = command(evaluate.main, "aist", "--json")
    table, comparison = map(json.loads, out.splitlines())
    assert (status, len(table["pairs"])) == (0, 4)
    untouched, ours = comparison["directions"][:2]
    assert [untouched[key] for key in ("from", "to", "model")] == ["ballet-jazz", "locking", "untouched"]
    assert (untouched["content"], untouched["fpd"]) == pytest.approx((1, 0), abs=1e-6)
    assert ours["model"] == "stardance"
    assert ours["fpd"] > 0.01
