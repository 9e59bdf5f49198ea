"""Music on a given beat, of any length: a song is drafted by program, and the prior performs it to the dance."""

from dataclasses import replace
from functools import partial

import numpy as np
import torch
from torch import Tensor

from dance_core.audio.sound import Sound
from dance_core.learning.devices import fast_precision, hold_fast
from dance_core.learning.flow import euler
from dance_core.progress import Progress, unreported
from dance_core.rhythm.beats import Beats
from dyna2music.accent import accent
from dyna2music.draft.band import Band
from dyna2music.draft.recipes import RECIPES
from dyna2music.draft.song import Song
from dyna2music.dynamics import Dynamics
from dyna2music.model.codec import LATENT, Codec
from dyna2music.model.hsf import motion_cues
from dyna2music.model.motion_encoder import MotionEncoder
from dyna2music.model.prior import LONGEST_PERIOD, PATCH, WINDOW, Brief, Prior
from dyna2music.model.spectrograms import FRAME, FRAME_RATE, SAMPLE_RATE, spectrograms
from dyna2music.playback import play
from dyna2music.room import add_room
from dyna2music.settings import Sampling

_CLARITY = 0.3
_CONTEXT = 160  # frames of the music so far that each window continues
_PIECE, _MARGIN = 900, 16  # frames that are drafted or encoded at once, and the context on each side
_INTENSITY_AN_ENERGY = 0.6


class Composer:
    def __init__(self, prior: Prior, codec: Codec, encoder: MotionEncoder, sampling: Sampling) -> None:
        hold_fast(prior.blocks, codec)
        self._prior, self._codec, self._encoder = prior, codec, encoder
        self.sampling, self.styles = sampling, prior.styles

    @torch.no_grad()
    def __call__(
        self,
        beats: Beats,
        seconds: float,
        style: str,
        seed: int,
        points: Tensor | None,
        out: np.ndarray,
        progress: Progress = unreported,
    ) -> Sound:
        """At least `seconds` of unmastered music, at the start of `out`. `points` are the dancer's, if there is one."""
        random, device = torch.Generator().manual_seed(seed), self._prior.device
        frames = PATCH * int(np.ceil(seconds * FRAME_RATE / PATCH))
        times, wave = np.arange(frames) / FRAME_RATE, torch.from_numpy(out[None, : frames * FRAME])
        # The motion is read before the draft fills `out`, so that their peaks in memory do not add up.
        place, tokens = beats.bar_place(times), self._motion_tokens(points, frames)
        dynamics = Dynamics.of(points) if points is not None and self.sampling.arranged else None
        latents, draft = torch.full((2, 1, frames, LATENT), torch.nan, device=device)
        if is_drafted := self._prior.config["drafts"] and style in RECIPES:  # a user's own style has no recipe
            self._draft(wave, draft, beats, style, seed, dynamics, progress)
        energy = dynamics.energy_at(times) if dynamics else np.full(frames, 0 if points is None else np.nan)
        for start in range(0, max(frames - _CONTEXT, 1), WINDOW - _CONTEXT):
            progress("performing", start / frames)
            window = slice(start, start + WINDOW)
            brief = Brief(
                # Whole periods are dropped so that float32 still resolves a frame hours in.
                beat=latents.new_tensor(place[window] - max(place[start], 0) // LONGEST_PERIOD * LONGEST_PERIOD)[None],
                intensity=latents.new_tensor(_INTENSITY_AN_ENERGY * (energy[window] - energy[window].mean()))[None],
                style=torch.tensor([self.styles.index(style)], device=device),
                mix=latents.new_ones(1),
                clarity=latents.new_full((1,), _CLARITY),
                known=latents[:, window],
                draft=draft[:, window],
                motion=None if tokens is None else tokens[:, start // PATCH : (start + WINDOW) // PATCH],
            )
            latents[:, window] = self._fill(brief, random)
        play(self._codec, latents, wave, random, progress)
        music = Sound(wave[0].numpy(), SAMPLE_RATE)
        if is_drafted:
            add_room(music.samples, np.random.default_rng(seed))
        accent(music, beats)
        return music

    def _draft(
        self,
        wave: Tensor,
        latents: Tensor,
        beats: Beats,
        style: str,
        seed: int,
        dynamics: Dynamics | None,
        progress: Progress,
    ) -> None:
        """Fill `wave` and `latents` with a new song."""
        random, frames = np.random.default_rng(seed), latents.shape[1]
        song = Song(RECIPES[style], random)
        band, notes = Band(song, random), song.arranged(beats, frames / FRAME_RATE, dynamics)
        for start in range(0, frames, _PIECE):
            progress("composing", start / frames)
            low, high = max(start - _MARGIN, 0), min(start + _PIECE + _MARGIN, frames)
            piece = torch.from_numpy(band.play(notes, beats, low * FRAME, (high - low) * FRAME)).float()[None]
            wave[:, start * FRAME : high * FRAME] = piece[:, (start - low) * FRAME :]
            with fast_precision(latents.device):
                latents[:, start:high] = self._codec.encode(spectrograms(piece.to(latents.device)))[:, start - low :]

    def _motion_tokens(self, points: Tensor | None, frames: int) -> Tensor | None:
        if points is None or not (self.sampling.hsf and self._prior.hsf):
            return None
        points = points[None].to(self._prior.device)
        cues = motion_cues(points, self._encoder(points), self._prior.config["parts"], self._prior.config["bands"])
        cues = cues[:, torch.arange(frames).clamp(max=cues.shape[1] - 1)]
        return torch.cat([self._prior.read_motion(piece) for piece in cues.split(_PIECE, 1)], 1)  # type: ignore[misc]

    def _fill(self, brief: Brief, random: torch.Generator) -> Tensor:
        """One window of latents, with music wherever `brief.known` is NaN."""
        noise = torch.randn(brief.known.shape, generator=random).to(brief.known.device)
        with fast_precision(noise.device):
            music = euler(partial(self._velocity, brief), noise, self.sampling.steps)
        return torch.where(brief.known.isnan(), music, brief.known)

    def _velocity(self, brief: Brief, x: Tensor, t: Tensor) -> Tensor:
        velocity = self._prior(x, t, brief)
        if self.sampling.guidance and brief.motion is not None:
            velocity = velocity + self.sampling.guidance * (velocity - self._prior(x, t, replace(brief, motion=None)))
        return velocity
