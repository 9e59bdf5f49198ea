"""Times a command as a whole process, or a call in a warm one."""

import subprocess
import sys
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

# A process inherits its parent's peak memory, so a small one stands between.
_WATCHER = """
import os, subprocess, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(status, time.perf_counter() - began, usage.ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20))
"""
_REPEATED_UNDER_SECONDS = 3


class Cost(NamedTuple):
    seconds: float
    gigabytes: float


def process(folder: Path, program: object, *arguments: object, repeat: bool = True) -> Cost:
    """A quick command gives the median of three runs."""
    command = [sys.executable, "-S", "-c", _WATCHER, Path(sys.executable).with_name(str(program)), *arguments]

    def once() -> Cost:
        result = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True, check=True)
        status, *cost = map(float, result.stdout.split())
        if status:
            raise RuntimeError(f"{program} failed: {result.stderr}")
        return Cost(*cost)

    first = once()
    return sorted([first, once(), once()])[1] if repeat and first.seconds < _REPEATED_UNDER_SECONDS else first


def warm(call: Callable[[], object]) -> float:
    """The seconds of the second call."""
    return timeit.repeat(call, number=1, repeat=2)[1]
