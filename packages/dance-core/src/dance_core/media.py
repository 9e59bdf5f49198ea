"""Opens audio and video files with PyAV, and turns its failures into plain errors."""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import av
from av.container import InputContainer, OutputContainer

from dance_core.atomic import atomic
from dance_core.errors import DanceError, require_file

# Playlists and scripts are left out, so that a media file cannot make us open a URL or another file.
_DEMUXERS = "mov,matroska,avi,mpegts,mpeg,mpegvideo,flv,asf,ogg,gif,mxf,dv,wav,w64,aiff,caf,flac,mp3,aac"


@contextmanager
def open_media(path: Path, kind: str) -> Iterator[InputContainer]:
    """Open a file for reading. `kind` is what the user meant it to be, such as "a video"."""
    require_file(path)
    options = {"format_whitelist": _DEMUXERS, "protocol_whitelist": "file"}
    try:
        container = av.open(str(path.absolute()), container_options=options, metadata_errors="replace")
    except PermissionError:
        raise
    except av.FFmpegError as error:
        raise DanceError(f"{path}: not {kind}, or one that is cut off or damaged. Check that it plays.") from error
    with container:
        yield container


@contextmanager
def decoding(path: Path) -> Iterator[None]:
    """Report a failure to demux or decode as damage to the file."""
    try:
        yield
    except av.FFmpegError as error:
        raise DanceError(f"{path}: the file is cut off or damaged. Copy or export it again.") from error


@contextmanager
def create_media(path: Path, muxer: str, tags: Mapping[str, str]) -> Iterator[OutputContainer]:
    """Open a file for writing. It takes its name only when it is complete."""
    # With its index first, an MP4 plays while it is still downloading.
    options = {"movflags": "+faststart"} if muxer in ("mp4", "mov") else {}
    with atomic(path) as partial:
        try:
            with av.open(str(partial.absolute()), "w", muxer, container_options=options) as container:
                container.metadata.update(tags)
                yield container
        except OSError:  # a full disk is best told in the system's own words
            raise
        except av.FFmpegError as error:
            raise DanceError(f"{path}: could not be written: {error.strerror}.") from error


def interleave(container: OutputContainer, *streams: Iterable[av.Packet]) -> None:
    """Write the streams' packets in order of time, so that the muxer holds none of them back."""
    for packet in heapq.merge(*streams, key=lambda packet: (packet.dts or 0) * (packet.time_base or 0)):
        container.mux(packet)
