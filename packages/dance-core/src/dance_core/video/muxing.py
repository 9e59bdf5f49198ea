"""Gives a video a new sound track, and copies its picture bit for bit."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import av
from av.container import InputContainer

from dance_core.audio.sound import Sound
from dance_core.audio.writing import add_sound
from dance_core.errors import DanceError
from dance_core.media import create_media, interleave, open_media
from dance_core.suffixes import VIDEO_FORMATS
from dance_core.video.clip import Clip

# FFmpeg can put more than these in MP4 and MOV files, but then writes or plays them badly.
_PICTURE_CODECS = {
    "mp4": {"h264", "hevc", "av1", "vp9", "mpeg4", "mpeg2video", "mpeg1video", "mjpeg"},
    "mov": {
        "h264",
        "hevc",
        "mpeg4",
        "mpeg2video",
        "mjpeg",
        "prores",
        "dnxhd",
        "h263",
        "gif",
        "png",
        "qtrle",
        "dvvideo",
    },
    "webm": {"vp8", "vp9", "av1"},
}


def fitting_suffixes(clip: Clip) -> list[str]:
    """The video formats that can hold the clip's picture as it is. Its own comes first."""
    muxers = [muxer for muxer, codecs in _PICTURE_CODECS.items() if clip.codec in codecs]
    muxers += ["matroska"] * (clip.codec != "gif")
    if clip.is_trimmed:  # only these can go on hiding the frames
        muxers = [muxer for muxer in muxers if muxer in ("mp4", "mov")] or muxers
    fitting = [suffix for suffix, encoding in VIDEO_FORMATS.items() if encoding.muxer in muxers]
    return sorted(fitting, key=lambda suffix: suffix != clip.path.suffix.lower())


def require_fit(clip: Clip, path: Path) -> None:
    if path.suffix.lower() not in (fitting := fitting_suffixes(clip)):
        raise DanceError(
            f"{clip.path}: its {clip.codec} picture cannot be copied into {path.name}. Use {', '.join(fitting)}."
        )


def replace_sound(clip: Clip, sound: Sound, path: Path | str, tags: Mapping[str, str] | None = None) -> None:
    """Write the clip's picture with this sound, which starts at the clip's time 0.

    The source's own tags are left behind: they describe its old sound, and a phone's say where it was filmed.
    """
    path = Path(path)
    require_fit(clip, path)
    muxer, sound_codec = VIDEO_FORMATS[path.suffix.lower()]
    with open_media(clip.path, "a video") as source, create_media(path, muxer, tags or {}) as target:
        try:
            picture = target.add_stream_from_template(source.streams[clip.stream], opaque=True)
        except ValueError as error:
            raise DanceError(f"{clip.path}: {error}. Export it as H.264, or write the sound alone.") from error
        if clip.codec == "hevc" and muxer in ("mp4", "mov"):
            picture.codec_context.codec_tag = "hvc1"  # Apple's players refuse the default tag
        interleave(target, _picture_packets(source, clip, picture), add_sound(target, sound_codec, sound))


def _picture_packets(source: InputContainer, clip: Clip, picture: av.stream.Stream) -> Iterator[av.Packet]:
    stream = source.streams[clip.stream]
    shift = round(clip.origin / (stream.time_base or 1))
    head_start = max((guess - true for guess, true in clip.true_ticks.items()), default=0)
    for packet in source.demux(stream):
        if packet.size:
            if packet.pts is not None:
                packet.pts = clip.true_ticks.get(packet.pts, packet.pts) - shift
            if packet.dts is not None:
                packet.dts -= shift + head_start
            packet.stream = picture
            yield packet
