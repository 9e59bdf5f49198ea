"""Reads the sound of any audio or video file."""

from pathlib import Path

import av
import numpy as np

from dance_core.audio.sound import Sound
from dance_core.errors import DanceError
from dance_core.media import decoding, open_media


def read_audio(path: Path | str, rate: int | None = None) -> Sound:
    """The first sound track, mixed to mono. In a video, sample 0 is where a player starts."""
    path = Path(path)
    with open_media(path, "an audio or video file") as container, decoding(path):
        if not container.streams.audio:
            raise DanceError(f"{path}: there is no sound in this file. Give one that has a sound track.")
        stream = container.streams.audio[0]
        resampler, blocks, start, native = av.AudioResampler("fltp"), [], None, 0
        for frame in container.decode(stream):
            if start is None:
                start, native = frame.time or 0.0, frame.sample_rate
            blocks += [block.to_ndarray().mean(0) for block in resampler.resample(frame)]
        if start is None:
            raise DanceError(f"{path}: the sound track is empty or cut off. Copy or export it again.")
        late = start - (container.start_time or 0) / av.time_base if container.streams.video else 0
    silence = np.zeros(max(round(late * native), 0), np.float32)
    sound = Sound(np.concatenate([silence, *blocks], dtype=np.float32), native)
    if not np.isfinite(sound.samples).all():
        raise DanceError(f"{path}: the sound holds NaN or infinite samples. Export it again.")
    return sound.resampled(rate or native)
