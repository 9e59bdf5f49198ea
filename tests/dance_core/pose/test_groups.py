import numpy as np
import pytest

from benchmarks import copies
from dance_core.pose.landmarks import HIPS


def scene(width, height, *figures):
    """Sample frames pasted over one another, each as (image, left, top)."""
    stage = np.full((height, width, 3), 225, np.uint8)
    for image, left, top in figures:
        is_body = (image.min(-1) < 160)[..., None] & (np.arange(len(image)) > len(image) / 10)[:, None, None]
        np.copyto(stage[top : top + len(image), left : left + len(image)], image, where=is_body)
    return stage


def hips_x(poses, dancer):
    return poses.track(dancer).points[:, HIPS, 0].mean(1)


def test_ids_stay_on_dancers_who_cross(tracker, shots, tmp_path):
    frames = [
        (time, scene(680, 320, (shots[-1 - n][1][..., [2, 0, 1]], 360 - 4 * n, 0), (image, 4 * n, 0)))
        for n, (time, image) in enumerate(shots[:90])
    ]
    poses = tracker(copies.save(frames, tmp_path / "a.mp4"))
    assert poses.numbers == [1, 2]
    rightwards, leftwards = sorted((hips_x(poses, dancer) for dancer in (1, 2)), key=lambda x: x[0])
    for found, truth in ((rightwards, 160 + 4 * np.arange(90)), (leftwards, 520 - 4 * np.arange(90))):
        assert np.nanmax(np.abs(found - truth)) < 60
        assert np.isfinite(found[-10:]).all()


def test_a_dancer_keeps_their_id_over_a_cut(tracker, shots, tmp_path):
    wide = [(time, scene(640, 320, (image, 320, 0))) for time, image in shots[:30]]
    poses = tracker(copies.save(wide + [(t, scene(640, 320, (i, 0, 0))) for t, i in shots[30:60]], tmp_path / "a.mp4"))
    assert poses.numbers == [1]
    assert poses.cuts == pytest.approx([1])
    assert np.abs(hips_x(poses, 1) - np.repeat([480, 160], 30)).max() < 40


def test_a_small_figure_in_a_wide_shot_is_found(tracker, shots, tmp_path):
    frames = [(time, scene(1280, 720, (image[::2, ::2], 1000, 450))) for time, image in shots[:30]]
    assert np.abs(hips_x(tracker(copies.save(frames, tmp_path / "a.mp4")), 1) - 1080).max() < 20
