"""What a video file holds, learnt from its packets without decoding them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition

from dance_core.errors import DanceError
from dance_core.limits import require_duration, require_picture_size
from dance_core.media import decoding, open_media

# Headers round their durations, and some count a last frame's length differently.
_DURATION_SLACK = 0.5


@dataclass(frozen=True)
class Clip:
    """A video file that has been checked. Time 0 is where a player starts, at `origin` on the file's own clock."""

    path: Path
    stream: int
    codec: str
    origin: float
    duration: float
    has_sound: bool
    is_trimmed: bool  # whether it holds frames that an edit list hides
    true_ticks: Mapping[int, int]  # corrections to the timestamps that FFmpeg guesses

    @classmethod
    def open(cls, path: Path | str) -> "Clip":
        path = Path(path)
        with open_media(path, "a video") as container, decoding(path):
            videos = [s for s in container.streams.video if not s.disposition & Disposition.attached_pic]
            if not videos:
                raise DanceError(f"{path}: there is no picture in this file. Give a video.")
            video = videos[0]
            if video.codec_context is None:
                raise DanceError(f"{path}: its video codec cannot be decoded. Export it as H.264 or HEVC.")
            require_picture_size(path, video.codec_context.width, video.codec_context.height)
            spans, ends_short, is_trimmed = _survey(container)
            promised = (container.duration or 0) / av.time_base
            origin = min((start for start, _ in spans.values()), default=0)
            present = max((end for _, end in spans.values()), default=0) - min(origin, 0)
            if video.index not in spans or ends_short or present < promised - _DURATION_SLACK:
                raise DanceError(f"{path}: the file is cut off after {present:.1f} s. Copy or export it again.")
            ticks = _true_ticks(path, video.index) if container.format.name == "avi" and video.has_b_frames else {}
            if ticks:  # the guesses also start late
                origin = float(min(ticks) * (video.time_base or 0))
            codec, duration = video.codec_context.codec.canonical_name, spans[video.index][1] - origin
            require_duration(path, duration)
            return cls(path, video.index, codec, origin, duration, bool(container.streams.audio), is_trimmed, ticks)


def _true_ticks(path: Path, stream: int) -> dict[int, int]:
    """AVI stores only the order of decoding, so the order of showing is learnt by decoding."""
    with open_media(path, "a video") as container:
        video = next(video for video in container.streams.video if video.index == stream)
        guesses = [frame.pts for frame in container.decode(video) if frame.pts is not None]
    return dict(zip(guesses, sorted(guesses), strict=True))


def _packet_time(packet: av.Packet) -> Fraction | None:
    """When a packet is shown. AVI and MPEG files sometimes store only when it is decoded."""
    ticks = packet.dts if packet.pts is None else packet.pts
    return None if ticks is None or packet.time_base is None else ticks * packet.time_base


def _survey(container: InputContainer) -> tuple[dict[int, tuple[float, float]], bool, bool]:
    """Each stream's start and end, whether the file stops inside a packet, and whether it hides frames."""
    spans: dict[int, tuple[float, float]] = {}
    ends_short = hides_frames = False
    for packet in container.demux(*container.streams.video, *container.streams.audio):
        time = _packet_time(packet)
        if packet.size == 0 or time is None:
            continue
        ends_short = packet.is_corrupt
        hides_frames |= packet.is_discard and packet.stream.type == "video"
        if not packet.is_discard:
            stream, unit = packet.stream, float(packet.time_base or 0)
            # A stream's stated start leaves out the encoder's run-in, which its first packets hold.
            first = float(time) if stream.start_time is None else stream.start_time * unit
            start, end = spans.get(stream.index, (first, float(time)))
            spans[stream.index] = start, max(end, float(time) + (packet.duration or 0) * unit)
    return spans, ends_short, hides_frames
