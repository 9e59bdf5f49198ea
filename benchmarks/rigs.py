"""Every BVH in the data, to a .pkl file and back onto its own rig."""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks.tables import data_folder, print_head, print_row
from dance_core.files import read_motion, write_motion
from dance_core.motion.retarget import retarget


def _errors(path: Path, folder: Path) -> np.ndarray:
    """(frames, joints) in centimetres."""
    rig = read_motion(path)
    write_motion(rig, folder / "there.pkl")
    back = retarget(read_motion(folder / "there.pkl").resampled(rig.fps, len(rig)), rig)
    return 100 * np.linalg.norm(back.positions - rig.positions, axis=-1)


def main(data: Path) -> None:
    print_head("Files", "Mean, cm", "Worst joint of any file, cm", "Joint positions within 2 cm, %")
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("rigs", "folk/indian", "folk/salsa", "folk/thai"):
            files = [_errors(path, Path(scratch)) for path in sorted((data / name).glob("*.bvh"))]
            every, worst = np.concatenate([e.ravel() for e in files]), max(float(e.mean(0).max()) for e in files)
            print_row([f"{len(files)} in `{name}`", float(every.mean()), worst, float(100 * (every < 2).mean())])


if __name__ == "__main__":
    main(data_folder(__doc__))
