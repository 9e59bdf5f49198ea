"""The one error that users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class DanceError(Exception):
    """Bad input. The message names the file or value, the cause and the cure."""


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Name this file in an error from code that knows only its contents."""
    try:
        yield
    except DanceError as error:
        raise DanceError(f"{path}: {error}") from None


def require_file(path: Path) -> None:
    """Refuse a path that is absent, a folder or empty."""
    if path.is_dir():
        raise DanceError(f"{path}: this is a folder. Name the files in it instead.")
    if not path.is_file():
        raise DanceError(f"{path}: no such file. Check the name and the folder.")
    if path.stat().st_size == 0:
        raise DanceError(f"{path}: the file is empty. Copy or export it again.")
