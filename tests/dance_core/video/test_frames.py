import numpy as np
import pytest

from benchmarks import copies
from dance_core.video.clip import Clip
from dance_core.video.frames import read_frames


@pytest.fixture(scope="module")
def portrait(shots):
    return [(time, image[:, 40:240]) for time, image in shots[:24]]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("plain.mp4", {}),
        ("quarter.mp4", {"rotation": 90}),
        ("half.mov", {"rotation": 180}),
        ("back.mov", {"rotation": -90}),
        ("selfie.mp4", {"mirrored": True}),
        ("turned selfie.mp4", {"rotation": 90, "mirrored": True}),
        ("hevc.mov", {"codec": "libx265", "pixels": "yuv420p10le"}),
        ("vp9.webm", {"codec": "libvpx-vp9"}),
        ("late.mp4", {"shift": 7.3}),
        ("late.mkv", {"shift": 7.3}),
        ("camcorder.ts", {"shift": 1.4}),
        ("b-frames.avi", {}),
        ("12:30 舞 100%d.mp4", {}),
    ],
)
def test_frames_come_as_a_player_shows_them(portrait, tmp_path, name, options):
    clip = Clip.open(copies.save(portrait, tmp_path / name, **options))
    frames = list(read_frames(clip))
    assert clip.duration == pytest.approx(0.8, abs=0.04)
    assert [frame.time for frame in frames] == pytest.approx([time for time, _ in portrait], abs=0.001)
    for frame, (_, image) in zip(frames, portrait, strict=True):
        assert np.abs(frame.image - image.astype(float)).mean() < 3


def test_odd_sizes_and_variable_rates(shots, tmp_path):
    uneven = [(time, image[:101, :77]) for time, image in copies.unevenly(shots)]
    frames = list(read_frames(Clip.open(copies.save(uneven, tmp_path / "a.mp4", pixels="yuv444p")), max_rate=30))
    assert len(uneven) < len(shots)
    assert [frame.time for frame in frames] == pytest.approx([time for time, _ in uneven], abs=1e-4)
    assert frames[0].image.shape == (101, 77, 3)


@pytest.mark.parametrize(("fps", "kept"), [(24, 120), (29.97, 120), (60, 60), (120, 30)])
def test_only_fast_video_is_thinned(shots, tmp_path, fps, kept):
    path = copies.save([(n / fps, image[:32, :32]) for n, (_, image) in enumerate(shots)], tmp_path / "a.mp4")
    assert len(list(read_frames(Clip.open(path), max_rate=30))) == pytest.approx(kept, abs=1)


def test_large_frames_are_scaled_down(video):
    frame = next(read_frames(Clip.open(video), max_side=80))
    assert (frame.image.shape, frame.scale) == ((80, 80, 3), 4)
