"""Sampled instruments from a General MIDI soundfont, to play a song's parts in place of the synthesiser."""

from functools import partial
from pathlib import Path

import numpy as np

from dance_core.errors import DanceError, require_file
from dyna2music.draft.band import Instrument
from dyna2music.model.spectrograms import SAMPLE_RATE

# The General MIDI programs, from 0, that can stand in for each patch.
_PROGRAMS = {
    "acid": (38, 39, 87),
    "bell": (8, 11, 12, 10, 114),
    "brass": (56, 61, 62, 65),
    "choir": (52, 53, 54, 89, 91),
    "clavinet": (7, 27, 28),
    "finger": (32, 33, 34, 35, 36, 37),
    "organ": (16, 17, 18),
    "piano": (0, 1, 2),
    "pluck": (24, 25, 26, 27, 46, 29),
    "reed": (64, 65, 66, 73, 22),
    "saw": (38, 39, 81),
    "stab": (62, 63, 90),
    "strings": (48, 49, 50, 51),
    "supersaw": (81, 84, 90),
    "tine": (4, 5),
}
_DRUM_KEYS = {"snare": 38, "clap": 39, "hat": 42, "open": 46, "shaker": 70, "rim": 37, "conga": 63, "tom": 45}
_KITS, _DRUM_BANK, _DRUM_CHANNEL = (0, 8, 16, 24, 25), 128, 9
_VELOCITY, _RING_SECONDS = 110, 0.3


class Soundfont:
    def __init__(self, path: Path) -> None:
        require_file(path)
        try:
            from fluidsynth import Synth
        except ImportError as error:
            raise DanceError("--soundfont needs FluidSynth's library. Install the fluidsynth package.") from error
        self._synth = Synth(0.5, SAMPLE_RATE, **{"synth.reverb.active": 0, "synth.chorus.active": 0})
        self._font = self._synth.sfload(str(path))
        if self._font < 0:
            raise DanceError(f"{path}: not a soundfont. Give a General MIDI .sf2 file.")

    def voices(self, patches: dict[str, str], random: np.random.Generator) -> dict[str, Instrument]:
        """For some of the parts. The bass is rarely one, since a sampled bass is the muddier."""
        return {
            part: partial(self._play, 0, int(random.choice(_PROGRAMS[name])))
            for part, name in patches.items()
            if name in _PROGRAMS and random.random() < (0.15 if part == "bass" else 0.7)
        }

    def drums(self, random: np.random.Generator) -> dict[str, np.ndarray]:
        """About half of a kit, without its kick, each with a peak of 1."""
        kit = int(random.choice(_KITS))
        sounds = {part: self._play(_DRUM_CHANNEL, kit, key, 0.2) for part, key in _DRUM_KEYS.items()}
        return {part: wave / (np.abs(wave).max() + 1e-6) for part, wave in sounds.items() if random.random() < 0.6}

    def _play(self, channel: int, program: int, pitch: int, seconds: float) -> np.ndarray:
        self._synth.program_select(channel, self._font, _DRUM_BANK * (channel == _DRUM_CHANNEL), program)
        self._synth.noteon(channel, pitch, _VELOCITY)
        held = self._listen(seconds)
        self._synth.noteoff(channel, pitch)
        ringing = self._listen(_RING_SECONDS)
        self._synth.all_sounds_off(channel)
        self._listen(0.003)
        return np.concatenate([held, ringing * np.linspace(1, 0, len(ringing), dtype=np.float32)])

    def _listen(self, seconds: float) -> np.ndarray:
        stereo = self._synth.get_samples(max(round(seconds * SAMPLE_RATE), 1))
        return stereo.reshape(-1, 2).sum(1, dtype=np.float32) / 2**15
