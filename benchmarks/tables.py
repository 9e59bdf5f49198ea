"""The command line and the output that all benchmarks share."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from dance_core.cli import markdown


def data_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder with aistpp/, music/, rigs/, folk/ and videos/")
    return parser.parse_args().data


def print_head(*columns: str) -> None:
    print("\n" + markdown.table(columns))


def print_row(cells: Iterable[object]) -> None:
    print(markdown.row(cells), flush=True)
