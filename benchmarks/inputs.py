"""Inputs of any length, made by looping real ones."""

import itertools
from pathlib import Path

import av
import numpy as np

from benchmarks import copies
from dance_core.audio.reading import read_audio
from dance_core.audio.sound import Sound
from dance_core.files import read_motion
from dance_core.motion.motion import Motion

_LAP_SECONDS = 15


def video(data: Path, seconds: int, path: Path, size: tuple[int, int] | None = None) -> Path:
    """A silent portrait video of one dancer at 30 fps. Only one lap is encoded."""
    lap = path.with_name(f"lap-{size}.mp4")
    if not lap.exists():
        copies.save(copies.shots(data / "videos" / "wild" / "11.mp4", end=_LAP_SECONDS - 0.01, size=size), lap)
    with av.open(str(path), "w") as target, av.open(str(lap)) as first:
        picture = target.add_stream_from_template(first.streams.video[0])
        for start in range(0, seconds, _LAP_SECONDS):
            with av.open(str(lap)) as source:
                packets = (packet for packet in source.demux(video=0) if packet.size)
                for packet in itertools.islice(packets, 30 * (seconds - start)):
                    shift = round(start / packet.time_base)
                    packet.pts, packet.dts, packet.stream = (
                        (packet.pts or 0) + shift,
                        (packet.dts or 0) + shift,
                        picture,
                    )
                    target.mux(packet)
    return path


def motion(data: Path, seconds: float) -> Motion:
    """Salsa, on 43 joints at 60 fps."""
    take = read_motion(data / "folk" / "salsa" / "salsa_01.bvh")
    return take[np.arange(round(seconds * take.fps)) % len(take)]


def song(data: Path, seconds: float) -> Sound:
    sound = read_audio(min((data / "music").glob("*.opus")))
    return Sound(np.resize(sound.samples, round(seconds * sound.rate)), sound.rate)
