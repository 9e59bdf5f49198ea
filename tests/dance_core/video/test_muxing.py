import av
import numpy as np
import pytest

from benchmarks import copies
from dance_core.audio.reading import read_audio
from dance_core.audio.sound import Sound
from dance_core.errors import DanceError
from dance_core.video.clip import Clip
from dance_core.video.frames import read_frames
from dance_core.video.muxing import fitting_suffixes, replace_sound

CLICK = Sound(np.where(np.abs(np.arange(48_000) - 24_000) < 4, 0.8, 0).astype(np.float32), 48_000)


def picture(path):
    with av.open(str(path)) as container:
        return [bytes(packet) for packet in container.demux(video=0) if packet.size]


@pytest.mark.parametrize(
    ("source", "target", "options"),
    [
        ("a.mp4", "b.mp4", {"rotation": 90, "shift": 7.3}),
        ("a.mp4", "b.mkv", {"rotation": 90}),
        ("a.mp4", "b.mov", {"shift": -0.2}),
        ("a.mov", "b.mov", {"codec": "libx265", "pixels": "yuv420p10le"}),
        ("a.mkv", "b.mp4", {}),
        ("a.webm", "b.webm", {"codec": "libvpx"}),
    ],
)
def test_the_picture_is_copied_and_the_sound_is_in_sync(shots, tmp_path, source, target, options):
    clip = Clip.open(copies.save(shots[:30], tmp_path / source, **options))
    replace_sound(clip, CLICK.lasting(clip.duration), result := tmp_path / target)
    assert picture(result) == picture(clip.path)
    for before, after in zip(read_frames(clip), read_frames(Clip.open(result)), strict=True):
        assert after.time == pytest.approx(before.time, abs=0.001)
        assert np.array_equal(before.image, after.image)
    assert read_audio(result).samples.argmax() / 48_000 == pytest.approx(0.5, abs=0.002)


def test_avi_frames_keep_their_order(shots, tmp_path):
    replace_sound(Clip.open(copies.save(shots[:30], tmp_path / "a.avi")), CLICK, tmp_path / "b.mp4")
    times = [frame.time for frame in read_frames(Clip.open(tmp_path / "b.mp4"))]
    assert times == pytest.approx(np.arange(30) / 30, abs=0.001)


def test_a_phones_hevc_stays_playable_and_loses_its_location(shots, tmp_path):
    source = copies.save(shots[:9], tmp_path / "a.mov", codec="libx265", tags={"location": "+48.8500+002.2900/"})
    replace_sound(Clip.open(source), CLICK, tmp_path / "b.mov", {"comment": "credit"})
    with av.open(str(source)) as before, av.open(str(tmp_path / "b.mov")) as after:
        assert "location" in before.metadata
        assert "location" not in after.metadata
        assert after.metadata["comment"] == "credit"
        assert after.streams.video[0].codec_tag == "hvc1"


def test_a_picture_that_does_not_fit_is_refused(video, tmp_path):
    with pytest.raises(DanceError, match="h264 picture cannot be copied into b.webm. Use .mp4"):
        replace_sound(Clip.open(video), CLICK, tmp_path / "b.webm")
    assert not list(tmp_path.iterdir())


def test_trimmed_frames_stay_hidden(shots, tmp_path):
    clip = Clip.open(copies.save(shots[:30], tmp_path / "a.mp4", shift=-0.2))
    assert fitting_suffixes(clip) == [".mp4", ".m4v", ".mov"]
