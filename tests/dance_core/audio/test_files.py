import av
import numpy as np
import pytest
import soundfile

from dance_core.audio.reading import read_audio
from dance_core.audio.sound import Sound
from dance_core.audio.writing import write_audio
from dance_core.errors import DanceError

SWEEP = np.float32(0.5 * np.sin(2000 * (np.arange(72_000) / 48_000) ** 2))


@pytest.mark.parametrize("suffix", [".wav", ".flac", ".mp3", ".WAV"])
def test_sound_and_tags_come_back_in_place(tmp_path, suffix):
    write_audio(Sound(SWEEP, 48_000), path := tmp_path / f"a{suffix}", {"copyright": "by Zoë"})
    for samples in (read_audio(path).samples, soundfile.read(path)[0]):
        assert len(samples) == len(SWEEP)
        assert np.abs(samples - SWEEP).mean() < 0.02
    with av.open(str(path)) as container:
        assert container.metadata["copyright"] == "by Zoë"


@pytest.mark.parametrize(("subtype", "channels"), [("PCM_U8", 1), ("PCM_24", 2), ("FLOAT", 6)])
def test_any_depth_and_layout_is_mixed_to_mono(tmp_path, subtype, channels):
    soundfile.write(tmp_path / "a.wav", np.tile(SWEEP[:, None], channels), 48_000, subtype)
    assert np.abs(read_audio(tmp_path / "a.wav").samples - SWEEP).max() < 0.01
    assert len(read_audio(tmp_path / "a.wav", 16_000).samples) == 24_000


def test_a_silent_film_has_no_sound(video):
    with pytest.raises(DanceError, match="no sound in this file"):
        read_audio(video)
