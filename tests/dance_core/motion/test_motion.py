from dataclasses import replace

import numpy as np
import pytest
import torch

from dance_core.metrics.physics import foot_slide
from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY, JOINT, OPPOSITE
from dance_core.motion.contacts import foot_contacts
from dance_core.motion.foot_locking import lock_feet
from dance_core.motion.kinematics import forward_kinematics
from dance_core.motion.retarget import mirrored
from tests.motions import dance, still


def test_kinematics_in_numpy_and_torch():
    motion = still(1)
    motion.rotations[0, JOINT["left_elbow"]] = rot.about(1, -np.pi / 2)
    x, y, z = BODY.offsets[JOINT["left_wrist"]]
    forearm = motion.positions[0, JOINT["left_wrist"]] - motion.positions[0, JOINT["left_elbow"]]
    assert forearm == pytest.approx([-z, y, x], abs=1e-6)
    motion = dance()
    positions, _ = forward_kinematics(BODY.parents, *map(torch.tensor, (BODY.offsets, motion.rotations, motion.root)))
    assert np.allclose(positions, motion.positions, atol=1e-5)


@pytest.mark.parametrize(("fps", "frames"), [(24, 48), (29.97, 60), (60, 120), (240, 480)])
def test_resampling_keeps_the_timing(fps, frames):
    truth, result = dance(frames=frames, fps=fps), dance(frames=100, fps=50).resampled(fps)
    assert len(result) == frames
    assert np.abs(result.rotations - truth.rotations)[:-5].max() < 0.01


def test_a_spin_is_resampled_through_the_half_turn():
    motion = still(60)
    motion.rotations[:, 0] = rot.about(1, np.arange(60) * 0.4)
    assert np.allclose(motion.resampled(60).rotations[:-1, 0], rot.about(1, np.arange(119) * 0.2), atol=1e-3)


def test_a_mirror_swaps_the_sides():
    motion = dance()
    assert np.abs(mirrored(motion).positions[:, OPPOSITE] * (-1, 1, 1) - motion.positions).mean() < 0.015
    assert np.allclose(mirrored(mirrored(motion)).positions, motion.positions, atol=1e-5)


def test_feet_are_in_contact_unless_they_are_in_the_air():
    motion = still()
    motion.root[20:40, 1] += 0.3
    contacts = foot_contacts(motion)
    assert contacts[:15].all()
    assert not contacts[20:40].any()


def test_locking_holds_the_feet_and_moves_only_the_legs():
    motion = still()
    for part, angle in (("hip", -0.5), ("knee", 1), ("ankle", -0.5)):
        motion.rotations[:, [JOINT[f"left_{part}"], JOINT[f"right_{part}"]]] = rot.about(0, angle)
    swaying = replace(motion, root=motion.root + np.float32(np.sin(np.arange(60) / 6)[:, None] * (0.05, 0, 0.03)))
    locked, upper_body = lock_feet(swaying), slice(JOINT["neck"], None)
    assert foot_slide(locked) < 0.1 * foot_slide(swaying)
    assert np.array_equal(locked.positions[:, upper_body], swaying.positions[:, upper_body])
    assert np.allclose(locked.orientations[:, JOINT["left_ankle"]], np.eye(3), atol=1e-5)
