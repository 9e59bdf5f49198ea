"""The user's own word on a file or a folder, in a CSV file."""

import csv
import difflib
import io
import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile
from pathlib import Path

from cafedance.dataset.survey import plain_name
from cafedance.knowledge.base import UNKNOWN
from dance_core.atomic import atomic
from dance_core.errors import DanceError
from dance_core.names import Spellings, letters, nearest_hint
from dance_core.text import read_text

DROP = "drop"
_NEAR_MISS = 0.88


def write_template(path: Path, names: Iterable[str]) -> None:
    """With ./ before it, no name is a formula to a spreadsheet, and with the mark, each is read as UTF-8."""
    with atomic(path) as partial, partial.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([("file", "culture"), *((f"./{name}", "") for name in names)])


def read_corrections(path: Path, names: Sequence[str], known: Sequence[str], aliases: dict[str, str]) -> dict[str, str]:
    """Each corrected file's culture, `unknown` or `drop`. A file's own row outranks its folder's."""
    known = [*known, UNKNOWN, DROP]
    spelling, said = Spellings(known, aliases), dict[str, str]()
    for line, typed, culture in _rows(path):
        place, culture = _place(typed, names), spelling(culture)
        if not any(_is_within(name, place) for name in names):
            raise DanceError(
                f"{path}, line {line}: there is no file {typed!r}.{nearest_hint(typed, names) or ' Remove the row.'}"
            )
        if culture not in known and (near := difflib.get_close_matches(culture.casefold(), known, 1, _NEAR_MISS)):
            raise DanceError(
                f"{path}, line {line}: {culture!r} is nearly {near[0]!r}. Correct it, or name a folder so."
            )
        if said.setdefault(place, culture) != culture:
            raise DanceError(f"{path}, line {line}: {typed!r} is both {said[place]} and {culture}. Remove one row.")
    return {name: said[place] for place in sorted(said, key=len) for name in names if _is_within(name, place)}


def _place(typed: str, names: Sequence[str]) -> str:
    place = plain_name(typed).removeprefix("./")
    return place if place in names else place.replace("\\", "/").removeprefix("./").strip("/")


def _is_within(name: str, place: str) -> bool:
    return name == place or name.startswith(place + "/")


def _rows(path: Path) -> Iterable[tuple[int, str, str]]:
    text = read_text(path) if path.stat().st_size else ""
    first = next(
        (line for line in text.splitlines() if {"file", "culture"} <= set(re.findall(r"\w+", line.casefold()))), ""
    )
    table = csv.reader(io.StringIO(text), delimiter=max(",;\t", key=first.count), skipinitialspace=True, strict=True)
    try:
        rows = [(table.line_num, cells) for row in table if any(cells := [cell.strip() for cell in row])]
    except csv.Error as error:
        raise DanceError(f"{path}, line {table.line_num}: {error}. Check its quotation marks.") from error
    if not rows:
        return
    rows = list(dropwhile(lambda row: "file" not in map(letters, row[1]), rows))  # titles
    head = [letters(cell) for cell in rows[0][1]] if rows else []
    if head.count("file") != 1 or head.count("culture") != 1:
        raise DanceError(f"{path}: its heading must name the columns file and culture, once each.")
    for line, cells in rows[1:]:
        if any(cells[len(head) :]):
            raise DanceError(f"{path}, line {line}: it has more cells than the first row. Quote a name with a comma.")
        named = dict(zip(head, cells, strict=False))
        if named.get("culture"):
            yield line, named.get("file", ""), named["culture"]
