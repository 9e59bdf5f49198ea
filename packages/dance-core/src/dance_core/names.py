"""Matches a typed name to a known one."""

import difflib
import re
from collections.abc import Iterable, Mapping

from dance_core.errors import DanceError


def letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def choose(kind: str, typed: str, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> str:
    """The name that `typed` spells, whatever its case, spaces, hyphens and underscores."""
    names = list(names)
    known = {letters(alias): name for alias, name in (aliases or {}).items()} | {letters(name): name for name in names}
    if letters(typed) in known:
        return known[letters(typed)]
    nearest = difflib.get_close_matches(letters(typed), known, n=1, cutoff=0.5)
    hint = f" Did you mean {known[nearest[0]]!r}?" if nearest else ""
    raise DanceError(f"There is no {kind} {typed!r}.{hint} Choose from: {', '.join(names)}.")
