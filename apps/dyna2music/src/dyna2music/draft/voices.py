"""Pitched instruments: a wavetable that darkens as each note goes on."""

from typing import NamedTuple

import numpy as np

from dyna2music.model.spectrograms import SAMPLE_RATE

_TABLE = 2048
_HARMONICS = np.arange(1, 200)


class Patch(NamedTuple):
    slope: float  # harmonic n has 1 / n^slope of the first
    bright: float  # the cutoff at the attack, in hertz
    dark: float  # and later
    decay: float  # in seconds
    sustain: float = 0.0
    attack: float = 0.003
    release: float = 0.05
    width: float = 0.0  # a pulse's, or where a string is struck; 0.5 leaves odd harmonics
    detune: float = 0.0  # cents between three copies
    vibrato: float = 0.0  # cents


PATCHES = {
    "acid": Patch(0.9, 3500, 450, 0.14, 0.5),
    "bell": Patch(1.0, 7000, 1400, 0.45, release=0.25, width=0.34, detune=3),
    "brass": Patch(0.8, 4000, 2200, 0.3, 0.7, attack=0.015, detune=6, vibrato=8),
    "choir": Patch(1.3, 1500, 1300, 1.0, 1.0, attack=0.08, release=0.25, width=0.22, detune=11, vibrato=7),
    "clavinet": Patch(0.4, 5000, 1500, 0.2, 0.1, release=0.02, width=0.12),
    "finger": Patch(1.1, 1400, 330, 0.3, 0.4, release=0.03, width=0.2),
    "organ": Patch(0.7, 2600, 1500, 0.1, 0.8, release=0.03, width=0.2, detune=4),
    "piano": Patch(0.9, 4000, 1000, 0.55, 0.08, release=0.1, width=0.125, detune=2),
    "pluck": Patch(0.9, 6000, 800, 0.17, 0.05, release=0.12, detune=7),
    "pulse": Patch(1.0, 12000, 9000, 0.3, 0.55, release=0.02, width=0.25),
    "reed": Patch(1.5, 3500, 2500, 0.4, 0.8, attack=0.02, width=0.44, vibrato=12),
    "saw": Patch(1.0, 2200, 700, 0.2, 0.65, detune=5),
    "square": Patch(1.0, 10000, 6000, 0.3, 0.6, release=0.02, width=0.5, vibrato=5),
    "stab": Patch(0.9, 6000, 1500, 0.14, 0.2, release=0.08, detune=14),
    "strings": Patch(1.0, 3200, 2600, 1.0, 1.0, attack=0.06, release=0.25, detune=13),
    "sub": Patch(2.2, 700, 250, 0.7, 0.45, release=0.06, width=0.4),
    "supersaw": Patch(1.0, 9000, 4500, 0.3, 0.65, release=0.1, detune=18),
    "tine": Patch(1.4, 3500, 700, 0.7, 0.1, release=0.12, width=0.3, detune=4),
    "triangle": Patch(2.0, 9000, 9000, 0.5, 0.9, release=0.02, width=0.5),
}


class Voice:
    """One song's own variant of a patch."""

    def __init__(self, name: str, random: np.random.Generator) -> None:
        patch = PATCHES[name]
        colour, length = np.exp(random.normal(0, 0.3, 2))
        self._patch = patch._replace(bright=patch.bright * colour, dark=patch.dark * colour, decay=patch.decay * length)
        comb = np.abs(np.sin(np.pi * patch.width * _HARMONICS)) if patch.width else 1
        ripple = np.exp(random.normal(0, 0.25, len(_HARMONICS)) + 2j * np.pi * random.random(len(_HARMONICS)))
        self._spectrum = comb * ripple / _HARMONICS**patch.slope

    def __call__(self, pitch: int, seconds: float) -> np.ndarray:
        patch, hertz = self._patch, 440 * 2 ** ((pitch - 69) / 12)
        time = np.arange(int((seconds + 4 * patch.release) * SAMPLE_RATE), dtype=np.float32) / SAMPLE_RATE
        cycles = hertz * (time + patch.vibrato / 1731 / 35 * np.sin(35 * time) * np.minimum(3 * time, 1))
        bright, dark = (self._table(hertz, cutoff) for cutoff in (patch.bright, patch.dark))
        fading, wave = np.exp(-time / patch.decay), np.zeros_like(time)
        for copy in (-1, 0, 1) if patch.detune else (0,):
            index = ((cycles * 2 ** (copy * patch.detune / 1200) + copy * 0.31) * _TABLE).astype(int) & (_TABLE - 1)
            wave += (dark[index] + (bright - dark)[index] * fading**2) / (1 + abs(copy))
        held = np.minimum(time / patch.attack, 1) * np.exp(-np.maximum(time - seconds, 0) / patch.release)
        return wave * held * (patch.sustain + (1 - patch.sustain) * fading)

    def _table(self, hertz: float, cutoff: float) -> np.ndarray:
        partials = hertz * _HARMONICS
        passed = (partials < 0.48 * SAMPLE_RATE) / np.sqrt(1 + (partials / max(cutoff, hertz)) ** 4)
        return np.fft.irfft(np.append(0, self._spectrum * passed), _TABLE, norm="forward").astype(np.float32)
