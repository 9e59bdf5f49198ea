"""Reads the sound of any audio or video file."""

from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np
import soxr

from dance_core.audio.sound import Sound
from dance_core.errors import DanceError
from dance_core.limits import require_duration
from dance_core.media import decoding, open_media


def read_audio(path: Path | str, rate: int | None = None) -> Sound:
    """The first sound track, mixed to mono. In a video, sample 0 is where a player starts."""
    blocks = list(_blocks(Path(path), rate))
    return Sound(np.concatenate([block.samples for block in blocks]), blocks[0].rate)


def read_stretches(path: Path, seconds: float) -> Iterator[Sound]:
    """The same sound, this many seconds at a time."""
    held, count, given = [], 0, 0
    for block in _blocks(path, None):
        held.append(block.samples)
        count += len(block.samples)
        while count >= (size := round((given + 1) * seconds * block.rate) - round(given * seconds * block.rate)) > 0:
            samples = np.concatenate(held)
            yield Sound(samples[:size], block.rate)
            held, count, given = [samples[size:]], count - size, given + 1
    if count:
        yield Sound(np.concatenate(held), block.rate)


def _blocks(path: Path, rate: int | None) -> Iterator[Sound]:
    with open_media(path, "an audio or video file") as container, decoding(path):
        if not container.streams.audio:
            raise DanceError(f"{path}: there is no sound in this file. Give one that has a sound track.")
        floats, converter, seconds = av.AudioResampler("fltp"), None, 0.0
        for frame in container.decode(container.streams.audio[0]):
            blocks = [block.to_ndarray().mean(0) for block in floats.resample(frame)]
            if converter is None:
                rate = rate or frame.sample_rate
                converter = soxr.ResampleStream(frame.sample_rate, rate, 1)
                late = (frame.time or 0) - (container.start_time or 0) / av.time_base if container.streams.video else 0
                require_duration(path, late)
                blocks.insert(0, np.zeros(max(round(late * frame.sample_rate), 0), np.float32))
            require_duration(path, seconds := seconds + frame.samples / frame.sample_rate)
            for block in blocks:
                if not np.isfinite(block).all():
                    raise DanceError(f"{path}: the sound holds NaN or infinite samples. Export it again.")
                yield Sound(block if rate == frame.sample_rate else converter.resample_chunk(block), rate or 0)
        if converter is None:
            raise DanceError(f"{path}: the sound track is empty or cut off. Copy or export it again.")
        yield Sound(converter.resample_chunk(np.zeros(0, np.float32), last=True), rate or 0)
