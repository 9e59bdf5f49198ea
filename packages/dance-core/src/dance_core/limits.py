"""How large an input may be. Each limit is far above real use, and what is past it is refused before any work."""

from pathlib import Path

from dance_core.errors import DanceError

LONGEST_HOURS = 12
LARGEST_MOTION_BYTES = 4 * 10**9
MOST_JOINTS, DEEPEST_NESTING = 4096, 256
LARGEST_TEXT_BYTES = 50 * 10**6
MOST_PIXELS = 8192 * 8192


def require_duration(path: Path, seconds: float) -> None:
    if not seconds <= LONGEST_HOURS * 3600:
        raise DanceError(
            f"{path}: it lasts over {LONGEST_HOURS} hours, or its clock is wrong. Cut it, or export it again."
        )


def require_motion_size(path: Path) -> None:
    if path.stat().st_size > LARGEST_MOTION_BYTES:
        raise DanceError(f"{path}: it is over {LARGEST_MOTION_BYTES // 10**9} GB. Cut it into several takes.")


def require_picture_size(path: Path, width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise DanceError(f"{path}: {width} x {height} is over {MOST_PIXELS // 10**6} megapixels. Scale it down.")
