"""The networks that read the beat and the bar."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import torch

from dyna2music.model.bars import Bars
from dyna2music.model.groove import Groove
from dyna2music.model.periodicity import Periodicity
from dyna2music.model.pulse import Pulse


@dataclass(frozen=True)
class Networks:
    pulse: Pulse
    groove: Groove
    periodicity: Periodicity
    bars: Bars

    @classmethod
    def load(cls, weights: Mapping[str, Path], device: torch.device) -> Self:
        """Each field is named for its kind of weights."""
        return cls(*(field.type.load(weights[field.name], device) for field in fields(cls)))  # type: ignore[union-attr]
