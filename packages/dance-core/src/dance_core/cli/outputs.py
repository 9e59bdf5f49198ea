"""Decides where results go, before any work is done."""

import itertools
import os
from collections.abc import Collection, Sequence
from pathlib import Path

from dance_core.errors import DanceError


def names_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or os.path.isdir(os.path.expanduser(output))


class Outputs:
    """The meaning of `-o`, `--format` and `--force` for one run of a command.

    `suffixes` are the formats that the command writes. `tag` marks a result that is written beside its input.
    `others` are files that are read but get no result of their own.
    """

    def __init__(
        self,
        inputs: Sequence[Path],
        output: str | None,
        format: str | None,
        force: bool,
        *,
        suffixes: Collection[str],
        tag: str,
        others: Sequence[Path | None] = (),
    ) -> None:
        self._force, self._tag = force, tag
        self._inputs = {_identity(path) for path in (*inputs, *others) if path and path.exists()}
        self._claimed: set[str] = set()
        self._folder = self._file = None
        self.suffix = None if format is None else "." + format.lower().lstrip(".")
        choices = ", ".join(suffixes)
        if self.suffix and self.suffix not in suffixes:
            raise DanceError(f"--format {format}: this command writes {choices}.")
        if output is None:
            return
        path = Path(os.path.expanduser(output))
        if names_folder(output):
            self._folder = path
            return
        if path.suffix.lower() not in suffixes:
            raise DanceError(f"{output}: end a file's name with one of {choices}, or a folder's with a slash.")
        if self.suffix not in (None, path.suffix.lower()):
            raise DanceError(f"{output}: the suffix disagrees with --format {format}. Drop one of them.")
        if len(inputs) > 1:
            raise DanceError(f"{output}: one file cannot hold {len(inputs)} results. Give a folder, as in -o results/.")
        self._file, self.suffix = path, path.suffix.lower()

    def claim(self, source: Path, default_suffix: str, count: int = 1) -> list[Path]:
        """The paths for `count` results of one input. No other input of this run will get them."""
        suffix = self.suffix or default_suffix
        if self._file:
            base = self._file
        elif self._folder:
            base = self._folder / (source.stem + suffix)
        else:
            base = source.with_name(f"{source.stem}-{self._tag}{suffix}")
        return self._take(base, count)

    def _take(self, base: Path, count: int) -> list[Path]:
        names = (base.with_stem(f"{base.stem}-{number}") for number in itertools.count(1 if count > 1 else 2))
        candidates = itertools.chain([base] if count == 1 else [], names)
        paths = list(itertools.islice(filter(self._is_free, candidates), count))
        for path in paths:
            self._check(path)
        self._claimed.update(map(_spelling, paths))
        return paths

    def beside(self, result: Path, tag: str, suffix: str) -> Path:
        """The path for a second file that goes with a result."""
        return self._take(result.with_name(f"{result.stem}-{tag}{suffix}"), 1)[0]

    def _is_free(self, path: Path) -> bool:
        if _spelling(path) in self._claimed:
            return False
        if self._file or self._folder or not os.path.lexists(path):
            return True
        return self._force and not self._is_input(path)

    def _is_input(self, path: Path) -> bool:
        return path.exists() and _identity(path) in self._inputs

    def _check(self, path: Path) -> None:
        if self._is_input(path):
            raise DanceError(f"{path}: this is an input, and inputs are never replaced. Choose another -o.")
        if path.is_dir():
            raise DanceError(f"{path}: a folder has this name. Choose another -o.")
        if os.path.lexists(path) and not self._force:
            raise DanceError(f"{path}: the file exists. Add --force to replace it, or choose another -o.")
        folder = next(parent for parent in path.parents if parent.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise DanceError(f"{path}: {folder} is not a folder that can be written to. Choose another -o.")


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _spelling(path: Path) -> str:
    """macOS and Windows take names that differ only in case for one file."""
    return os.path.abspath(path).casefold()
