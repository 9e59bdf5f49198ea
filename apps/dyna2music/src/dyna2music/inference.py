"""Dyna2Music as one object: a dance in, and a soundtrack out."""

import secrets
from pathlib import Path

import numpy as np

from dance_core.audio.mastering import master
from dance_core.audio.writing import RATE
from dance_core.learning.devices import pick_device
from dance_core.memory import release_memory
from dance_core.motion.motion import Motion
from dance_core.names import choose
from dance_core.pose.poses import Poses
from dance_core.progress import Progress, unreported
from dance_core.rhythm.beats import Beats
from dance_core.video.clip import Clip
from dyna2music.beat.finder import BeatFinder
from dyna2music.beat.networks import Networks
from dyna2music.checkpoints import weights_by_kind
from dyna2music.composer import Composer
from dyna2music.credit import FingerprintIndex
from dyna2music.dancer import Dancer, DancerReader
from dyna2music.model.codec import Codec
from dyna2music.model.motion_encoder import MotionEncoder
from dyna2music.model.prior import Prior
from dyna2music.settings import Sampling
from dyna2music.soundtrack import Soundtrack
from dyna2music.styles import STYLES, require_playable, style_for

Dance = Dancer | Motion | Poses | Clip | Path | str
# Likeness is judged on three bars, so a shorter clip gets the opening of that much music.
_FEWEST_BEATS = 13


class Dyna2Music:
    """Loads the models once. `checkpoint` is a weights file, or a folder of them, in place of the shipped ones."""

    def __init__(
        self, checkpoint: Path | str | None = None, device: str = "auto", sampling: Sampling | None = None
    ) -> None:
        weights, chosen = weights_by_kind(checkpoint), pick_device(device)
        self._reader, self._index = DancerReader(str(chosen)), FingerprintIndex(weights["fingerprints"])
        self._finder = BeatFinder(Networks.load(weights, chosen))
        self._composer = Composer(
            Prior.load(weights["prior"], chosen),
            Codec.load(weights["codec"], chosen),
            MotionEncoder.load(weights["motion"], chosen),
            sampling or Sampling(),
        )

    @property
    def styles(self) -> list[str]:
        return self._composer.styles

    def generate(
        self, video: Dance, *, style: str | None = None, bpm: float | None = None, seed: int | None = None
    ) -> Soundtrack:
        """Find the dancer's beat, and compose on it."""
        dancer = self.watch(video)
        return self.compose(self.find_beats(dancer, bpm=bpm), dancer, style=style, seed=seed)

    def watch(self, dance: Dance, progress: Progress = unreported) -> Dancer:
        """The dancer of a video, a motion or a file of either. It is most of the work, so keep it to use it twice."""
        match dance:
            case Dancer():
                return dance
            case Motion():
                return Dancer.of_motion(dance)
            case Poses():
                return Dancer.of_poses(dance)
        return self._reader(dance, progress)

    def find_beats(self, video: Dance, *, bpm: float | None = None, progress: Progress = unreported) -> Beats:
        """The beats and bars, from movement alone. With `bpm`, only their phase comes from the dancer."""
        if bpm is not None:
            require_playable(bpm)
        return self._finder(self.watch(video, progress), bpm)

    def compose(
        self,
        beats: Beats,
        length: Dancer | Clip | float,
        *,
        style: str | None = None,
        seed: int | None = None,
        progress: Progress = unreported,
    ) -> Soundtrack:
        """Music on these beats that follows a dancer, or that only lasts as long as a clip or a number of seconds."""
        dancer = length if isinstance(length, Dancer) else None
        clip = dancer.clip if dancer else length if isinstance(length, Clip) else None
        seconds = length.duration if isinstance(length, Dancer | Clip) else length
        own = [name for name in self.styles if name not in STYLES]  # what a user has taught it comes first
        style = choose("style", (own[-1] if own else style_for(beats.bpm)) if style is None else style, self.styles)
        seed = secrets.randbelow(10**6) if seed is None else seed
        lasting = max(seconds, _FEWEST_BEATS * 60 / beats.bpm)
        release_memory()
        samples = np.zeros(round(lasting * RATE), np.float32)  # the music is made in it, and then mastered over itself
        music = self._composer(beats, lasting, style, seed, dancer.points if dancer else None, samples, progress)
        progress("looking for its sources", 0)
        release_memory()
        matches = self._index.matches(music, beats.reaching(music.duration).times)
        release_memory()
        return Soundtrack(master(music.lasting(seconds), out=samples), beats, style, seed, matches, clip, dancer)
