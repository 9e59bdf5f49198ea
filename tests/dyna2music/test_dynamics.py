from dataclasses import replace

import numpy as np
import pytest
import torch

from cyclestardance.cli.transfer import SAMPLE
from dance_core.files import read_motion
from dance_core.metrics.likeness import Semitones
from dance_core.metrics.tempo import f_measure
from dance_core.rhythm.beats import Beats
from dyna2music import measures
from dyna2music.dancer import Dancer
from dyna2music.draft.recipes import MODES, RECIPES
from dyna2music.draft.song import Song
from dyna2music.dynamics import Dynamics
from dyna2music.model.ssmd import part_energy
from dyna2music.styles import STYLES
from dyna2music.training.generator import dynamics_loss
from tests.motions import still


@pytest.fixture(scope="module")
def motion():
    return read_motion(SAMPLE).resampled(30)


def test_ssmd_puts_a_move_in_its_part_and_its_band():
    points, time = Dancer.of_motion(still(300)).points.clone(), torch.arange(300) / 30
    points[:, 5, 0] += 0.2 * torch.sin(2 * torch.pi * 0.7 * time)  # the left wrist
    points[:, 12, 0] += 0.02 * torch.sin(2 * torch.pi * 8 * time)  # the right ankle
    energy = part_energy(points[None])[0].mean(0)
    assert (energy > 0.05 * energy.max()).nonzero().tolist() == [[1, 0], [4, 1]]
    points[100, 5] += 50
    assert part_energy(points[None].repeat(1, 3, 1, 1)[:, 101:700], bands=1).max() < 1e3


def test_ldc_sees_the_size_of_a_change_and_not_its_direction():
    latents = torch.randn(1, 20, 64)
    assert dynamics_loss(3 - latents, latents) < 1e-9
    assert dynamics_loss(0 * latents, latents) == pytest.approx(2, abs=0.3)


@pytest.mark.parametrize("style", STYLES)
def test_a_song_keeps_its_key_for_minutes_and_has_sections(style):
    song = Song(RECIPES[style], np.random.default_rng(0))
    notes = song.arranged(Beats.steady(120, 0, 180), 180)
    assert {(note.pitch - song.key.root) % 12 for note in notes if note.pitch} <= set(MODES[song.key.mode])
    verse, chorus, verse_again = (
        [n.pitch for n in notes if n.part == "lead" and 0 <= n.place - s < 16] for s in (0, 32, 64)
    )
    assert verse == verse_again != chorus


def test_a_song_marks_a_hit_thins_out_in_a_pause_and_ends_with_the_dance():
    energy = np.where(np.abs(np.arange(600) / 30 - 10) < 2, -1.5, 0)
    notes = Song(RECIPES["pop"], np.random.default_rng(0)).arranged(
        Beats.steady(120, 0, 20), 20, Dynamics(energy, np.array([3.1]), 16)
    )
    assert [note.place for note in notes if note.part == "crash"] == [6, 31]
    assert {note.part for note in notes if 16 <= note.place < 24} == {"pad", "hat"}
    assert notes[-1].place == 31


def test_the_music_falls_when_the_dancer_stops_and_its_beat_runs_on(model, motion):
    frames = np.arange(len(motion))
    paused = motion[np.where((frames > 90) & (frames < 180), 90, frames)]
    track = model.generate(paused, seed=0)
    level = measures.loudness(track.sound)
    assert level[40:50].mean() < level[:25].mean() - 8
    assert f_measure(model.find_beats(motion).within(motion.duration), track.beats.within(motion.duration)) > 0.9
    assert track.matches[0].likeness < 0.6


def test_a_later_dance_has_later_onsets(model, motion):
    early, late = (measures.onset_envelope(model.generate(motion[start:][:150], seed=0).sound) for start in (4, 0))
    assert measures.onset_lag(early, late, -0.1, 0.4) == pytest.approx(4 / 30, abs=0.03)


def test_a_partner_gives_the_beat_while_the_lead_stands(model, motion):
    dancer = Dancer.of_motion(motion)
    pair = replace(dancer, points=dancer.points[:1].expand_as(dancer.points), partners=[dancer.points])
    assert f_measure(*(model.find_beats(d).within(motion.duration) for d in (dancer, pair))) > 0.9


def test_the_performance_is_in_the_songs_key(model):
    key = Song(RECIPES["pop"], np.random.default_rng(3)).key
    roll = Semitones(model.compose(Beats.steady(120, 0, 8), 8, style="pop", seed=3).sound).roll(np.arange(0, 8, 0.125))
    power = np.roll((10 ** (roll[12:48] / 10)).reshape(3, 12, -1).sum((0, 2)), -key.root)
    assert power[list(MODES[key.mode])].sum() > 0.75 * power.sum()
