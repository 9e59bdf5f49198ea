"""Tables that read well in a terminal and can be pasted into docs."""

from collections.abc import Iterable, Sequence


def row(cells: Iterable[object]) -> str:
    return "| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |"


def table(head: Sequence[str], rows: Iterable[Iterable[object]] = ()) -> str:
    return "\n".join([row(head), "|" + "---|" * len(head), *map(row, rows)])
