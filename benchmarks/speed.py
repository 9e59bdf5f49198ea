"""Each command's time and peak memory as a whole process, beside its baseline. Run it on an idle computer."""

import os
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np

from benchmarks import copies
from benchmarks.tables import data_folder, print_head, print_row
from cyclestardance import StarDance
from dance_core.audio.reading import read_audio
from dance_core.files import read_motion
from dance_core.formats.bvh import read_bvh
from dance_core.video.clip import Clip

_MEDIAPIPE_LOOP = """
import sys, av, mediapipe
with av.open(sys.argv[1]) as video, mediapipe.solutions.pose.Pose(smooth_landmarks=False) as pose:
    video.streams.video[0].thread_type = "AUTO"
    found = [pose.process(frame.to_ndarray(format="rgb24")).pose_landmarks for frame in video.decode(video=0)]
"""
_LIBROSA_BEATS = "import sys, librosa; librosa.beat.beat_track(y=librosa.load(sys.argv[1])[0])"
_RUNS = 3


def _measure(folder: Path, program: object, *arguments: object) -> tuple[float, float]:
    """The median seconds, and the most gigabytes, which never reads below this process's own."""
    command, runs = [str(Path(sys.executable).with_name(str(program))), *map(str, arguments)], []
    for _ in range(_RUNS):
        began = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise subprocess.CalledProcessError(status, command)
        runs.append((time.perf_counter() - began, usage.ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)))
    return sorted(runs)[_RUNS // 2][0], max(memory for _, memory in runs)


def _phone_video(source: Path, seconds: int, folder: Path) -> Path:
    """Portrait 1080p of this length, looped if need be."""
    lap = Clip.open(source).duration
    frames = (
        (start * lap + moment, image)
        for start in range(int(seconds // lap) + 1)
        for moment, image in copies.shots(source, end=seconds - start * lap, size=(1080, 1920))
    )
    return copies.save(frames, folder / f"phone-{seconds}.mp4")


def main(data: Path) -> None:
    videos = data.absolute() / "videos"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        clips = {
            "5 s, 540p at 60 fps": videos / "studio" / "14.mp4",
            "16 s, 480p": videos / "wild" / "13.mp4",
            "16 s, 1080p": _phone_video(videos / "wild" / "11.mp4", 16, folder),
            "60 s, 1080p": _phone_video(videos / "wild" / "11.mp4", 60, folder),
        }
        print_head("Video", "`d2m-generate`, s", "Peak GB", "`dance pose`, s", "Peak GB", "MediaPipe's own loop, s")
        for name, clip in clips.items():
            ours = _measure(folder, "d2m-generate", clip, "-o", "result.mp4", "--force")
            pose = _measure(folder, "dance", "pose", clip, "-o", "result.npz", "--force")
            print_row([name, *ours, *pose, _measure(folder, "python", "-c", _MEDIAPIPE_LOOP, clip)[0]])
        bvh, song = data.absolute() / "folk" / "salsa" / "salsa_01.bvh", min((data.absolute() / "music").glob("*.opus"))
        seconds = f"{read_bvh(bvh).duration:.0f} s of BVH"
        print_head("Command", "Seconds")
        for name, command in {
            f"`dance convert`, {seconds} to .pkl": ("dance", "convert", bvh, "-o", "result.pkl", "--force"),
            "bvhio, only reading that file": ("python", "-c", "import sys, bvhio; bvhio.readAsBvh(sys.argv[1])", bvh),
            f"`dance preview`, {seconds}": ("dance", "preview", bvh, "-o", "result.mp4", "--force"),
            f"`dance beats`, {read_audio(song).duration:.0f} s": (
                "dance",
                "beats",
                song,
                "-o",
                "result.txt",
                "--force",
            ),
            "librosa's `beat_track` on that file": ("python", "-c", _LIBROSA_BEATS, song),
            f"`stardance-transfer`, {seconds}": (
                "stardance-transfer",
                bvh,
                "--to",
                "pop",
                "-o",
                "result.bvh",
                "--force",
            ),
            "`d2m-generate --help`": ("d2m-generate", "--help"),
        }.items():
            print_row([name, _measure(folder, *command)[0]])
        model, minute = StarDance(), read_motion(bvh)
        minute = minute[np.arange(round(60 * minute.fps)) % len(minute)]
        warm = min(timeit.repeat(lambda: model.transfer(minute[:], "pop"), number=1))
        print(f"\n`StarDance.transfer`, warm, a minute of that BVH: {warm:.2f} s")


if __name__ == "__main__":
    main(data_folder(__doc__))
