from pathlib import Path

import numpy as np
import pytest

from dance_core.errors import DanceError
from dance_core.files import read_motion, write_motion
from dance_core.formats.bvh import read_bvh
from dance_core.formats.joint_map import read_joint_map
from dance_core.formats.npz import read_npz
from dance_core.motion.body import BODY
from tests.motions import dance, rigged

STORED = Path(__file__).parents[2] / "stored"


def test_a_rig_survives_whole(tmp_path):
    write_motion(rigged(dance(), naming="none", unit=1, up="z", floor_root=True)[0], tmp_path / "a.bvh")
    write_motion(read_motion(tmp_path / "a.bvh"), tmp_path / "a.npz")
    write_motion(read_motion(tmp_path / "a.npz"), tmp_path / "b.bvh")
    before, after = read_bvh(tmp_path / "a.bvh"), read_bvh(tmp_path / "b.bvh")
    assert (before.skeleton.names, before.skeleton.layout.channels) == (
        after.skeleton.names,
        after.skeleton.layout.channels,
    )
    assert np.allclose(before.with_tips().positions, after.with_tips().positions, atol=1e-4)


def test_the_body_is_still_the_body(tmp_path):
    write_motion(dance(), tmp_path / "a.npz")
    assert read_motion(tmp_path / "a.npz").skeleton is BODY


def test_files_of_format_1_still_open():
    motion, index = read_motion(STORED / "motion-1.npz"), rigged(dance(frames=4), floor_root=True)[1]
    assert np.allclose(motion.positions[:, index], dance(frames=4).positions, atol=1e-4)
    poses = read_npz(STORED / "poses-1.npz")
    assert (poses.numbers, poses.size, poses.points.shape) == ([1], (540, 540), (6, 33, 3))
    assert poses.times == pytest.approx(np.arange(6) / 30)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 2}, "newer release"),
        ({"root": np.array([print])}, "not an .npz of plain arrays"),
        ({"root": np.zeros((3, 3))}, "do not agree"),
        ({"root": np.full((4, 3), np.nan)}, "NaN"),
        ({"header": "{}"}, "do not agree"),
    ],
)
def test_bad_archives_are_named(tmp_path, change, message):
    np.savez(tmp_path / "a.npz", **dict(np.load(STORED / "motion-1.npz")) | change)
    with pytest.raises(DanceError, match=f"a.npz: .*{message}"):
        read_motion(tmp_path / "a.npz")


@pytest.mark.parametrize(
    ("name", "text"), [("a.toml", '\ufeff# mine\r\n"Left Wrist" = "a:b c"\r\n'), ("a.JSON", '{"left_wrist": "a:b c"}')]
)
def test_a_joint_map_is_toml_or_json(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read_joint_map(tmp_path / name) == {"left_wrist": "a:b c"}


@pytest.mark.parametrize(
    ("text", "message"),
    [('head = "a"\nneck = b', "line 2"), ('left_rist = "a"', "Did you mean 'left_wrist'"), ("head = 3", "in quotes")],
)
def test_a_joint_maps_faults_are_named(tmp_path, text, message):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(DanceError, match=f"a.toml: .*{message}"):
        read_joint_map(tmp_path / "a.toml")
