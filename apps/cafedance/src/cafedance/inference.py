"""CAFE-Dance as one object: music and a culture in, and a dance out."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from cafedance import features
from cafedance.cues import Cues
from cafedance.cultures import culture_named
from cafedance.model.generator import Generator
from cafedance.rhythm import counted_near
from cafedance.sampling import Attention, Sampler
from cafedance.staging import staged
from dance_core.audio.beats import BeatTracker
from dance_core.audio.reading import read_audio
from dance_core.audio.sound import Sound
from dance_core.errors import about
from dance_core.learning.devices import pick_device
from dance_core.motion.motion import Motion
from dance_core.progress import Progress, unreported
from dance_core.rhythm.beats import Beats

SHIPPED = Path(__file__).parent / "weights" / "cafe.safetensors"
FPS = 60


@dataclass(frozen=True)
class Dance:
    motion: Motion  # on the 24-joint body, and as long as the music
    beats: Beats
    culture: str
    seed: int
    attention: Attention | None  # None for a model without CAAM


def weights_file(checkpoint: Path | str | None) -> Path:
    path = Path(checkpoint or SHIPPED)
    return path / SHIPPED.name if path.is_dir() else path


class CafeDance:
    """Loads the model once. `checkpoint` is a weights file, or the folder of the run that made it."""

    def __init__(self, checkpoint: Path | str | Generator | None = None, device: str = "auto") -> None:
        generator = (
            checkpoint
            if isinstance(checkpoint, Generator)
            else Generator.load(weights_file(checkpoint), pick_device(device))
        )
        self.cultures, self.setting = list(generator.cultures), generator.setting
        self._habits, self._sampler = generator.config["cultures"], Sampler(generator)

    @cached_property
    def _tracker(self) -> BeatTracker:
        return BeatTracker()

    def generate(
        self,
        music: Sound | Path | str,
        culture: str,
        *,
        seed: int | None = None,
        fps: float = FPS,
        progress: Progress = unreported,
    ) -> Dance:
        """A dance to the whole of a song, or of a video's sound."""
        if not isinstance(music, Sound):
            sound = read_audio(music)
            with about(Path(music)):
                return self.generate(sound, culture, seed=seed, fps=fps, progress=progress)
        progress("listening", 0)
        beats, cues = self._tracker(music), Cues.of_sound(music)
        return self.dance_to(beats, music.duration, culture, cues=cues, seed=seed, fps=fps, progress=progress)

    def dance_to(
        self,
        beats: Beats,
        seconds: float,
        culture: str,
        *,
        cues: Cues | None = None,
        seed: int | None = None,
        fps: float = FPS,
        progress: Progress = unreported,
    ) -> Dance:
        """A dance to these beats. A tempo far from the culture's own is danced at its half or its double."""
        culture = culture_named(culture, self.cultures)
        seed = secrets.randbelow(10**6) if seed is None else seed
        counted = counted_near(beats, self._habits[culture]["bpm"])
        first, last = counted.place(np.array([0, seconds]))
        times = features.frame_times(counted, int(np.floor(first)), int(np.ceil(last)) + 1)
        frames, attention = self._sampler(times, self.cultures.index(culture), cues, seed, progress)
        motion = staged(*features.motion_of(frames, times, fps, max(round(seconds * fps), 1)))
        return Dance(motion, beats, culture, seed, attention)
