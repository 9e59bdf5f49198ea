import numpy as np
import pytest

from benchmarks import copies
from dance_core.audio.sound import Sound
from dance_core.audio.writing import write_audio
from dance_core.errors import DanceError
from dance_core.video.clip import Clip


@pytest.mark.parametrize("share", [0.3, 0.98])
@pytest.mark.parametrize(("name", "options"), [("a.mp4", {}), ("a.mp4", {"movflags": "faststart"})])
def test_a_cut_off_file_is_refused(shots, tmp_path, name, options, share):
    whole = (path := copies.save(shots, tmp_path / name, options=options)).read_bytes()
    path.write_bytes(whole[: int(len(whole) * share)])
    with pytest.raises(DanceError, match=f"{name}: .*cut off"):
        Clip.open(path)


def test_a_cut_off_webm_is_refused(shots, tmp_path):
    whole = (path := copies.save(shots, tmp_path / "a.webm", codec="libvpx")).read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(DanceError, match="cut off after"):
        Clip.open(path)


def test_sound_alone_is_no_video(tmp_path):
    write_audio(Sound(np.zeros(8000, np.float32), 8000), tmp_path / "a.mp3")
    with pytest.raises(DanceError, match="no picture"):
        Clip.open(tmp_path / "a.mp3")


def test_a_playlist_cannot_open_another_file(video, tmp_path):
    (tmp_path / "other.mp4").write_bytes(video.read_bytes())
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    with pytest.raises(DanceError, match="not a video"):
        Clip.open(tmp_path / "list.mp4")
