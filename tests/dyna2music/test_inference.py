from dataclasses import replace

import numpy as np
import pytest
import torch

from benchmarks import copies
from dance_core.audio.reading import read_audio
from dance_core.metrics.listening import heard_beats
from dance_core.metrics.tempo import f_measure, on_beat
from dance_core.pose.markers import HIPS
from dance_core.pose.simulation import turn
from dance_core.rhythm.beats import Beats
from dyna2music.checkpoints import weights_by_kind
from dyna2music.cli.generate import SAMPLE
from dyna2music.credit import KIND, FingerprintIndex
from dyna2music.model.codec import Codec
from dyna2music.model.groove import Groove
from dyna2music.model.spectrograms import SAMPLE_RATE, spectrograms, waveform
from dyna2music.styles import STYLES
from tests.motions import dance

# The sample starts 8 s into a take at 100 BPM whose first beat is at 0.025 s.
SAMPLE_BEATS = np.arange(0.425, 10, 0.6)


@pytest.fixture(scope="module")
def sample(model):
    return model.watch(SAMPLE)


def test_the_samples_beat_is_found_however_it_is_saved(model, sample, tmp_path):
    beats = model.find_beats(sample)
    assert f_measure(SAMPLE_BEATS, beats.within(10)) == 1
    assert beats.confidence > 0.85
    turned = copies.save(copies.unevenly(copies.shots(SAMPLE)), tmp_path / "a.mov", rotation=90, shift=3)
    assert model.find_beats(turned).within(10) == pytest.approx(beats.within(10), abs=0.03)


def test_a_dancer_filmed_from_the_waist_up_still_has_a_beat(model, sample):
    dancer = replace(sample, points=sample.points.clone())
    dancer.points[:, HIPS.start :] = np.nan
    beats = model.find_beats(dancer)
    assert f_measure(SAMPLE_BEATS, beats.within(10)) > 0.9


@pytest.mark.parametrize("change", [0, 0.2, -0.2])
def test_the_beat_changes_tempo_as_much_as_the_dancer_does(model, sample, change):
    clock, shown = np.arange(570) / 30, np.cumsum(1 + change * np.linspace(-0.5, 0.5, 570)) / 30
    looped = replace(sample, points=sample.points[np.rint(shown * 30).astype(int) % 288], duration=19)  # four bars
    beats = model.find_beats(looped).within(19)
    assert f_measure(np.interp(np.arange(0.425, 19, 0.6), shown, clock), beats) > 0.95
    assert change or np.ptp(np.diff(beats)) < 0.005


def test_a_splice_in_a_motion_is_a_cut(model):
    motion = dance(frames=300)
    assert model.watch(motion).breaks == []
    assert model.watch(motion[np.r_[:100, 160:300]]).breaks == [100]


@pytest.mark.parametrize("bpm", [50, 100, 200])
def test_a_given_tempo_takes_its_phase_from_the_dancer(model, video, bpm):
    beats = model.find_beats(video, bpm=bpm)
    assert (beats.bpm, beats.confidence) == (pytest.approx(bpm), None)
    assert on_beat(SAMPLE_BEATS[:6], beats.within(3.5)) > 0.9


@pytest.fixture(scope="module")
def long_piece(model):
    return model.compose(Beats.steady(124, 0.21, 21), 21, style="House", seed=0)


def test_music_stays_on_the_beat_as_it_is_continued(long_piece):
    assert long_piece.sound.duration == 21
    assert on_beat(long_piece.beats.within(21), heard_beats(long_piece.sound)) > 0.9
    loudness = long_piece.sound.samples.reshape(7, -1).std(1)
    assert loudness.min() > 0.5 * loudness.max()


def test_the_codec_gives_back_what_it_is_given(long_piece):
    wave = torch.from_numpy(long_piece.sound.resampled(SAMPLE_RATE).lasting(2).samples)[None]
    codec, magnitudes = Codec.load(weights_by_kind()["codec"]), spectrograms(wave)
    for before, after in zip(magnitudes, codec.decode(codec.encode(magnitudes)), strict=True):
        assert (after - before).norm() < 0.4 * before.norm()


def test_a_piece_of_sound_joins_the_one_before_without_a_click():
    tone = 0.2 * torch.sin(2 * torch.pi * 220 * torch.arange(SAMPLE_RATE) / SAMPLE_RATE)[None]
    wave = waveform(spectrograms(tone), torch.cat([tone[:, :8192], -tone[:, 8192:]], 1), 8192)
    assert torch.allclose(wave[:, :4096], tone[:, :4096], atol=1e-6)
    assert wave[:, :-2048].diff(n=2).abs().max() < 2 * tone.diff(n=2).abs().max()


def test_the_help_lists_the_priors_styles(model):
    assert model.styles == list(STYLES)


def test_a_training_track_is_credited_to_its_author(data):
    sound = read_audio(data / "music" / "kevin-macleod-funkorama.opus").lasting(10)
    best = FingerprintIndex(weights_by_kind()[KIND]).matches(sound, Beats.steady(101, 0.034, 10).times)[0]
    assert (best.work.title, best.work.needs_credit) == ("Funkorama", True)
    assert best.likeness > 0.95


@pytest.mark.parametrize("frames", [61, 200])
def test_the_3d_network_does_not_mind_which_way_a_dancer_faces(model, frames):
    solid, network = model.watch(dance(frames=frames)).solid[None], Groove.load(weights_by_kind()["groove"])
    phases = network(solid)
    assert phases.shape == (1, frames, 24)
    assert torch.allclose(network(turn(solid, torch.tensor(2.0), 0, 2) + 5), phases, atol=5e-3)
