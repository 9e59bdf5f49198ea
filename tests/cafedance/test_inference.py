import numpy as np
import pytest
import torch

from cafedance import features, measures
from cafedance.rhythm import counted_near, dancers_beats
from dance_core.audio.sound import Sound
from dance_core.metrics.alignment import beat_gain, beat_locking
from dance_core.metrics.physics import foot_slide
from dance_core.metrics.style_judge import StyleJudge
from dance_core.motion.contacts import on_the_floor
from dance_core.motion.retarget import mirrored
from dance_core.rhythm.beats import Beats
from tests.motions import dance, still


def test_features_give_the_motion_back():
    body, times = on_the_floor(dance(frames=120)), features.frame_times(Beats.steady(120, 0, 4), 0, 8)
    again = features.motion_of(features.motion_features(body, times), times, 30, 118)[0]
    assert again.positions[..., 1][:, :22] == pytest.approx(body.positions[:118, :22, 1], abs=0.005)
    for joint in (0, 20):
        travel = (np.linalg.norm(m.positions[:118, joint] - m.positions[0, 0], axis=1) for m in (again, body))
        assert next(travel) == pytest.approx(next(travel), abs=0.01)


def test_mirrored_features_are_those_of_the_mirrored_motion():
    body, times = dance(), np.arange(50) / 32
    ours = features.mirrored(torch.tensor(features.motion_features(body, times)))[:, : features.HEIGHT]
    assert ours.numpy() == pytest.approx(features.motion_features(mirrored(body), times)[:, : features.HEIGHT], abs=0.1)


@pytest.fixture(scope="module")
def locking(model, drums):
    return model.generate(drums, "Locking", seed=0)


def test_the_dance_is_in_style_on_the_beat_and_as_long_as_the_song(locking):
    motion, beats = locking.motion, np.arange(0.25, 12, 0.6)
    assert (motion.duration, StyleJudge.load()(motion)) == (12, "locking")
    assert beat_locking(motion, beats) > 0.05
    assert beat_gain(motion, beats) > 0
    assert foot_slide(motion) < 0.31
    assert locking.attention.joints.sum(1) == pytest.approx(1, abs=0.02)


def test_a_dance_without_music_has_its_beats_at_its_pauses():
    place = (np.arange(360) / 30 - 0.25) / 0.6
    body = still(360).moved(shift=0.3 * np.cos(np.pi * place)[:, None] * (1, 0, 0))
    assert dancers_beats(body).within(12) == pytest.approx(np.arange(0.25, 12, 0.6), abs=0.03)


def test_a_seed_repeats_a_dance_and_two_seconds_are_enough(model, drums):
    first, again, other = (model.generate(drums.lasting(2), "pop", seed=seed).motion for seed in (1, 1, 2))
    assert len(first) == 120
    assert np.array_equal(first.positions, again.positions)
    assert np.abs(first.positions - other.positions).mean() > 0.02


def test_the_dancer_calms_down_in_silence(model, drums):
    song = Sound(drums.samples * (np.arange(len(drums.samples)) < 7 * drums.rate), drums.rate)
    speed = np.linalg.norm(np.diff(model.generate(song, "house", seed=0).motion.positions, axis=0), axis=-1)
    assert speed[540:].mean() < 0.6 * speed[:360].mean()


def test_a_long_dance_neither_freezes_nor_wanders_off(model):
    motion = model.dance_to(Beats.steady(90, 0, 90), 90, "house", seed=0, fps=30).motion
    speed = np.linalg.norm(np.gradient(motion.positions, axis=0), axis=-1).reshape(18, -1).mean(1) * 30
    assert speed.min() > 0.4 * speed.mean()
    assert np.abs(motion.root[:, ::2]).max() < 2


@pytest.mark.parametrize(("bpm", "counted"), [(60, 120), (130, 130), (180, 90)])
def test_a_far_tempo_is_halved_or_doubled(bpm, counted):
    assert counted_near(Beats.steady(bpm, 0.1, 10), 105).bpm == pytest.approx(counted)


def test_the_papers_measures():
    assert measures.physical_plausibility(still()) == pytest.approx(1)
    assert measures.style_consistency(np.array([[2.0, 0], [0, 1]]), np.array([[1.0, 0], [1, 0]])) == 0.5
    assert measures.overall_quality([1, 3], [1, 0.5], [1, 0]) == pytest.approx([1, 0.15])
