"""Text files that users write."""

from pathlib import Path

from dance_core.errors import DanceError, require_file

_LARGEST = 50_000_000  # bytes


def read_text(path: Path) -> str:
    require_file(path)
    if path.stat().st_size > _LARGEST:
        raise DanceError(f"{path}: it is over {_LARGEST // 10**6} MB, too large for this kind of file. Check the name.")
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise DanceError(f"{path}: its encoding is not UTF-8. Save it as UTF-8.") from error
