import re
from dataclasses import replace

import bvhio
import numpy as np
import pytest

from dance_core.errors import DanceError
from dance_core.files import read_motion, write_motion
from dance_core.formats.bvh import read_bvh, write_bvh
from dance_core.motion import rotations as rot
from dance_core.motion.retarget import to_body
from tests.motions import dance, rigged, still

TEXT = """HIERARCHY
ROOT a:hip
{
  OFFSET 9 9 9
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT left leg
  {
    OFFSET 0 2.5 0
    CHANNELS 1 Xrotation
    End Site
    {
      OFFSET 0 1 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.04
1 2 3 0 0 0 0
1.5 0 0 90 90 0 90
"""


def read(tmp_path, text):
    (tmp_path / "a.bvh").write_bytes(text.encode())
    return read_bvh(tmp_path / "a.bvh")


@pytest.mark.parametrize(
    "change",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("  ", "\t").replace("0 ", "0\t"),
        lambda text: text.replace("\n", " \n\n").rstrip(),
        lambda text: re.sub(r"\n *\{", " {", text),
        lambda text: text.replace(".", ","),
        lambda text: text.lower().replace("frames: ", "frames :").replace("end site", "End toe"),
    ],
)
def test_a_file_is_read_however_it_was_saved(tmp_path, change):
    motion = read(tmp_path, change(TEXT))
    assert (motion.skeleton.names, motion.fps) == (("a:hip", "left leg"), 25)
    expected = [[[1, 2, 3], [1, 4.5, 3], [1, 5.5, 3]], [[1.5, 0, 0], [1.5, 0, 2.5], [2.5, 0, 2.5]]]
    assert np.allclose(motion.with_tips().positions, expected, atol=1e-5)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (TEXT[TEXT.index("    End") :], "", "line 9: the file is cut off"),
        (" 0 90\n", "", "line 20: the file is cut off after 5 of this frame's 7 values"),
        ("Frames: 2", "Frames: 3", "line 17: it states 3 frames but holds 2"),
        ("Frames: 2", "Frames: 1", "line 17: it states 1 frames but holds 2"),
        ("Frames: 2", "Frames: 1000000000", "line 17: it states 1000000000 frames"),
        ("1 2 3", "1 NaN 3", "line 19: value 2 is 'NaN'"),
        ("1.5 0 0", "1.5 0 -1.#IND", "line 20: value 3 is '-1.#IND'"),
        ("1 2 3", "1 2 3 4", "line 19: this frame has 8 values, but the hierarchy has 7"),
        ("0 2.5 0", "0 inf 0", "line 8: an offset must be a finite number"),
        ("0.04", "0", "line 18: the frame time is 0"),
        ("1 Xrotation", "2 Xrotation", "line 10: 'End' is no channel"),
        ("MOTION", "ROOT b", "line 16: a second skeleton"),
        ("HIERARCHY", "<html>", "line 1: expected HIERARCHY"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(DanceError, match=f"a.bvh, {message}"):
        read(tmp_path, TEXT.replace(old, new))


def test_damage_never_gives_anything_but_an_error(tmp_path):
    random, words, errors = np.random.default_rng(0), re.findall(r"\S+\s*", TEXT), 0
    for _ in range(300):
        damaged = list(words)
        damaged[random.integers(len(words))] = random.choice([*words, "", "-1 ", "1e99 ", "\0"])
        try:
            assert np.isfinite(read(tmp_path, "".join(damaged)).positions).all()
        except DanceError:
            errors += 1
    assert errors > 200


def test_positions_that_add_to_the_offsets_are_recognised(tmp_path):
    rig = dance().moved(shift=0.9)
    write_bvh(replace(rig, offsets=np.zeros((60, 24, 3))), tmp_path / "a.bvh")
    assert np.allclose(to_body(read_motion(tmp_path / "a.bvh")).positions, rig.positions, atol=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_a_rig_is_written_back_in_its_own_form(tmp_path, seed):
    write_bvh(
        rigged(dance(seed), seed, "none", "none", 0.0254, "z", floor_root=seed % 2)[0], first := tmp_path / "a.bvh"
    )
    first.write_bytes(first.read_bytes().replace("骨1\n".encode(), b"Fu\xdf\n"))
    write_motion(read_motion(first), second := tmp_path / "b.bvh")
    words = [re.sub(rb"-?\d+\.\d+", b"0", path.read_bytes()) for path in (first, second)]
    assert words[0] == words[1]
    assert np.allclose(read_bvh(first).positions, read_bvh(second).positions, atol=1e-3)


@pytest.mark.parametrize("motion", [dance(), rigged(dance(), 1, "none", "none")[0]])
def test_another_reader_finds_the_same_positions(tmp_path, motion):
    write_bvh(motion, tmp_path / "a.bvh")
    root = bvhio.readAsHierarchy(str(tmp_path / "a.bvh"))
    for frame in (0, 31, 59):
        theirs = {joint.Name: list(joint.PositionWorld) for joint, _, _ in root.loadPose(frame).layout()}
        assert np.allclose([theirs[name] for name in motion.skeleton.names], 100 * motion.positions[frame], atol=0.01)
    assert np.abs(to_body(read_motion(tmp_path / "a.bvh")).positions - dance().positions).max() < 0.05


def test_angles_run_smoothly_through_a_flip(tmp_path):
    motion = still()
    motion.rotations[:, 0] = rot.about(0, np.arange(60) * 0.2)
    write_bvh(motion, tmp_path / "a.bvh")
    angles = np.loadtxt((tmp_path / "a.bvh").read_text().splitlines()[-60:])
    assert np.abs(np.diff(angles, axis=0)).max() == pytest.approx(np.degrees(0.2), abs=0.01)
