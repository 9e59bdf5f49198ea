"""Finds the training tracks that a piece of music replays, and words the credit that they are owed."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch

from dance_core.audio.sound import Sound
from dance_core.learning.weights import load_tensors, save_tensors
from dance_core.metrics.likeness import Catalogue, rolls_at_three_tempos

ALIKE = 0.6
KIND = "fingerprints"
_LICENCE_TEXTS = {
    "CC BY 3.0": "https://creativecommons.org/licenses/by/3.0/",
    "CC BY 4.0": "https://creativecommons.org/licenses/by/4.0/",
    "CC0": "https://creativecommons.org/publicdomain/zero/1.0/",
}
_FREE_OF_CREDIT = ("CC0", "Public domain")


@dataclass(frozen=True)
class Work:
    """A piece of music that the prior was trained on."""

    title: str
    author: str
    licence: str
    source: str

    @property
    def needs_credit(self) -> bool:
        return self.licence not in _FREE_OF_CREDIT

    @property
    def credit(self) -> str:
        terms = f"{self.licence}, {_LICENCE_TEXTS[self.licence]}" if self.licence in _LICENCE_TEXTS else self.licence
        return f'Music adapted from "{self.title}" by {self.author} ({terms})'


@dataclass(frozen=True)
class Match:
    work: Work
    likeness: float


def save_index(path: Path, works: Sequence[Work], rolls: Sequence[np.ndarray]) -> None:
    tensors = {str(number): torch.from_numpy(roll) for number, roll in enumerate(rolls)}
    save_tensors(path, KIND, {"works": [asdict(work) for work in works]}, tensors)


class FingerprintIndex:
    def __init__(self, path: Path) -> None:
        config, tensors = load_tensors(path, KIND)
        self.works = [Work(**fields) for fields in config["works"]]
        self._catalogue = Catalogue([tensors[str(number)].numpy() for number in range(len(self.works))])

    def matches(self, sound: Sound, beats: np.ndarray) -> list[Match]:
        """Each work that is the nearest to some three bars of the sound, the most alike first."""
        likeness = np.concatenate([self._catalogue.likeness(roll) for roll in rolls_at_three_tempos(sound, beats)])
        best = np.where(likeness == likeness.max(1, keepdims=True), likeness, 0).max(0)
        return [Match(self.works[work], float(best[work])) for work in np.argsort(-best) if best[work] > 0]
