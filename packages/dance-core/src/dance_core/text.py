"""Text files that users write."""

from pathlib import Path

from dance_core.errors import DanceError, require_file
from dance_core.limits import LARGEST_TEXT_BYTES


def read_text(path: Path) -> str:
    require_file(path)
    if path.stat().st_size > LARGEST_TEXT_BYTES:
        raise DanceError(f"{path}: it is over {LARGEST_TEXT_BYTES // 10**6} MB. Check that it is the right file.")
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise DanceError(f"{path}: its encoding is not UTF-8. Save it as UTF-8.") from error
