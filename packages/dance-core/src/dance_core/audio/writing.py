"""Encodes sound, into a file of its own or beside a picture."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer

from dance_core.audio.sound import Sound
from dance_core.errors import DanceError
from dance_core.media import create_media, interleave
from dance_core.suffixes import AUDIO_FORMATS

RATE = 48_000
_BIT_RATE = 160_000


def add_sound(container: OutputContainer, codec: str, sound: Sound) -> Iterator[av.Packet]:
    """Add a sound stream to the container now, and give its packets as they are asked for."""
    stream = container.add_stream(codec, RATE, layout="mono")
    assert isinstance(stream, av.AudioStream)
    stream.bit_rate = _BIT_RATE
    samples = np.ascontiguousarray(sound.resampled(RATE).samples, np.float32)

    def packets() -> Iterator[av.Packet]:
        for start in range(0, len(samples), RATE):
            frame = av.AudioFrame.from_ndarray(samples[None, start : start + RATE], "flt", "mono")
            frame.sample_rate, frame.time_base, frame.pts = RATE, Fraction(1, RATE), start
            yield from stream.encode(frame)
        yield from stream.encode(None)

    return packets()


def write_audio(sound: Sound, path: Path | str, tags: Mapping[str, str] | None = None) -> None:
    """Write a .wav, .flac or .mp3 file at 48 kHz."""
    path = Path(path)
    if path.suffix.lower() not in AUDIO_FORMATS:
        raise DanceError(f"{path}: sound is written as {', '.join(AUDIO_FORMATS)}.")
    encoding = AUDIO_FORMATS[path.suffix.lower()]
    with create_media(path, encoding.muxer, tags or {}) as container:
        interleave(container, add_sound(container, encoding.sound_codec, sound))
