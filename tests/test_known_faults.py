"""Faults that users have reported of similar tools, where no module's own tests cover them."""

import numpy as np
import pytest

from benchmarks import copies
from cafedance import CafeDance
from cyclestardance import StarDance
from dance_core.files import read_motion
from dance_core.metrics.scorecard import Scorecard
from dance_core.motion import rotations as rot
from dance_core.motion.body import TOES, both
from dance_core.motion.retarget import to_body
from dance_core.motion.rig.standardise import standardise
from dance_core.render.preview import write_preview
from dance_core.rhythm.beats import Beats
from dyna2music import Dyna2Music
from tests.motions import dance, rigged, still


def test_the_first_run_fetches_nothing(video, monkeypatch):
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("it used the network"))
    track = Dyna2Music().generate(video)
    assert StarDance().transfer(CafeDance().generate(track.sound, "house").motion, "krump").duration == 4


@pytest.mark.parametrize(("fps", "frames", "poses"), [(24, 49, 61), (60_000 / 1001, 121, 61), (15, 31, 62)])
def test_poses_last_as_long_as_the_video_to_a_frame(tracker, shots, tmp_path, fps, frames, poses):
    video = copies.save([(n / fps, shots[round(n * 30 / fps)][1]) for n in range(frames)], tmp_path / "a.mp4")
    assert len(tracker(video).track().points) == pytest.approx(poses, abs=1)


def test_a_squat_lowers_the_hips_and_does_not_lift_the_feet(tmp_path):
    body, bend = still(90), 0.9 * np.sin(np.linspace(0, np.pi, 90)) ** 2
    for joint, share in (("hip", -1), ("knee", 2), ("ankle", -1)):
        body.rotations[:, both(joint)] = rot.about(0, share * bend)[:, None]
    body = body.moved(shift=body.positions[0, TOES[0]] - body.positions[:, TOES[0]])
    write_preview([body], tmp_path / "squat.mp4")
    heights = read_motion(tmp_path / "squat.mp4").positions[..., 1]
    assert heights[5, 0] - heights[45, 0] > 0.14  # of 0.3, since the knees point at the camera
    assert np.ptp(heights[:, TOES].min(1)) < 0.07


def test_a_dance_on_a_foreign_rig_gains_no_jitter():
    source = standardise(rigged(dance(frames=150), rest="A", twists=True)[0])
    jerk, speed = (
        [
            np.abs(np.diff(to_body(m).positions, n, axis=0)).mean()
            for m in (source, StarDance().transfer(source, "house"))
        ]
        for n in (3, 1)
    )
    assert jerk[1] / speed[1] < 0.6  # that of real dance is about 0.5, and that of noise is 3


def test_a_score_does_not_depend_on_the_frame_rate_or_the_run():
    motion = CafeDance().dance_to(Beats.steady(100, 0, 6), 6, "krump", seed=0).motion
    first, again, halved = (Scorecard().of_motion(m) for m in (motion, motion[:], motion.resampled(30)))
    assert first == again == pytest.approx(halved, rel=0.01)
