import numpy as np
import pytest
import torch

from cyclestardance import StarDance
from cyclestardance.cli.transfer import SAMPLE
from cyclestardance.evaluate import acceleration
from cyclestardance.features import motion_features
from cyclestardance.model.timing import held_share, wrists
from dance_core.aist import STYLES
from dance_core.files import read_motion
from dance_core.metrics.physics import foot_slide
from dance_core.metrics.style_judge import StyleJudge
from dance_core.metrics.transfer import content
from dance_core.motion.rig.standardise import standardise
from tests.motions import dance, rigged


@pytest.fixture(scope="module")
def model():
    return StarDance(device="cpu")


def change(before, after):
    return (after.positions - after.root[:, None]) - (before.positions - before.root[:, None])


def test_the_sample_takes_each_style_and_keeps_its_choreography(model):
    source, judge = read_motion(SAMPLE), StyleJudge.load()
    results = {style: model.transfer(source, style) for style in model.styles}
    assert list(results) == list(STYLES.values())
    assert sum(judge(result) == style for style, result in results.items()) >= 8
    assert np.mean([foot_slide(result) for result in results.values()]) <= foot_slide(source)
    for result in results.values():
        assert content(source, result) > 0.7
        assert acceleration(result) < 2 * acceleration(source)
        assert np.array_equal(result.root[:, ::2], source.root[:, ::2])


def test_strength_and_blends_lie_between(model):
    source = read_motion(SAMPLE)
    krump, ballet = (change(source, model.transfer(source, style)) for style in ("krump", "ballet-jazz"))
    assert model.transfer(source, "krump", strength=0) is source
    half = change(source, model.transfer(source, "krump", strength=0.5))
    assert np.abs(half - krump / 2).mean() < 0.2 * np.abs(krump).mean()
    blend = change(source, model.transfer(source, {"krump": 3, "ballet jazz": 1}))
    assert np.abs(blend - 0.75 * krump - 0.25 * ballet).mean() < 0.3 * np.abs(krump).mean()


@pytest.mark.parametrize(("frames", "fps"), [(1, 30), (3, 120), (50, 24), (129, 30), (700, 119.88)])
def test_any_length_and_rate_comes_back_on_its_own_rig(model, frames, fps):
    rig = standardise(rigged(dance(0, frames, fps), rest="A", up="z", twists=True)[0])
    result = model.transfer(rig, "krump")
    assert (result.skeleton, len(result), result.fps) == (rig.skeleton, frames, fps)
    assert 0.01 < np.abs(result.positions - rig.positions).mean() < 0.2
    finger = rig.skeleton.names.index("my rig:LeftHandMiddle1")
    assert np.allclose(result.rotations[:, finger], rig.rotations[:, finger], atol=1e-5)


def test_a_long_dance_has_no_seams(model):
    jolts = np.linalg.norm(np.diff(model.transfer(dance(0, 1200), "ballet-jazz").positions, 2, axis=0), axis=-1).mean(1)
    assert jolts.max() < 3.5 * np.median(jolts)


def test_real_rigs_keep_their_path(model, data):
    paths = sorted((data / "rigs").glob("*.bvh"))
    assert paths
    for rig in map(read_motion, paths):
        change = np.abs(model.transfer(rig, "krump").positions - rig.positions)
        assert change.mean() > 0.01
        assert change[:, rig.skeleton.roles["pelvis"], ::2].max() < 1e-4


def test_locking_holds_still_where_house_flows(model):
    source = read_motion(SAMPLE)
    before, locking, house = (
        held_share(wrists(torch.tensor(motion_features(motion))[None])).item()
        for motion in (source, model.transfer(source, "locking"), model.transfer(source, "house"))
    )
    assert locking > 0.12
    assert max(before, house) < 0.06


def test_a_long_dance_is_restyled_in_pieces_without_a_seam(monkeypatch):
    source, model = standardise(rigged(dance(frames=400), floor_root=True)[0]), StarDance()
    whole = model.transfer(source, "house")
    monkeypatch.setattr("dance_core.motion.pieces._PIECE", 150)
    pieced = model.transfer(source[:], "house")
    assert np.abs(pieced.positions - whole.positions).mean() < 0.02
    assert np.abs(np.diff(pieced.positions, 2, axis=0)).max() < 1.3 * np.abs(np.diff(whole.positions, 2, axis=0)).max()
