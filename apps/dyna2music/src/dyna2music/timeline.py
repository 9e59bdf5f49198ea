"""The report: the dancer's energy, the beats and the music on one time line."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.signal import ShortTimeFFT

from dance_core.atomic import atomic
from dance_core.pose.poses import RATE
from dyna2music.dancer import Dancer
from dyna2music.dynamics import Dynamics
from dyna2music.measures import loudness
from dyna2music.model.ssmd import part_energy
from dyna2music.soundtrack import Soundtrack

_PARTS = ("torso", "left arm", "right arm", "left leg", "right leg")
_COLUMNS, _WINDOW, _SOUND_RATE = 3000, 1024, 24_000


def draw_timeline(dancer: Dancer, soundtrack: Soundtrack, path: Path) -> None:
    seconds, beats, dynamics = dancer.duration, soundtrack.beats, Dynamics.of(dancer.points)
    figure = Figure((float(np.clip(seconds / 2, 10, 30)), 8), layout="constrained")
    parts, energy, music = figure.subplots(3, sharex=True, height_ratios=(2, 2, 3))
    sure = "" if beats.confidence is None else f", {min(beats.confidence, 0.99):.0%} sure"
    parts.set_title(f"{beats.bpm:.1f} BPM{sure}. Grey lines are beats, and the darker ones start bars.")

    bands = part_energy(dancer.points[None])[0].flatten(1).sqrt().numpy()
    parts.imshow(
        (bands / (bands.max(0) + 1e-6)).T,
        "Blues",
        aspect="auto",
        interpolation="nearest",
        extent=(0, seconds, 9.5, -0.5),
    )
    parts.set_yticks(range(10), [f"{part}, {band}" for part in _PARTS for band in ("slow", "fast")])

    level, times = loudness(soundtrack.sound), beats.within(seconds)
    is_downbeat = np.rint(beats.bar_place(times)) % 4 == 0
    energy.vlines(
        times, 0, 1, np.where(is_downbeat, "0.45", "0.85").tolist(), lw=0.8, transform=energy.get_xaxis_transform()
    )
    decibels = 20 / np.log(10) * dynamics.energy
    energy.plot(np.arange(len(decibels)) / RATE, decibels, label="the dancer's speed")
    energy.plot(np.linspace(0, seconds, len(level)), level - np.median(level), label="the music's loudness")
    energy.plot(dynamics.hits, np.interp(dynamics.hits * RATE, range(len(decibels)), decibels), "kv", label="big hits")
    energy.set_ylabel("dB from the usual")
    energy.legend(loc="lower left", ncols=3)

    samples = soundtrack.sound.resampled(_SOUND_RATE).samples
    transform = ShortTimeFFT(np.hanning(_WINDOW), max(len(samples) // _COLUMNS, 128), _SOUND_RATE)
    power = 10 * np.log10(transform.spectrogram(samples)[1:] + 1e-9)
    music.pcolormesh(transform.t(len(samples)), transform.f[1:], power, cmap="magma", vmin=power.max() - 70)
    music.set(yscale="log", ylim=(40, _SOUND_RATE / 2), ylabel="Hz", xlabel="seconds", xlim=(0, seconds))
    with atomic(path) as partial:
        figure.savefig(partial)
