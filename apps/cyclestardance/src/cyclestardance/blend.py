"""What a user asks for: a style or a blend of styles, and a strength. Light enough for `--help`."""

import math
import re
from collections.abc import Mapping, Sequence

from dance_core.errors import DanceError
from dance_core.names import STYLE_ALIASES, choose

STRONGEST = 2


def style_named(typed: str, styles: Sequence[str]) -> str:
    return choose("style", typed, styles, STYLE_ALIASES)


def parse_blend(to: str | Mapping[str, float], styles: Sequence[str]) -> dict[str, float]:
    """Each style's share, from "locking" or "locking:0.7,house:0.3". Shares are scaled to sum to 1."""
    parts = list(to.items()) if not isinstance(to, str) else [(to, 1.0)] if to in styles else _parts(to)
    blend: dict[str, float] = {}
    for name, share in parts:
        if not 0 <= share < math.inf:
            raise DanceError(f"The share of {name} must be a number from 0 up, as in locking:0.7,house:0.3.")
        style = style_named(name, styles)
        blend[style] = blend.get(style, 0) + share
    if not (total := sum(blend.values())):
        raise DanceError("No style has a share. Give one, as in locking or locking:0.7,house:0.3.")
    return {style: share / total for style, share in blend.items() if share}


def _parts(text: str) -> list[tuple[str, float]]:
    # A comma between two digits is a decimal comma.
    parts = [part.partition(":") for part in re.sub(r"(?<=\d),(?=\d)", ".", text).split(",") if part.strip()]
    if len({colon for _, colon, _ in parts}) > 1:
        raise DanceError(f"In {text!r}, give a share to every style or to none, as in locking:0.7,house:0.3.")
    try:
        return [(name, float(share.strip(" %")) if colon else 1.0) for name, colon, share in parts]
    except ValueError:
        raise DanceError(f"In {text!r}, each share must be a number, as in locking:0.7,house:0.3.") from None


def require_strength(strength: float) -> None:
    if not 0 <= strength <= STRONGEST:
        raise DanceError(f"A strength of {strength:g} is outside 0 (unchanged) to {STRONGEST}. The usual one is 1.")
