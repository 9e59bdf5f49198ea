"""The folder of a training run, which one command may resume and no other may spoil."""

import json
from collections.abc import Mapping
from pathlib import Path

from dance_core.atomic import atomic
from dance_core.errors import DanceError
from dance_core.learning.hardware import is_follower


def claim_run(folder: Path, kind: str, plan: Mapping[str, object], force: bool) -> None:
    """Go on with a run that has this plan, or start one. With `force`, an earlier run's files are removed."""
    if is_follower():
        return
    record, text = folder / f"{kind}.json", json.dumps(plan, indent=1)
    earlier = [
        path for suffix in (".safetensors", ".resume", ".jsonl") if (path := record.with_suffix(suffix)).exists()
    ]
    if force:
        for path in earlier:
            path.unlink()
    elif earlier and not (record.exists() and record.read_text() == text and record.with_suffix(".resume").exists()):
        raise DanceError(f"{folder}: it holds a run with other data or options. Choose another -o, or add --force.")
    with atomic(record) as partial:
        partial.write_text(text)
