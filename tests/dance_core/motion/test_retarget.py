from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dance_core.errors import DanceError
from dance_core.files import read_motion, write_motion
from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY, JOINT
from dance_core.motion.motion import Motion
from dance_core.motion.retarget import retarget, to_body
from dance_core.motion.rig.standardise import standardise
from dance_core.motion.skeleton import Skeleton
from tests.motions import NAMINGS, dance, rigged, still


def saved(motion, folder, **options):
    write_motion(motion, folder / "rig.bvh")
    return read_motion(folder / "rig.bvh", **options)


def furthest(a, b):
    return np.linalg.norm(a.positions - b.positions, axis=-1).max()


@settings(derandomize=True, deadline=None, database=None, max_examples=30)
@given(
    seed=st.integers(0, 999),
    naming=st.sampled_from(list(NAMINGS)),
    rest=st.sampled_from(["T", "A", "none"]),
    unit=st.sampled_from([1, 0.01, 0.0254, 0.001]),
    up=st.sampled_from("yz"),
    twists=st.booleans(),
    floor_root=st.booleans(),
)
def test_any_rig_goes_to_the_body_and_back(tmp_path_factory, seed, **options):
    truth = dance(seed)
    rig = saved(rigged(truth, seed, **options)[0], tmp_path_factory.mktemp("rig"))
    body = to_body(rig)
    assert furthest(body, truth) < (0.05 if options["rest"] == "none" else 0.005)
    assert furthest(retarget(body, rig), rig) < 0.001


@pytest.mark.parametrize("naming", ["mixamo", "suffixed"])
def test_one_frame_at_rest_is_enough_of_a_rig(tmp_path, naming):
    rig = saved(rigged(still(1), naming=naming, rest="A", up="z")[0], tmp_path)
    assert furthest(to_body(retarget(dance(), rig)), dance()) < 0.005


def test_an_unusual_unit_gives_a_human_size(tmp_path):
    rig = saved(rigged(still(), unit=3.7)[0], tmp_path)
    assert np.ptp(rig.with_tips().positions[..., 1]) == pytest.approx(1.7, abs=0.1)


def test_floor_work_stays_on_the_floor(tmp_path):
    lying = still().moved(rot.about(0, np.pi / 2), np.array([0, 0.1, -1]))
    assert np.ptp(to_body(saved(rigged(lying)[0], tmp_path)).positions[..., 1]) < 0.3


def test_fingers_can_keep_their_motion(tmp_path):
    rig = saved(rigged(dance())[0], tmp_path)
    finger = rig.skeleton.names.index("my rig:LeftHandMiddle1")
    rig.rotations[:, finger] = rot.about(2, np.linspace(0, 1, 60))
    result = retarget(dance(1), rig, keep_rest=True)
    assert np.allclose(result.rotations[:, finger], rig.rotations[:, finger], atol=1e-5)
    assert furthest(to_body(result), dance(1)) < 0.005


def test_a_joint_map_overrules_the_search(tmp_path):
    rig, index = rigged(dance(), naming="none", twists=True)
    found = saved(rig, tmp_path, joint_map={"left_elbow": "b18"}).skeleton
    assert found.names[found.roles["left_elbow"]] == "b18"
    with pytest.raises(DanceError, match="rig.bvh: There is no joint 'b81'"):
        saved(rig, tmp_path, joint_map={"left_elbow": "b81"})
    with pytest.raises(DanceError, match="does not hang from"):
        saved(rig, tmp_path, joint_map={"head": rig.skeleton.names[index[JOINT["left_foot"]]]})


def creature(*limb_directions):
    """A spine along z, with a pair of limbs at each of its joints."""
    parents, offsets = [-1], [(0, 0, 0)]
    for number, direction in enumerate(limb_directions):
        spine = len(parents)
        parents.append(max(spine - 7, 0))
        offsets.append((0, 0, 0.5 * bool(number)))
        for side in (1, -1):
            parents += [spine, len(parents), len(parents) + 1]
            offsets += [(0.1 * side, 0, 0), direction, np.add(direction, (0, 0, -0.05))]
    skeleton = Skeleton(tuple(f"b{joint}" for joint in range(len(parents))), tuple(parents), np.float32(offsets))
    return Motion(skeleton, np.tile(np.eye(3, dtype=np.float32), (2, len(parents), 1, 1)), np.zeros((2, 3)), 30)


@pytest.mark.parametrize(
    ("pairs", "message"),
    [(0, "no biped. Not found: left_hip"), (1, "Not found: left_shoulder"), (2, "four legs"), (3, "more than four")],
)
def test_other_creatures_are_refused(pairs, message):
    with pytest.raises(DanceError, match=message):
        standardise(creature(*[(0, -0.3, 0.05)] * pairs))


def test_a_tail_and_controls_are_no_limbs():
    extras = ("tail1", "tail2", "foot_ik.L", "foot_ik.R")
    rig, _ = rigged(dance())
    skeleton = replace(
        rig.skeleton,
        names=rig.skeleton.names + extras,
        parents=(*BODY.parents, 0, 24, 0, 0),
        offsets=np.vstack([rig.skeleton.offsets, np.float32([[0, 0, -0.5], [0, 0, -0.5], [0, -1, 0], [0, -1, 0]])]),
    )
    rig = Motion(skeleton, np.concatenate([rig.rotations, still().rotations[:, :4]], 1), rig.root, 30)
    assert furthest(to_body(standardise(rig)), dance()) < 0.005


def test_real_rigs_come_back_within_2_cm(data):
    paths = sorted((data / "rigs").glob("*.bvh"))
    assert paths
    for rig in map(read_motion, paths):
        assert furthest(retarget(to_body(rig), rig), rig) < 0.02
