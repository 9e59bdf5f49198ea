"""The formats that are read and written. Commands read this before they import anything heavy."""

from typing import NamedTuple


class Encoding(NamedTuple):
    muxer: str
    sound_codec: str


AUDIO_FORMATS = {
    ".wav": Encoding("wav", "pcm_s16le"),
    ".flac": Encoding("flac", "flac"),
    ".mp3": Encoding("mp3", "libmp3lame"),
}
# Each sound codec is one whose run-in the container can declare, so that players keep it in sync.
VIDEO_FORMATS = {
    ".mp4": Encoding("mp4", "aac"),
    ".m4v": Encoding("mp4", "aac"),
    ".mov": Encoding("mov", "aac"),
    ".webm": Encoding("webm", "libopus"),
    ".mkv": Encoding("matroska", "flac"),
}
AUDIO_SOURCES = (*AUDIO_FORMATS, ".m4a", ".aac", ".ogg", ".opus", ".aif", ".aiff", ".caf", ".wma")
VIDEO_SOURCES = (
    *VIDEO_FORMATS,
    ".avi",
    ".mts",
    ".m2ts",
    ".ts",
    ".mpg",
    ".mpeg",
    ".wmv",
    ".flv",
    ".3gp",
    ".ogv",
    ".mxf",
)
MOTION_SOURCES = (".bvh", ".pkl", ".npz")
MOTION_FORMATS = (*MOTION_SOURCES, ".glb")
MARKER_FORMATS = (".csv", ".txt", ".json", ".edl")
PREVIEW_FORMATS = (".mp4", ".html")
