"""Matches a typed name to a known one."""

import difflib
import unicodedata
from collections.abc import Iterable, Mapping

from dance_core.errors import DanceError

STYLE_ALIASES = {"pop": "popping", "hip-hop": "middle-hip-hop"}  # as the CycleDance paper has them


def letters(name: str) -> str:
    """A name without its case, spaces and punctuation. Marks stay, since many scripts write vowels with them."""
    return "".join(c for c in unicodedata.normalize("NFKC", name).casefold() if unicodedata.category(c)[0] in "LMN")


def nearest_hint(typed: str, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> str:
    """A sentence to append to an error, or nothing."""
    known = _by_letters(names, aliases)
    nearest = difflib.get_close_matches(letters(typed), known, n=1, cutoff=0.5)
    return f" Did you mean {known[nearest[0]]!r}?" if nearest else ""


def choose(kind: str, typed: str, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> str:
    """The name that `typed` spells, whatever its case, spaces, hyphens and underscores."""
    names = list(names)
    if name := _by_letters(names, aliases).get(letters(typed)):
        return name
    hint = nearest_hint(typed, names, aliases)
    raise DanceError(f"There is no {kind} {typed!r}.{hint} Choose from: {', '.join(names)}.")


class Spellings:
    """Gives each name one spelling: a known name's, or else the first that it is called with."""

    def __init__(self, names: Iterable[str] = (), aliases: Mapping[str, str] | None = None) -> None:
        self._known = _by_letters(names, aliases)

    def __call__(self, typed: str) -> str:
        return self._known.setdefault(letters(typed) or typed, typed)


def _by_letters(names: Iterable[str], aliases: Mapping[str, str] | None) -> dict[str, str]:
    known = {letters(name): name for name in names}
    return {letters(alias): name for alias, name in (aliases or {}).items() if name in known.values()} | known
