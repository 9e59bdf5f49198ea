"""Everything that a command prints: results on stdout, and errors and progress on stderr."""

import json
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TextIO

from dance_core.progress import Progress


def _printable(text: str) -> str:
    """Escape control characters and undecodable bytes, so that a file's name cannot steer the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", lambda match: ascii(match[0])[1:-1], text)


def _print(text: str, stream: TextIO) -> None:
    print(_printable(text), file=stream, flush=True)


def print_error(message: str) -> None:
    _print(f"error: {message}", sys.stderr)


@dataclass(frozen=True)
class Report:
    """One result, in words and as facts for `--json`. `when_quiet` is what `--quiet` must not hide."""

    text: str
    facts: Mapping[str, object]
    when_quiet: str = ""


@dataclass(frozen=True)
class Console:
    as_json: bool = False
    quiet: bool = False

    def print(self, report: Report) -> None:
        text = report.when_quiet if self.quiet else report.text
        if self.as_json:
            text = json.dumps(report.facts, default=str, allow_nan=False)
        if text:
            _print(text, sys.stdout)

    def note(self, text: str) -> None:
        if not self.quiet:
            _print(text, sys.stderr)

    @contextmanager
    def progress(self, subject: str) -> Iterator[Progress]:
        """A bar on a terminal, which is gone when the work ends."""
        from rich import progress
        from rich.console import Console as Terminal

        with progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Terminal(stderr=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),  # or results that are piped would go to the terminal
            disable=self.quiet or not sys.stderr.isatty(),
        ) as bar:
            task = bar.add_task(_printable(subject), total=1)
            yield lambda stage, share: bar.update(task, description=_printable(f"{subject}: {stage}"), completed=share)
