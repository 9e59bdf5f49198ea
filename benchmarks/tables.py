"""The command line and the output that all benchmarks share."""

import argparse
from collections.abc import Iterable
from pathlib import Path


def data_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder with aistpp/, music/, rigs/, folk/ and videos/")
    return parser.parse_args().data


def print_head(*columns: str) -> None:
    print()
    print_row(columns)
    print("|" + "---|" * len(columns))


def print_row(cells: Iterable[object]) -> None:
    """A row of a Markdown table, ready for the docs."""
    print(
        "| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )
