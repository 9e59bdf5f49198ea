"""Runs a command: one input's failure does not stop the others, and bad input shows no traceback."""

import signal
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import typer

from dance_core.cli.console import print_error
from dance_core.cli.process import tune_process
from dance_core.errors import DanceError


def new_app(purpose: str | None = None) -> typer.Typer:
    return typer.Typer(
        help=purpose,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
    )


def _describe(error: DanceError | OSError, subject: Path | None = None) -> str:
    if isinstance(error, OSError):
        return f"{subject or error.filename}: {error.strerror or error}."
    return str(error)


def for_each(inputs: Iterable[Path], job: Callable[[Path], None]) -> None:
    """Do `job` for every input, then exit with status 1 if any failed."""
    failed = False
    for path in inputs:
        try:
            job(path)
        except (DanceError, OSError) as error:
            print_error(_describe(error, path))
            failed = True
    if failed:
        raise typer.Exit(1)


def run(app: typer.Typer) -> None:
    # Leaving by an exception lets a terminated command remove its temporary files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    tune_process()
    try:
        sys.exit(app(standalone_mode=False))
    except (DanceError, OSError) as error:
        print_error(_describe(error))
        sys.exit(1)
    except typer.TyperException as error:
        print_error(f"{error.format_message()} See --help.")
        sys.exit(2)
