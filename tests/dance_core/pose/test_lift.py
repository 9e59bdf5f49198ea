from dataclasses import replace

import numpy as np
import pytest
import torch

from dance_core.learning.weights import SHIPPED
from dance_core.motion.body import TOES
from dance_core.pose.lift.examples import Examples
from dance_core.pose.lift.lifter import Lifter
from dance_core.pose.lift.network import Lift
from dance_core.pose.lift.training import loss
from dance_core.render.preview import write_preview
from tests.motions import dance


@pytest.fixture(scope="module")
def filmed(tracker, tmp_path_factory):
    motion = dance(3, 75)
    motion = motion.moved(motion.rotations[0, 0].T)
    write_preview([motion], path := tmp_path_factory.mktemp("lift") / "a.mp4")
    return motion, tracker(path).track()


def test_a_drawn_dance_is_recovered(filmed):
    truth, track = filmed
    lifted = Lifter()(track)
    assert (len(lifted), lifted.fps) == (75, 30)
    errors = (lifted.positions - lifted.root[:, None]) - (truth.positions - truth.root[:, None])
    assert np.linalg.norm(errors, axis=-1).mean() < 0.11
    assert np.median(lifted.positions[:, TOES, 1].min(1)) == pytest.approx(0.04, abs=0.04)


def test_gaps_are_bridged_without_a_jump(filmed):
    track = filmed[1]
    points = track.points.copy()
    points[:4] = points[20:23] = points[40:60] = np.nan
    lifted = Lifter()(replace(track, points=points, world=track.world + 0 * points))
    assert len(lifted) == 75
    steps, unbroken = (np.linalg.norm(np.diff(m.positions, axis=0), axis=-1) for m in (lifted, Lifter()(track)))
    assert steps[38:62].max() < 0.1
    assert steps.max() < unbroken.max() + 0.01


def test_the_shipped_network_beats_an_untrained_one_on_training_examples():
    torch.manual_seed(0)
    batch = Examples([dance(0, 200), dance(1, 200)]).draw(16)
    assert loss(Lift.load(SHIPPED / "lift.safetensors"), *batch) < 0.6 * loss(Lift(), *batch)
