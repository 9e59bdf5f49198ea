import errno
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from dance_core.cli.dance import main
from dance_core.errors import DanceError
from dance_core.files import read_motion, write_motion
from dance_core.formats import archive
from tests.motions import dance


def test_a_header_that_claims_a_billion_frames_allocates_nothing(tmp_path):
    write_motion(dance(), path := tmp_path / "a.bvh")
    path.write_text(path.read_text().replace("Frames: 60", "Frames: 1000000000"))
    tracemalloc.start()
    with pytest.raises(DanceError, match="states 1000000000 frames but holds 60"):
        read_motion(path)
    assert tracemalloc.get_traced_memory()[1] < 10**7
    tracemalloc.stop()


def test_endless_nesting_is_refused(tmp_path):
    (path := tmp_path / "a.bvh").write_text("HIERARCHY ROOT a {" + " OFFSET 0 0 0 JOINT b {" * 5000)
    with pytest.raises(DanceError, match="nested more than 256 deep"):
        read_motion(path)


def test_a_motion_that_would_last_for_days_is_refused(tmp_path):
    write_motion(replace(dance(), fps=1e-4), tmp_path / "a.npz")
    with pytest.raises(DanceError, match="over 12 hours"):
        read_motion(tmp_path / "a.npz")


def test_an_archive_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_MOTION_BYTES", 10**6)
    with zipfile.ZipFile(tmp_path / "a.npz", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("root.npy", bytes(2 * 10**6))
    with pytest.raises(DanceError, match="unpacks to over"):
        read_motion(tmp_path / "a.npz")


@pytest.mark.parametrize("suffix", [".bvh", ".pkl", ".npz", ".glb"])
def test_a_full_disk_leaves_the_old_result(command, monkeypatch, suffix):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_motion(dance(), "a.npz")
    Path(f"old{suffix}").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    status, _, err = command(main, "convert", "a.npz", "-o", f"old{suffix}", "--force")
    assert (status, err) == (1, "error: a.npz: No space left on device.\n")
    assert {path.name: path.read_bytes()[:3] for path in Path().glob("*")} == {
        "a.npz": b"PK\x03",
        f"old{suffix}": b"old",
    }
