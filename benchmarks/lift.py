"""The lift's error on AIST++ test dances, and its steadiness on real video, beside MediaPipe's world landmarks."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from benchmarks.tables import data_folder, print_head, print_row
from dance_core.aist import Dance, dances
from dance_core.motion import rotations as rot
from dance_core.motion.body import both
from dance_core.motion.motion import Motion
from dance_core.motion.tensors import pose_body
from dance_core.pose import landmarks
from dance_core.pose.lift.examples import Examples
from dance_core.pose.lift.lifter import Lifter
from dance_core.pose.markers import LANDMARKS
from dance_core.pose.poses import RATE, Track
from dance_core.pose.tracker import PoseTracker
from dance_core.render.preview import write_preview

# The twelve joints that both have, in the same order.
_JOINTS = [joint for part in ("hip", "knee", "ankle", "shoulder", "elbow", "wrist") for joint in both(part)]
_LANDMARKS = (
    landmarks.HIPS + landmarks.KNEES + landmarks.ANKLES + landmarks.SHOULDERS + landmarks.ELBOWS + landmarks.WRISTS
)
_BONES = np.array([(start + side, start + side + 2) for start in (0, 2, 6, 8) for side in (0, 1)])


def _centred(joints: np.ndarray) -> np.ndarray:
    return joints - joints[:, :2].mean(1, keepdims=True)


def _estimates(track: Track, lifter: Lifter) -> list[np.ndarray]:
    """The lift's joints and MediaPipe's, with NaN where nobody was found."""
    world = _centred(track.world[:, _LANDMARKS] * (1, -1, -1))
    return [_centred(lifter(track).positions[:, _JOINTS]) + 0 * world, world]


def _errors(guess: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """Mean millimetres from the hips, and after the best rotation and scale for each frame."""
    found = np.isfinite(guess).all((1, 2))
    guess, truth = guess[found], _centred(truth)[found]
    a, b = guess - guess.mean(1, keepdims=True), truth - truth.mean(1, keepdims=True)
    a = a @ rot.nearest(rot.inverse(a) @ b)
    a *= (a * b).sum((1, 2), keepdims=True) / np.square(a).sum((1, 2), keepdims=True)
    return 1000 * np.linalg.norm(guess - truth, axis=-1).mean(), 1000 * np.linalg.norm(a - b, axis=-1).mean()


def _steadiness(joints: np.ndarray) -> tuple[float, float]:
    lengths = np.linalg.norm(joints[:, _BONES[:, 0]] - joints[:, _BONES[:, 1]], axis=-1)
    acceleration = np.linalg.norm(np.diff(joints, 2, axis=0), axis=-1) * RATE**2
    return 1000 * np.nanstd(lengths, 0).mean(), np.nanmean(acceleration)


def _simulated(test: Sequence[Dance]) -> list[tuple[Track, np.ndarray]]:
    torch.manual_seed(0)
    points, world, seen, rotations, *_ = Examples(dance.read() for dance in test).draw(200, 120, vary=False)
    clips = []
    for flat, metres, visible, truth in zip(points, world, seen, pose_body(rotations)[0], strict=True):
        values = np.zeros((len(flat), landmarks.COUNT, 7), np.float32)
        values[:, LANDMARKS] = torch.cat([100 * flat + 5000, 0 * visible, metres, visible], -1)
        track = Track(values[..., :3], values[..., 6], values[..., 3:6], (10_000, 10_000), np.empty(0))
        clips.append((track, truth[:, _JOINTS].numpy()))
    return clips


def rendered(motions: Sequence[Motion], tracker: PoseTracker) -> list[tuple[Track, np.ndarray]]:
    clips = []
    with tempfile.TemporaryDirectory() as folder:
        for motion in motions:
            write_preview([motion], path := Path(folder, "dance.mp4"))
            clips.append((tracker(path).track(), motion.resampled(RATE).positions[:, _JOINTS]))
    return clips


def main(data: Path) -> None:
    test, lifter, tracker = dances(data / "aistpp", "test"), Lifter(), PoseTracker()
    freestyles = [dance.read()[300:900] for dance in test if dance.is_freestyle]
    print_head("Test dances", "Lift, mm", "Aligned", "World landmarks, mm", "Aligned", "Mean pose, mm", "Aligned")
    for name, clips in (
        ("200 clips through the simulated tracker", _simulated(test)),
        (f"{len(freestyles)} freestyles, drawn and tracked", rendered(freestyles, tracker)),
    ):
        mean = _centred(np.concatenate([truth for _, truth in clips])).mean(0)
        rows = [
            [error for guess in (*_estimates(track, lifter), mean + 0 * truth) for error in _errors(guess, truth)]
            for track, truth in clips
        ]
        print_row([name, *np.mean(rows, 0).round().astype(int)])
    print_head(
        "Videos", "Lift: bone-length spread, mm", "Acceleration, m/s²", "World landmarks: spread", "Acceleration"
    )
    for group in ("studio", "wild", "folk"):
        videos = sorted((data / "videos" / group).iterdir())
        rows = [[x for joints in _estimates(tracker(v).track(), lifter) for x in _steadiness(joints)] for v in videos]
        print_row([f"{len(videos)} {group}", *np.mean(rows, 0)])
    print(f"\nAcceleration of the captured freestyles: {np.mean([_steadiness(_centred(t))[1] for _, t in clips]):.2f}")


if __name__ == "__main__":
    main(data_folder(__doc__))
