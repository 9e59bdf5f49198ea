"""Motion files whose folders name their styles."""

from pathlib import Path

from dance_core.errors import DanceError
from dance_core.suffixes import AUDIO_SOURCES, MOTION_SOURCES

_SHORTEST_SECONDS = 1


def styled_files(folder: Path) -> list[tuple[str, Path]]:
    """Each subfolder is a style. In a folder without any, the files are of the style that it is named for."""

    def motions(style: Path) -> list[tuple[str, Path]]:
        paths = sorted(style.rglob("[!.]*"))
        return [(style.resolve().name, path) for path in paths if path.suffix.lower() in MOTION_SOURCES]

    found = [entry for style in sorted(folder.glob("[!._]*")) for entry in motions(style)] or motions(folder)
    if not found:
        raise DanceError(
            f"{folder}: this is neither AIST++ nor a folder with a subfolder of {', '.join(MOTION_SOURCES)} files for "
            "each style."
        )
    return found


def song_beside(path: Path) -> Path | None:
    """An audio file with the same stem is a take's music."""
    return next(filter(Path.exists, map(path.with_suffix, AUDIO_SOURCES)), None)


def require_learnable(path: Path, seconds: float) -> None:
    if seconds < _SHORTEST_SECONDS:
        raise DanceError(f"{path}: {seconds:.2f} s is too short to learn from. Move it out of the folder.")
