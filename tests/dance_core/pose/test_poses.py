import numpy as np
import pytest

from dance_core.errors import DanceError
from dance_core.pose.landmarks import OPPOSITE
from dance_core.pose.poses import Poses
from dance_core.pose.sides import side_orders


def poses(times, dancers=None, cuts=(), duration=2):
    """Each landmark's x is 100 times the time, and its y is the dancer's number."""
    times, dancers = np.array(times), np.ones(len(times), int) if dancers is None else np.array(dancers)
    points = np.stack([100 * times, dancers, 0 * times], -1)[:, None].repeat(33, 1)
    return Poses(times, dancers, points, np.ones((len(times), 33)), points, np.array(cuts), (150, 9), duration)


def test_uneven_times_are_resampled_to_30_hz():
    times = np.concatenate([[0], np.random.default_rng(0).uniform(0.01, 0.1, 60).cumsum()])
    assert poses(times).track().points[:, 0, 0] == pytest.approx(np.arange(60) / 30 * 100, abs=1e-3)


def test_gaps_and_cuts_are_not_bridged():
    track = poses([0, 0.1, 0.2, 0.6, 0.7, 0.8, 0.9], cuts=[0.8], duration=1).track()
    assert np.flatnonzero(np.isnan(track.points[:, 0, 0])).tolist() == [*range(7, 18), 22, 23, 28, 29]
    assert track.breaks.tolist() == [24]


def test_landmarks_off_the_frame_are_unseen():
    seen = poses(np.arange(20) / 10).track().seen()
    assert np.isfinite(seen[:45]).all()
    assert np.isnan(seen[46:]).all()


def test_another_dancer_stands_in_only_for_a_long_absence():
    rows = [(n / 10, dancer) for n in range(50) for dancer in (1, 2) if dancer == 2 or n < 10 or 15 <= n < 30]
    found = poses(*zip(*rows, strict=True), duration=5)
    assert found.track().points[[15, 36, 60, 120], 0, 1] == pytest.approx([1, np.nan, 1, 2], nan_ok=True)
    with pytest.raises(DanceError, match="no dancer 3. Choose from: 1, 2"):
        found.track(3)


def test_swapped_sides_are_put_back_but_a_turn_is_not():
    body = np.stack([np.where(np.arange(33) < OPPOSITE, 20.0, -20.0), np.minimum(np.arange(33), OPPOSITE) * 6.0], -1)
    turning = body * np.stack([np.cos(np.linspace(0, np.pi, 40)), np.ones(40)], -1)[:, None]
    found = turning.copy()
    found[3:6], found[33:35, 23:] = found[3:6, OPPOSITE], found[33:35, OPPOSITE[23:]]
    assert np.array_equal(found[np.arange(40)[:, None], side_orders(found)], turning)


def test_a_long_track_has_every_landmark_where_it_was():
    times = np.arange(7000) / 30
    points = np.float32(np.sin(times)[:, None, None] + np.arange(99).reshape(33, 3))
    poses = Poses(times, np.ones(7000, int), points, np.ones((7000, 33)), -points, np.empty(0), (9, 9), 7000 / 30)
    assert np.allclose(poses.track().points, points, atol=1e-4)
    assert np.allclose(poses.track().world, -points, atol=1e-4)
