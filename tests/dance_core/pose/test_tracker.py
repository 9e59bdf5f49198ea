import numpy as np
import pytest

from benchmarks import copies
from dance_core.errors import DanceError
from dance_core.pose.landmarks import BODY, HIPS


def test_landmarks_agree_with_mediapipes_own_runtime(tracker, shots, tmp_path):
    pose = pytest.importorskip(
        "mediapipe", reason="MediaPipe's runtime needs libGL", exc_type=ImportError
    ).solutions.pose
    path = copies.save(shots[:45], tmp_path / "a.mp4")
    with pose.Pose(smooth_landmarks=False) as runtime:
        found = [runtime.process(np.array(image)).pose_landmarks.landmark for _, image in copies.shots(path)]
    theirs = np.array([[(point.x, point.y) for point in frame] for frame in found]) * 320
    errors = np.linalg.norm(tracker(path).track().points[..., :2] - theirs, axis=-1)[:, BODY]
    assert np.median(errors) < 0.01 * np.ptp(theirs[0, :, 1])


def test_an_absence_is_a_gap(tracker, shots, tmp_path):
    frames = [(time, np.full_like(image, 230) if 1 <= time < 2 else image) for time, image in shots[:90]]
    poses = tracker(copies.save(frames, tmp_path / "a.mp4"))
    track = poses.track()
    seen = np.isfinite(track.points).all((1, 2))
    assert (poses.numbers, len(seen)) == ([1], 90)
    assert seen[:30].all()
    assert seen[66:].all()
    assert not seen[31:60].any()
    assert not track.visibility[31:60].any()


def test_the_dancer_outranks_a_larger_onlooker(tracker, shots, tmp_path):
    onlooker = shots[0][1][40:300, 60:260].repeat(5, 0).repeat(5, 1)[::4, ::4][:320, :240]
    frames = [(time, np.concatenate([onlooker, image], 1)) for time, image in shots[30:90]]
    poses = tracker(copies.save(frames, tmp_path / "a.mp4"))
    assert poses.numbers == [1, 2]
    assert poses.track().points[:, HIPS, 0].min() > 240 > poses.track(2).points[:, HIPS, 0].max()


def test_an_empty_room_has_nobody(tracker, shots, tmp_path):
    floor = shots[0][1][:, :80].repeat(4, 1)
    with pytest.raises(DanceError, match="a.mp4: nobody was found"):
        tracker(copies.save([(n / 30, np.roll(floor, n, 1)) for n in range(30)], tmp_path / "a.mp4"))
