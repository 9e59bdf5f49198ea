"""Where a training run takes place. Light enough for `--help` to import."""

import os
from dataclasses import dataclass

from dance_core.names import choose

PRECISIONS = ("auto", "32", "bf16-mixed")


@dataclass(frozen=True)
class Hardware:
    """`devices` is the number on each of the `nodes`. Precision `auto` is mixed wherever bfloat16 is native."""

    device: str = "auto"
    devices: int = 1
    nodes: int = 1
    precision: str = "32"

    def __post_init__(self) -> None:
        object.__setattr__(self, "precision", choose("precision", self.precision, PRECISIONS))


def is_follower() -> bool:
    """Whether this is one of a run's extra processes. Each repeats the command, but only the first prints or writes."""
    return any(os.environ.get(name, "0") != "0" for name in ("RANK", "LOCAL_RANK", "NODE_RANK"))
