"""The files in the user's folder, and a hash of each one's contents."""

import hashlib
import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from cafedance.dataset.layout import Manifest
from dance_core.errors import DanceError
from dance_core.progress import Progress
from dance_core.suffixes import MOTION_SOURCES

_PHOTOS = (".jpg", ".jpeg", ".png", ".webp")


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # within the folder, with forward slashes
    digest: str  # empty if the file cannot be opened
    stamp: str = ""


def kind_of(path: Path) -> Literal["video", "photo", "motion"]:
    """Anything else is tried as a video, whatever its suffix."""
    return "photo" if path.suffix.lower() in _PHOTOS else "motion" if path.suffix.lower() in MOTION_SOURCES else "video"


def plain_name(name: str) -> str:
    """One spelling whichever system wrote it, with any byte that is not UTF-8 escaped."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))


def survey(folder: Path, dataset: Path, earlier: Manifest, progress: Progress) -> list[Source]:
    """A file whose size and times are as they were is not read again."""
    if not folder.is_dir():
        raise DanceError(f"{folder}: no such folder. Give the folder that holds the videos.")
    paths, sources = list(_files(folder.absolute(), {dataset.resolve()})), list[Source]()
    if not paths:
        raise DanceError(f"{folder}: there is no file in this folder. Put the videos in it.")
    for path in paths:
        progress("looking through the folder", len(sources) / len(paths))
        name = plain_name(path.relative_to(folder.absolute()).as_posix())
        try:
            status = path.stat()
            stamp = f"{name} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
            sources.append(Source(path, name, earlier.digests.get(stamp) or _digest(path), stamp))
        except OSError:
            sources.append(Source(path, name, ""))
    return sources


def _files(folder: Path, visited: set[Path]) -> Iterator[Path]:
    """Links to folders are followed once. Hidden files and datasets are passed over."""
    for parent, folders, names in os.walk(folder, followlinks=True, onerror=_refuse):
        if (real := Path(parent).resolve()) in visited or ("dataset.json" in names and "records" in folders):
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "__MACOSX")
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def _refuse(error: OSError) -> None:
    raise error


def _digest(path: Path) -> str:
    if not path.is_file():  # opening a pipe would wait for ever
        raise FileNotFoundError(path)
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:24]
