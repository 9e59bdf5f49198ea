from dataclasses import replace

import numpy as np
import pytest

from dance_core.aist import dances
from dance_core.metrics import alignment, physics, transfer
from dance_core.metrics.dance_features import geometric_features, kinetic_features
from dance_core.metrics.style_judge import StyleJudge
from dance_core.motion import rotations as rot
from dance_core.motion.body import JOINT
from tests.motions import dance, still

BEATS = np.arange(0.5, 19.9, 0.5)


def travelling(path, seconds=2, fps=60):
    """A stiff body whose root follows `path(time)`."""
    motion = still(seconds * fps, fps)
    return replace(motion, root=motion.root + path(np.arange(seconds * fps)[:, None] / fps))


def test_kinetic_features_follow_physics():
    steady = kinetic_features(travelling(lambda t: t * (3, 2, 4))).reshape(24, 3)
    assert np.allclose(steady, [25, 4, 0], atol=0.02)
    falling = kinetic_features(travelling(lambda t: t**2 * (0, -4.9, 0))).reshape(24, 3)
    assert np.allclose(falling[:, 2], 9.8, atol=0.02)


def test_legacy_acceleration_measures_position():
    distance = np.linalg.norm(still().positions[0] - still().root[0], axis=1)
    assert kinetic_features(still(), legacy=True)[2::3] == pytest.approx(3540 * distance, rel=1e-4)


def test_geometric_features_of_known_poses():
    # In a T the wrists are far apart and both arms are raised. Feet apart pass test 15.
    assert np.flatnonzero(geometric_features(still())).tolist() == [8, 15, 23, 24]
    motion = travelling(lambda t: t * (0.31, 0, 0))  # 2.41 upper arms a second, at the rate that the field assumes
    motion.rotations[:, JOINT["left_knee"]] = rot.about(0, 1.7)
    assert {17, 20, 31} <= set(np.flatnonzero(geometric_features(motion))) <= {8, 14, 15, 17, 18, 20, 23, 24, 27, 31}


def test_foot_slide_and_pfc():
    assert physics.foot_slide(travelling(lambda t: t * (0.3, 0, 0.4))) == pytest.approx(0.5, rel=1e-3)
    assert (physics.foot_slide(still()), physics.pfc(still())) == (0, 0)
    steps = np.diff((np.arange(60) / 30) ** 2)[1:]
    assert physics.pfc(travelling(lambda t: t**2 * (1, 0, 0), fps=30)) == pytest.approx(
        1e4 * (steps**2).mean(), rel=1e-3
    )


def test_pauses_on_the_beat():
    motion = travelling(lambda t: (t - np.sin(4 * np.pi * t) / (4 * np.pi)) * (1, 0, 0), seconds=20)
    assert alignment.beat_alignment(motion, BEATS) == pytest.approx(1)
    assert alignment.beat_alignment(motion, BEATS + 0.05) == pytest.approx(np.exp(-0.5))
    assert alignment.beat_alignment(motion, BEATS[::2]) == pytest.approx(1)
    assert alignment.pause_alignment(motion, BEATS[::2]) == pytest.approx(20 / 39)
    assert alignment.beat_gain(motion, BEATS) == pytest.approx(1 - 0.05 * np.sqrt(2 * np.pi) / 0.5, abs=0.01)
    assert alignment.beat_locking(motion, BEATS) == pytest.approx(1, abs=0.01)
    assert alignment.beat_gain(motion, BEATS * 0.71) == pytest.approx(0, abs=0.05)
    assert alignment.beat_locking(motion, BEATS * 0.71) == pytest.approx(0, abs=0.02)
    assert (alignment.beat_alignment(still(), BEATS), alignment.beat_locking(still(), BEATS)) == (0, 0)


def test_content_ignores_place_and_heading_but_not_choreography():
    assert transfer.content(dance(), dance().moved(rot.about(1, 2), 5)) == pytest.approx(1)
    assert abs(transfer.content(dance(0, 900), dance(1, 900))) < 0.15


def test_fmd_sees_speed_and_fpd_sees_pose():
    drifting = replace(dance(), root=dance().root + np.arange(60)[:, None] * (1 / 30, 0, 0))
    assert transfer.fmd([drifting], [dance()]) == pytest.approx(24, rel=1e-3)
    assert transfer.fpd([drifting], [dance()]) == pytest.approx(0, abs=1e-6)
    turned = still().moved(rot.about(1, np.pi))
    assert transfer.fpd([turned], [still()]) == pytest.approx(
        np.square(turned.positions[0] - still().positions[0]).sum()
    )


def test_a_judge_learns_styles_and_is_saved(tmp_path):
    def example(seed, style):
        return replace(dance(seed, 200), fps={"slow": 15, "fast": 60}[style])

    StyleJudge.fit((example(seed, s), s) for seed in range(8) for s in ("slow", "fast")).save(tmp_path / "judge")
    judge = StyleJudge.load(tmp_path / "judge")
    assert [judge(example(99, style)) for style in ("slow", "fast")] == ["slow", "fast"]


def test_the_shipped_judge_knows_unseen_dances(data):
    judge = StyleJudge.load()
    assert np.mean([judge(d.read()) == d.style for d in dances(data / "aistpp", "test")[::4]]) > 0.9
