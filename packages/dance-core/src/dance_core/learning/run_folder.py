"""The folder of a training run, which one command may resume and no other may spoil."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from dance_core.atomic import atomic
from dance_core.errors import DanceError
from dance_core.learning.hardware import is_follower


@dataclass(frozen=True)
class RunFolder:
    """`plan` tells one run from another. `base` is the weights file that the run starts from, if any."""

    folder: Path
    kind: str
    plan: Mapping[str, object]
    force: bool
    base: Path | None = None

    @property
    def weights(self) -> Path:
        return self._file(".safetensors")

    def check(self) -> None:
        """Refuse a folder that holds another run. Nothing is written."""
        if self.base and self.weights.exists() and self.weights.samefile(self.base):
            raise DanceError(f"{self.base}: the run starts from this file, and would replace it. Choose another -o.")
        record = self._file(".json")
        is_ours = record.exists() and record.read_text() == self._text and self._file(".resume").exists()
        if self._earlier and not (self.force or is_ours or is_follower()):
            raise DanceError(
                f"{self.folder}: it holds a run with other data or options. Choose another -o, or add --force."
            )

    def claim(self) -> None:
        """Go on with a run that has this plan, or start one. With `force`, an earlier run's files are removed."""
        self.check()
        if is_follower():
            return
        for path in self._earlier if self.force else []:
            path.unlink()
        with atomic(self._file(".json")) as partial:
            partial.write_text(self._text)

    def _file(self, suffix: str) -> Path:
        return self.folder / f"{self.kind}{suffix}"

    @property
    def _text(self) -> str:
        return json.dumps(self.plan, indent=1)

    @property
    def _earlier(self) -> list[Path]:
        return [path for suffix in (".safetensors", ".resume", ".jsonl") if (path := self._file(suffix)).exists()]
