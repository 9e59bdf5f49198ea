import shutil

import numpy as np
import pytest
from transformers import Dinov2Config, Dinov2Model

from benchmarks import copies
from cafedance import CafeDance, build_dataset
from dance_core.audio.sound import Sound
from dance_core.video.clip import Clip
from dance_core.video.muxing import replace_sound


@pytest.fixture(scope="session")
def model():
    return CafeDance(device="cpu")


@pytest.fixture(scope="session")
def drums():
    """Twelve seconds at 100 BPM, from 0.25 s."""
    since = (np.arange(12 * 16_000) / 16_000 - 0.25) % 0.6
    noise = np.random.default_rng(0).normal(size=len(since))
    return Sound(
        np.float32(0.5 * np.sin(400 * since) * np.exp(-20 * since) + 0.2 * noise * np.exp(-40 * since)), 16_000
    )


@pytest.fixture(scope="session")
def vit(tmp_path_factory):
    """An untrained one, since these tests are of what is done with its features."""
    config = Dinov2Config(hidden_size=16, num_hidden_layers=1, num_attention_heads=1, patch_size=56)
    Dinov2Model(config).save_pretrained(folder := tmp_path_factory.mktemp("vit"))
    return str(folder)


@pytest.fixture(scope="session")
def footage(tmp_path_factory, video, shots, drums):
    folder = tmp_path_factory.mktemp("footage")
    replace_sound(Clip.open(video), drums.lasting(4), original := folder / "2020" / "藏族舞" / "<b>a&.mp4")
    shutil.copy(original, folder / "=same.mp4")
    copies.save([(time, image[::2, ::2]) for time, image in shots[10:95]], folder / "small.mkv")
    (folder / "broken.mp4").write_bytes(video.read_bytes()[:5000])
    (folder / "notes.txt").write_text("hello")
    return folder


@pytest.fixture(scope="session")
def built(footage, vit, tmp_path_factory):
    return build_dataset(footage, tmp_path_factory.mktemp("built"), vit=vit)
