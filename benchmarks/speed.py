"""Each command's time and peak memory as a whole process, beside its baseline. Run it on an idle computer."""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks import inputs
from benchmarks.tables import data_folder, print_head, print_row
from benchmarks.timing import process
from dance_core.audio.writing import write_audio
from dance_core.files import write_motion
from dance_core.formats.npz import read_npz
from dance_core.pose.landmarks import BODY
from dance_core.pose.poses import Poses

_MEDIAPIPE_LOOP = """
import sys, av, mediapipe, numpy
with av.open(sys.argv[1]) as video, mediapipe.solutions.pose.Pose(smooth_landmarks=False) as pose:
    video.streams.video[0].thread_type = "AUTO"
    found = [pose.process(frame.to_ndarray(format="rgb24")).pose_landmarks for frame in video.decode(video=0)]
numpy.save("theirs", [[(p.x, p.y) for p in f.landmark] if f else numpy.full((33, 2), numpy.nan) for f in found])
"""
_LIBROSA_BEATS = "import sys, librosa; librosa.beat.beat_track(y=librosa.load(sys.argv[1])[0])"
_HD, _STANDING_SHARE = (1080, 1920), 0.9  # from the nose to the toes is this share of a body's height


def _landmark_gap(folder: Path) -> float:
    """The mean distance between our 15 body landmarks and MediaPipe's, in hundredths of the body's height."""
    poses = read_npz(folder / "ours.npz")
    assert isinstance(poses, Poses)
    ours, theirs = poses.track().points[:, BODY, :2], np.load(folder / "theirs.npy")[:, BODY] * poses.size
    frames, height = min(len(ours), len(theirs)), np.nanmedian(np.ptp(theirs[..., 1], axis=1)) / _STANDING_SHARE
    return float(100 * np.nanmean(np.linalg.norm(ours[:frames] - theirs[:frames], axis=-1)) / height)


def _videos(data: Path, folder: Path) -> None:
    print_head(
        "Video",
        "`dance pose`",
        "GB",
        "MediaPipe's loop",
        "Landmarks apart, %",
        "`d2m-generate`",
        "GB",
        "`cafe-build-dataset`",
        "GB",
    )
    for name, seconds, size in (("15 s, 1080p", 15, _HD), ("60 s, 360p", 60, None), ("60 s, 1080p", 60, _HD)):
        (footage := folder / name / "dance").mkdir(parents=True)
        clip = inputs.video(data, seconds, folder / "clip.mp4", size).rename(footage / "clip.mp4")
        pose = process(folder, "dance", "pose", clip, "-o", "ours.npz", "--force")
        loop = process(folder, "python", "-c", _MEDIAPIPE_LOOP, clip).seconds
        music = process(folder, "d2m-generate", clip, "-o", "result.mp4", "--force")
        print_row(
            [
                name,
                *pose,
                loop,
                _landmark_gap(folder),
                *music,
                *process(folder, "cafe-build-dataset", name, repeat=False),
            ]
        )


def _files(data: Path, folder: Path) -> None:
    commands = {
        "`dance convert`, BVH to .pkl": "dance convert take.bvh -o result.pkl --force",
        "bvhio, only reading that BVH": ("python", "-c", "import bvhio; bvhio.readAsBvh('take.bvh')"),
        "`dance metrics`": "dance metrics take.bvh",
        "`dance preview`, to .html": "dance preview take.bvh -o result.html --force",
        "`dance beats`": "dance beats song.wav -o result.txt --force",
        "librosa's `beat_track`": ("python", "-c", _LIBROSA_BEATS, "song.wav"),
        "`stardance-transfer`": "stardance-transfer take.bvh --to pop -o result.bvh --force",
        "`cafe-generate`": "cafe-generate song.wav --culture pop -o result.bvh --force",
        "`d2m-generate`, BVH to .wav": "d2m-generate take.bvh -o result.wav --force",
    }
    costs: dict[str, list[float]] = {name: [] for name in commands}
    for seconds in (18, 180):
        write_motion(inputs.motion(data, seconds), folder / "take.bvh")
        write_audio(inputs.song(data, seconds), folder / "song.wav")
        for name, command in commands.items():
            costs[name] += process(folder, *(command.split() if isinstance(command, str) else command))
    print_head("Command", "18 s", "GB", "180 s", "GB")
    for name, row in costs.items():
        print_row([name, *row])
    write_motion(inputs.motion(data, 18), folder / "take.bvh")
    print_row(["`dance preview`, to .mp4", *process(folder, "dance", "preview", "take.bvh"), "", ""])
    programs = ("dance", "d2m-generate", "d2m-train", "stardance-transfer", "cafe-build-dataset", "cafe-generate")
    print(f"\nThe slowest --help: {max(process(folder, program, '--help').seconds for program in programs):.2f} s")


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _videos(data.absolute(), Path(scratch))
        _files(data.absolute(), Path(scratch))


if __name__ == "__main__":
    main(data_folder(__doc__))
