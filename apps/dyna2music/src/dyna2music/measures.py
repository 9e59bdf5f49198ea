"""The measures that are particular to music for a dance."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.ndimage import gaussian_filter1d
from scipy.signal import argrelmin, correlate, correlation_lags
from torch import Tensor

from dance_core.audio.sound import Sound
from dance_core.metrics.alignment import closeness
from dance_core.pose.poses import RATE
from dyna2music.model.ssmd import part_energy

LOUDNESS_RATE = 10
ENVELOPE_RATE = 200
REFERENCES = ((1, 1), (2, 1), (2, 2), (5, 1), (5, 2))  # the paper's motion references, as parts and bands


def loudness(sound: Sound) -> np.ndarray:
    """Decibels over about a second, ten times a second."""
    hop = sound.rate // LOUDNESS_RATE
    blocks = sound.samples[: len(sound.samples) // hop * hop].reshape(-1, hop)
    return 10 * np.log10(gaussian_filter1d(np.einsum("ij,ij->i", blocks, blocks) / hop, 3, mode="reflect") + 1e-8)


def energy_following(sound: Sound, speed: np.ndarray, fps: float) -> float:
    """The correlation of the music's RMS with the dancer's mean joint speed, both over whole seconds."""
    seconds = int(min(sound.duration, len(speed) / fps))
    level = sound.samples[: seconds * sound.rate].reshape(seconds, -1).std(1)
    return float(
        np.corrcoef(level, [part.mean() for part in np.array_split(speed[: round(seconds * fps)], seconds)])[0, 1]
    )


def reference_alignment(points: Tensor, beats: np.ndarray, parts: int, bands: int) -> float:
    """BAS against the paper's motion references: the energy minima of every part and band. More of them raise it."""
    energy = gaussian_filter1d(part_energy(points[None], parts, bands)[0].flatten(1).numpy(), 2.5, axis=0)
    return closeness(beats, np.unique(argrelmin(energy)[0]) / RATE)


def onset_envelope(sound: Sound) -> np.ndarray:
    """Onset strength at 200 Hz, in standard deviations."""
    from librosa.onset import onset_strength

    strength = onset_strength(
        y=sound.resampled(24_000).samples, sr=24_000, hop_length=24_000 // ENVELOPE_RATE, n_fft=1024
    )
    return (strength - strength.mean()) / (strength.std() + 1e-9)


def strength_on_beats(envelope: np.ndarray, beats: np.ndarray) -> float:
    """Beat-relative onset strength: the envelope's mean within 50 ms of these beats, less that midway between them."""
    smooth = gaussian_filter1d(envelope, 0.03 * ENVELOPE_RATE)
    on, off = (
        np.interp(times * ENVELOPE_RATE, np.arange(len(smooth)), smooth)
        for times in (beats, (beats[1:] + beats[:-1]) / 2)
    )
    return float(on.mean() - off.mean())


def onset_lag(before: np.ndarray, after: np.ndarray, least: float, most: float) -> float:
    """The delay, in seconds between these two, by which one onset envelope best matches another."""
    match, lags = correlate(after, before), correlation_lags(len(after), len(before)) / ENVELOPE_RATE
    return float(lags[np.where((lags >= least) & (lags <= most), match, -np.inf).argmax()])


def similarity_across(embeddings: Sequence[np.ndarray], centre: np.ndarray) -> float:
    """The mean cosine between pieces' mean embeddings, about a common centre. Lower is more diverse."""
    means = torch.nn.functional.normalize(torch.tensor(np.array([e.mean(0) - centre for e in embeddings])))
    return float(((means @ means.T).sum() - len(means)) / (len(means) * (len(means) - 1)))
