"""The first labels, which come from the names of files and folders."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import PurePosixPath

from cafedance.knowledge.base import KnowledgeBase
from dance_core.names import Spellings, letters

_SHORTEST_ALONE = 4  # letters: "yi" and "dai" are words in many languages
_LONGEST_ALIAS = 4  # words


def weak_labels(names: Sequence[str], root: str, knowledge: KnowledgeBase) -> list[str | None]:
    """A tradition that the file's name or a folder's mentions, the nearest first. Or else the outermost folder.

    `root` is the name of the folder that holds them all, and counts only if it mentions a tradition.
    """
    paths, spelling = [PurePosixPath(name) for name in names], Spellings(knowledge.names, knowledge.aliases)
    folders = [next((part for part in path.parts[:-1] if _names_a_dance(part, knowledge)), None) for path in paths]
    described = {name: name for name in knowledge.names} | knowledge.aliases
    own = {folder: spelling(folder) for folder in folders if folder and not _mentioned(folder, described)}
    labels = []
    for path, folder in zip(paths, folders, strict=True):
        parts = [path.stem, *reversed(path.parts[:-1]), root]
        labels.append(
            _first_mention(parts, described, knowledge) or own.get(folder or "") or _first_mention(parts[:1], own, None)
        )
    return labels


def _first_mention(parts: Sequence[str], aliases: dict[str, str], knowledge: KnowledgeBase | None) -> str | None:
    """A name that mentions two traditions, or a street dance, gives no tradition."""
    for part in parts:
        if knowledge and _mentioned(part, dict.fromkeys(knowledge.street_dance, "street")):
            return None
        if found := _mentioned(part, aliases):
            return found.pop() if len(found) == 1 else None
    return None


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return "".join(c if unicodedata.category(c)[0] in "LM" else " " for c in spaced.casefold()).split()


def _mentioned(name: str, aliases: dict[str, str]) -> set[str]:
    words = _words(name)
    phrases = {"".join(words[i : i + n]) for i in range(len(words)) for n in range(1, _LONGEST_ALIAS + 1)}

    def is_in(alias: str) -> bool:
        if unicodedata.east_asian_width(alias[0]) == "W":  # written without spaces
            return alias in "".join(words)
        is_plain = len(alias) >= _SHORTEST_ALONE or words == [alias]
        return (is_plain and alias in phrases) or f"{alias}dance" in phrases

    return {dance for alias, dance in aliases.items() if letters(alias) and is_in(letters(alias))}


def _names_a_dance(folder: str, knowledge: KnowledgeBase) -> bool:
    return any(len(word) > 1 and word not in knowledge.filing_words for word in _words(folder))
