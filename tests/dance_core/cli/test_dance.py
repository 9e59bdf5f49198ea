import json
from pathlib import Path

import numpy as np
import pytest

from benchmarks import copies
from dance_core.audio.sound import Sound
from dance_core.audio.writing import write_audio
from dance_core.cli.dance import main
from dance_core.files import read_motion, write_motion
from dance_core.formats.bvh import read_bvh
from dance_core.formats.npz import read_npz
from dance_core.video.clip import Clip
from tests.motions import dance, rigged


@pytest.fixture
def run(command):
    write_motion(rigged(dance(fps=24), rest="A", unit=0.0254, up="z")[0], "my rig.bvh")
    write_motion(dance(1), "other.pkl")
    time = np.arange(4 * 16_000) / 16_000
    write_audio(Sound(np.float32(np.sin(500 * time) * np.exp(-((time - 0.2) % 0.5) * 20)), 16_000), "song.mp3")

    def run(*arguments):
        status, out, err = command(main, *arguments, "--json")
        assert (status, err) == (0, "")
        return list(map(json.loads, out.splitlines()))

    return run


def test_convert_there_and_back(run):
    [there] = run("convert", "my rig.bvh")
    assert there["output"] == "my rig-converted.pkl"
    run("convert", there["output"], "--rig", "my rig.bvh", "-o", "back.bvh")
    before, after = read_bvh(Path("my rig.bvh")), read_bvh(Path("back.bvh"))
    assert (after.skeleton.names, len(after)) == (before.skeleton.names, 60)
    assert np.abs(after.positions - before.positions).max() * 0.0254 < 0.01


def test_convert_many_with_changes(run):
    run("convert", "my rig.bvh", "other.pkl", "-o", "out/", "--format", "npz", "--fps", 50, "--mirror", "--lock-feet")
    assert read_motion("out/my rig.npz").fps == 50
    assert np.allclose(read_motion("out/other.npz").root[::5], dance(1).root[::3] * (-1, 1, 1), atol=1e-4)


def test_a_rig_is_never_replaced_and_a_bad_file_stops_nothing(run, command):
    assert (
        "never replaced"
        in command(main, "convert", "other.pkl", "--rig", "my rig.bvh", "-o", "my rig.bvh", "--force")[2]
    )
    Path("cut.bvh").write_bytes(Path("my rig.bvh").read_bytes()[:-500])
    status, _, err = command(main, "convert", "cut.bvh", "other.pkl", "-o", "out/")
    assert (status, [path.name for path in Path("out").iterdir()]) == (1, ["other.bvh"])
    assert err.startswith("error: cut.bvh, line ")


def test_pose_then_motion(run, command, shots):
    video = copies.save(shots[:30], Path("a.mp4"))
    assert run("pose", video) == [{"input": "a.mp4", "output": "a-pose.npz", "dancers": 1, "cuts": []}]
    assert read_npz(Path("a-pose.npz")).points.shape == (30, 33, 3)
    run("convert", "a-pose.npz", video, "-o", "out/")
    assert np.allclose(read_motion("out/a-pose.bvh").positions, read_motion("out/a.bvh").positions, atol=1e-3)
    run("pose", video, "-o", "overlay.mp4")
    assert Clip.open("overlay.mp4").duration == pytest.approx(1)
    assert "a-pose.npz: there is no dancer 2" in command(main, "convert", "a-pose.npz", "--dancer", 2)[2]


def test_preview_side_by_side(run):
    run("preview", "my rig.bvh", "other.pkl", "-o", "both.mp4", "--music", "song.mp3")
    clip = Clip.open("both.mp4")
    assert (clip.duration, clip.has_sound) == (pytest.approx(2.5), True)
    assert next(iter(copies.shots(clip.path)))[1].shape == (540, 1080, 3)
    assert run("preview", "other.pkl", "--format", "html")[0]["output"] == "other-preview.html"


def test_beats(run):
    assert run("beats", "song.mp3")[0]["bpm"] == pytest.approx(120, abs=0.5)
    assert np.loadtxt("song-beats.txt") == pytest.approx(np.arange(0.2, 4, 0.5), abs=0.025)


def test_metrics(run):
    inputs = "my rig.bvh", "other.pkl"
    first, second, whole = run("metrics", *inputs, "--source", "other.pkl", "--music", "song.mp3", "--reference", ".")
    assert first["content"] < 0.5 < second["content"] == pytest.approx(1)
    assert {"style", "foot_slide", "pfc", "beat_gain", "beat_locking"} <= first.keys()
    assert [whole[name] for name in ("fmd", "fpd", "fid_k", "fid_g")] == pytest.approx([0] * 4, abs=1e-6)
    assert run("metrics", "song.mp3", "--music", "song.mp3")[0]["f1"] == 1
