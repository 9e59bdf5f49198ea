"""Time and peak memory at a usual size and at ten times that."""

import shutil
import tempfile
from pathlib import Path

from benchmarks import inputs
from benchmarks.tables import data_folder, print_head, print_row
from benchmarks.timing import process
from dance_core.files import write_motion


def _row(name: str, folder: Path, command: str) -> None:
    """{0} in the command is `usual`, and then `large`."""
    costs = [process(folder, *command.format(size).split(), repeat=False) for size in ("usual", "large")]
    print_row([name, *costs[0], *costs[1]])


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, takes = Path(scratch), sorted((data / "aistpp" / "motions").glob("*_sBM_*.pkl"))[::2]
        for size, times in (("usual", 1), ("large", 10)):
            write_motion(inputs.motion(data, 360 * times), folder / f"{size}.bvh")
            (footage := folder / f"{size}-video" / "house").mkdir(parents=True)
            inputs.video(data, 180 * times, folder / "clip.mp4").rename(footage / "clip.mp4")
            for take in takes[: 500 : 10 // times]:
                (style := folder / size / take.name[1:3]).mkdir(parents=True, exist_ok=True)
                shutil.copy(take, style)
        print_head("Command", "Usual, s", "GB", "Ten times, s", "GB")
        _row("`dance convert`, 6 and 60 minutes of BVH", folder, "dance convert {0}.bvh")
        _row("`stardance-transfer`, the same", folder, "stardance-transfer {0}.bvh --to locking")
        _row("`cafe-build-dataset`, 50 and 500 motion files", folder, "cafe-build-dataset {0}")
        _row("`dance pose`, 3 and 30 minutes of 360p", folder, "dance pose {0}-video/house/clip.mp4 -o {0}.npz")
        _row("`d2m-generate`, the same", folder, "d2m-generate {0}-video/house/clip.mp4 -o {0}.mp4")
        _row("`cafe-build-dataset`, the same", folder, "cafe-build-dataset {0}-video")


if __name__ == "__main__":
    main(data_folder(__doc__))
