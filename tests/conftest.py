import os
from pathlib import Path

import pytest

from benchmarks import copies
from dance_core.pose.tracker import PoseTracker
from dyna2music.cli.generate import SAMPLE


@pytest.fixture(scope="session")
def data():
    """Real motion, music and video, which the repository does not hold."""
    if not os.environ.get("DANCE_DATA"):
        pytest.skip("set DANCE_DATA to the data folder to test on real recordings")
    return Path(os.environ["DANCE_DATA"])


@pytest.fixture(scope="session")
def shots():
    """The first 4 s of the sample dance, as (time, image)."""
    return list(copies.shots(SAMPLE, end=3.99, size=(320, 320)))


@pytest.fixture(scope="session")
def video(shots, tmp_path_factory):
    return copies.save(shots, tmp_path_factory.mktemp("video") / "dance.mp4")


@pytest.fixture(scope="session")
def tracker():
    return PoseTracker("cpu")


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs a command's `main` in an empty folder, and gives its status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(main, *arguments):
        monkeypatch.setattr("sys.argv", ["command", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code or 0, *capsys.readouterr()

    return run
