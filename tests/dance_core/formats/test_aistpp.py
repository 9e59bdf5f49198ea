import os
import pickle

import numpy as np
import pytest

from dance_core.errors import DanceError
from dance_core.files import read_motion, write_motion
from dance_core.motion import rotations as rot
from tests.motions import dance

MOTION = dance(fps=60)


def arrays(motion=MOTION):
    return {"smpl_poses": rot.to_exponential(motion.rotations).reshape(-1, 72), "smpl_trans": motion.root}


def read(tmp_path, contents, protocol=4):
    (tmp_path / "a.pkl").write_bytes(pickle.dumps(contents, protocol))
    return read_motion(tmp_path / "a.pkl")


@pytest.mark.parametrize("protocol", range(2, 6))
def test_translation_is_divided_by_the_scaling(tmp_path, protocol):
    extras = {"smpl_scaling": np.array([93.0]), "smpl_loss": np.float64(1.5), "name": np.array(["a"])}
    motion = read(tmp_path, arrays() | extras | {"smpl_trans": np.asfortranarray(93 * MOTION.root, ">f8")}, protocol)
    assert motion.fps == 60
    assert np.allclose(motion.positions, MOTION.positions, atol=1e-5)


def test_edge_is_z_up_at_30_fps(tmp_path):
    lying = MOTION.moved(rot.about(0, np.pi / 2))
    motion = read(tmp_path, arrays(lying) | {"full_pose": lying.positions})
    assert motion.fps == 30
    assert np.allclose(motion.positions, MOTION.positions, atol=1e-5)


def test_what_is_written_is_plain_aistpp_at_60_fps(tmp_path):
    write_motion(dance(), tmp_path / "a.pkl")
    contents = pickle.loads((tmp_path / "a.pkl").read_bytes())
    shapes = {name: values.shape for name, values in contents.items()}
    assert shapes == {"smpl_poses": (120, 72), "smpl_trans": (120, 3), "smpl_scaling": (1,)}
    assert np.allclose(read_motion(tmp_path / "a.pkl").positions[::2], dance().positions, atol=1e-5)


def test_code_in_a_pickle_is_never_run(tmp_path):
    class Code:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    for poses in (Code(), np.array([Code()])):
        with pytest.raises(DanceError, match="a.pkl: this pickle holds code .*mkdir"):
            read(tmp_path, {"smpl_poses": poses})
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"smpl_trans": MOTION.root[:-1]}, "60 frames but smpl_trans 59"),
        ({"smpl_trans": np.where(np.arange(60)[:, None] == 7, np.nan, MOTION.root)}, "NaN or infinity, first in row 7"),
        ({"smpl_poses": np.zeros((60, 66))}, "not an array of frames x 24 x 3"),
        ({"smpl_poses": np.zeros((30, 144))}, "not an array of frames x 24 x 3"),
        ({"smpl_poses": None}, "not an array"),
        ({"smpl_scaling": [0]}, "must be above 0"),
    ],
)
def test_bad_arrays_are_named(tmp_path, change, message):
    with pytest.raises(DanceError, match=message):
        read(tmp_path, arrays() | {"smpl_scaling": [1]} | change)


def test_a_cut_off_or_ambiguous_pickle_is_refused(tmp_path):
    with pytest.raises(DanceError, match="rate and up axis are unknown"):
        read(tmp_path, arrays())
    (tmp_path / "a.pkl").write_bytes((tmp_path / "a.pkl").read_bytes()[:999])
    with pytest.raises(DanceError, match="cut off"):
        read_motion(tmp_path / "a.pkl")
