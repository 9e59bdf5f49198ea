"""Dyna2Music as one object: a dance video in, and a soundtrack out."""

import secrets
from pathlib import Path

import numpy as np

from dance_core.audio.mastering import master
from dance_core.errors import DanceError
from dance_core.learning.devices import pick_device
from dance_core.names import choose
from dance_core.pose.landmarks import BODY
from dance_core.pose.poses import RATE
from dance_core.pose.tracker import PoseTracker
from dance_core.progress import Progress, unreported
from dance_core.rhythm.beats import Beats
from dance_core.video.clip import Clip
from dyna2music.beat.finder import BeatFinder
from dyna2music.checkpoints import weights_by_kind
from dyna2music.composer import Composer
from dyna2music.credit import FingerprintIndex
from dyna2music.model.codec import Codec
from dyna2music.model.periodicity import Periodicity
from dyna2music.model.prior import Prior
from dyna2music.model.pulse import Pulse
from dyna2music.soundtrack import Soundtrack
from dyna2music.styles import require_playable, style_for

SHORTEST_SECONDS = 2
# Likeness is judged on three bars, so a shorter clip gets the opening of that much music.
_FEWEST_BEATS = 13


class Dyna2Music:
    """Loads the models once. `checkpoint` is a weights file, or a folder of them, in place of the shipped ones."""

    def __init__(self, checkpoint: Path | str | None = None, device: str = "auto") -> None:
        weights, chosen = weights_by_kind(checkpoint), pick_device(device)
        self._tracker = PoseTracker(chosen, max_dancers=2, least_size=0.5)
        self._finder = BeatFinder(
            Pulse.load(weights["pulse"], chosen), Periodicity.load(weights["periodicity"], chosen)
        )
        self._composer = Composer(Prior.load(weights["prior"], chosen), Codec.load(weights["codec"], chosen))
        self._index = FingerprintIndex(weights["fingerprints"])

    @property
    def styles(self) -> list[str]:
        return self._composer.styles

    def generate(
        self, video: Path | str, *, style: str | None = None, bpm: float | None = None, seed: int | None = None
    ) -> Soundtrack:
        """Find the dancer's beat, and compose on it."""
        clip = Clip.open(video)
        return self.compose(self.find_beats(clip, bpm=bpm), clip, style=style, seed=seed)

    def find_beats(
        self, video: Clip | Path | str, *, bpm: float | None = None, progress: Progress = unreported
    ) -> Beats:
        """The main dancer's beats, from the picture alone. With `bpm`, only their phase comes from the dancer."""
        if bpm is not None:
            require_playable(bpm)
        clip = video if isinstance(video, Clip) else Clip.open(video)
        if round(clip.duration, 2) < SHORTEST_SECONDS:
            raise DanceError(f"{clip.path}: {clip.duration:.2f} s is too short for a beat. Give at least 2 s.")
        track = self._tracker(clip, progress).track()
        points = track.seen()[:, BODY]
        if (seen := np.isfinite(points).any((1, 2)).sum() / RATE) < SHORTEST_SECONDS * 0.75:
            raise DanceError(f"{clip.path}: a dancer is in view for only {seen:.1f} s. Give at least 2 s of dance.")
        return self._finder(points, track.breaks.tolist(), bpm)

    def compose(
        self,
        beats: Beats,
        length: Clip | float,
        *,
        style: str | None = None,
        seed: int | None = None,
        progress: Progress = unreported,
    ) -> Soundtrack:
        """Music on these beats, for a clip or for a number of seconds."""
        clip, seconds = (length, length.duration) if isinstance(length, Clip) else (None, length)
        style = choose("style", style_for(beats.bpm) if style is None else style, self.styles)
        seed = secrets.randbelow(10**6) if seed is None else seed
        music = self._composer(beats, max(seconds, _FEWEST_BEATS * 60 / beats.bpm), style, seed, progress)
        progress("looking for its sources", 0)
        matches = self._index.matches(music, beats.reaching(music.duration).times)
        return Soundtrack(master(music.lasting(seconds)), beats, style, seed, matches, clip)
