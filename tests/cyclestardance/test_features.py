from dataclasses import replace

import numpy as np
import pytest
import torch

from cyclestardance import features
from dance_core.motion import rotations as rot
from dance_core.motion.retarget import mirrored
from tests.motions import dance, still


def test_the_root_is_told_on_the_dancers_own_axes():
    walking = replace(still(), root=np.arange(60)[:, None] * np.float32([0.01, 0.02, 0.03]))
    values = features.motion_features(walking.moved(rot.about(1, 2.0)))
    assert values.shape == (60, 67)
    assert values[30, 63:] == pytest.approx([0.02, 0.01, 0.03, 0], abs=1e-3)
    assert np.abs(values[:, :63]).max() < 0.02


def test_features_hold_every_joints_position():
    motion = dance()
    local = features.positions(torch.tensor(features.motion_features(motion))).numpy()
    turned = rot.apply(rot.about(1, features.heading(motion))[:, None], local)
    assert np.allclose(turned + motion.root[:, None], motion.positions, atol=1e-4)


def test_mirrored_features_are_those_of_the_mirrored_dance():
    ours = features.mirrored(torch.tensor(features.motion_features(dance())))
    assert np.allclose(ours, features.motion_features(mirrored(dance())), atol=0.06)
