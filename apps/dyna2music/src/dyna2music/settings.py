"""How the generator is sampled and trained. Light enough for `--help` to import."""

from dataclasses import dataclass
from pathlib import Path

from dance_core.errors import DanceError

STAGES = ("generator", "codec", "motion", "pulse", "groove", "periodicity", "bars")
SIZES = {"shipped": (512, 8), "paper": (512, 16), "tiny": (64, 2)}  # the width, and the number of blocks


@dataclass(frozen=True)
class Sampling:
    """`guidance` pushes away from the music that there would be without the dance. The switches are for ablations."""

    steps: int = 8
    guidance: float = 0.0
    hsf: bool = True
    arranged: bool = True  # whether the draft and the intensity follow the dance too


ABLATIONS = {
    "without HSF": Sampling(hsf=False),
    "HSF alone": Sampling(arranged=False),
    "neither HSF nor arranging": Sampling(hsf=False, arranged=False),
}


@dataclass(frozen=True)
class GeneratorSetting:
    parts: int = 5
    bands: int = 2
    ldc: float = 0.1
    size: str = "shipped"
    adapters_only: bool = False
    songs: int = 100
    soundfont: Path | None = None

    def __post_init__(self) -> None:
        if self.parts not in (0, 1, 2, 5):
            raise DanceError(
                f"--parts {self.parts}: give 5, 2 or 1, or 0 for a model that takes no notice of the dance."
            )
        if self.adapters_only and not self.parts:
            raise DanceError("With --parts 0 there are no adapters to train. Drop it, or --adapters-only.")
