"""A synthesised drum kit, a little different for each song."""

import numpy as np

from dyna2music.model.spectrograms import SAMPLE_RATE


def drum_kit(boom: float, random: np.random.Generator) -> dict[str, np.ndarray]:
    """Each drum's sound, with a peak of 1. `boom` is the kick's decay in seconds."""
    time = np.arange(3 * SAMPLE_RATE // 2) / SAMPLE_RATE
    hertz = np.fft.rfftfreq(len(time), 1 / SAMPLE_RATE) + 1

    def about(value: float, spread: float = 0.2) -> float:
        return value * np.exp(random.normal(0, spread))

    def fade(seconds: float) -> np.ndarray:
        return np.exp(-time / about(seconds))

    def noise(low: float, high: float, metal: float = 0.0) -> np.ndarray:
        band = 1 / np.sqrt((1 + (about(low) / hertz) ** 4) * (1 + (hertz / about(high)) ** 2))
        rings = 1 + metal * (random.random(len(hertz)) < 0.002) * 20
        wave = np.fft.irfft(band * rings * np.exp(2j * np.pi * random.random(len(hertz))))
        return wave / wave.std() / 2

    def skin(pitch: float, bend: float, bend_seconds: float) -> np.ndarray:
        return np.sin(2 * np.pi * np.cumsum(about(pitch, 0.1) * (1 + bend * fade(bend_seconds))) / SAMPLE_RATE)

    hands = sum(np.exp(-np.maximum(time - late, 0) / 0.006) * (time >= late) for late in (0, 0.009, 0.02))
    sounds = {
        "kick": np.tanh(about(1.6) * skin(52, 3.0, 0.018) * fade(boom)) + 0.35 * noise(900, 5000) * fade(0.009),
        "snare": 0.8 * skin(190, 0.5, 0.01) * fade(0.05) + noise(700, 6000) * fade(0.075),
        "clap": noise(900, 3500) * (hands + 0.6 * fade(0.08)),
        "hat": noise(6000, 14000, 1) * fade(0.025),
        "open": noise(6000, 12000, 1) * fade(0.12),
        "shaker": noise(4500, 11000) * fade(0.035) * np.minimum(time / 0.004, 1),
        "rim": (skin(1700, 0, 1) + 0.7 * skin(480, 0, 1) + 0.5 * noise(1000, 6000)) * fade(0.014),
        "conga": skin(240, 0.15, 0.02) * fade(0.07) + 0.3 * noise(800, 3000) * fade(0.008),
        "tom": skin(115, 0.7, 0.05) * fade(0.13) + 0.25 * noise(400, 3000) * fade(0.02),
        "crash": noise(2500, 9000, 1) * (fade(0.35) + 0.6 * fade(0.05)) * (1 - time / time[-1]),
    }
    audible = {name: wave[: np.flatnonzero(np.abs(wave) > 1e-3)[-1]] for name, wave in sounds.items()}
    return {name: (wave / np.abs(wave).max()).astype(np.float32) for name, wave in audible.items()}
