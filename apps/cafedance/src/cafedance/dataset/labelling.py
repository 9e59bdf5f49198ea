"""Spreads a few weak labels by self-training, and says how sure each label is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from cafedance.dataset.classifier import CultureClassifier
from cafedance.knowledge.base import ATTRIBUTES, KnowledgeBase

STREET = ("hip hop", "street", "tiktok")
_ROUNDS, _PSEUDO_WEIGHT, _FOLDS = 2, 0.5, 4
_BLOCK = 2000  # windows on each side of a comparison, which bounds its memory
_MOVEMENT_WEIGHT, _SOURCE_SHARE, _SHARE_BESIDE_TEXT = 0.5, 0.5, 0.3
_TRUST_IN_A_NAME, _DOUBT_OF_THE_MODEL = 0.98, 0.1
_LOOK_SOFTNESS, _MOVEMENT_SOFTNESS, _MOVEMENT_SLACK = 0.015, 0.03, 1.2


@dataclass(frozen=True)
class Evidence:
    """One row for each window. A row of NaN is a kind of evidence that its source does not have."""

    sources: np.ndarray  # (windows,)
    appearance: np.ndarray  # (windows, width), each of length 1
    movement: np.ndarray  # (windows, 288)

    def __getitem__(self, rows: np.ndarray) -> "Evidence":
        return Evidence(self.sources[rows], self.appearance[rows], self.movement[rows])


@dataclass(frozen=True)
class Sight:
    """What the ViT knows without examples."""

    alike: float  # the cosine at which two dancers begin to look like one tradition
    descriptions: Mapping[str, np.ndarray]  # its text embedding of each culture, scaled to give log odds
    street: np.ndarray | None = None  # and of street dance, (descriptions, width)

    @classmethod
    def of(cls, alike: float, descriptions: Mapping[str, Sequence[float]]) -> "Sight":
        """`descriptions` has each culture and each of STREET, or else nothing."""
        read = {dance: np.array(features, np.float32) for dance, features in descriptions.items()}
        return cls(alike, read, np.array([read[dance] for dance in STREET]) if read else None)


class _Examples(NamedTuple):
    """One culture's windows that have a weak label."""

    looks: Tensor
    moves: Tensor
    usual_distance: Tensor  # within which nine in ten have one from another source


class Labeller:
    """`labels` has None for each window that has no weak label. At least one must have one."""

    @torch.no_grad()
    def __init__(
        self, evidence: Evidence, labels: Sequence[str | None], knowledge: KnowledgeBase, sight: Sight
    ) -> None:
        self.cultures = sorted({label for label in labels if label})
        self._evidence, self._sight, self._knowledge = evidence, sight, knowledge
        self._named = torch.tensor([self.cultures.index(label) if label else -1 for label in labels])
        looks, moves = (np.ma.masked_invalid(x) for x in (evidence.appearance, evidence.movement))
        self._centres, self._spread = (looks.mean(0).filled(0), moves.mean(0).filled(0)), moves.std(0).filled(1) + 0.02
        self._inputs = self._features(evidence)
        self._examples = [self._examples_of(number) for number in range(len(self.cultures))]
        _, source, counts = np.unique(evidence.sources, return_inverse=True, return_counts=True)
        self._source, self._weights = torch.tensor(source), torch.tensor(counts[source] ** -0.75, dtype=torch.float32)
        is_named, self._reads_names = self._named >= 0, self._knows_the_names()
        targets = F.one_hot(self._named.relu(), len(self.cultures)).float()
        self._classifier = self._fit(targets, self._weights * is_named)
        for _ in range(_ROUNDS if len(self.cultures) > 1 and not is_named.all() else 0):
            odds, fit = self._judge(evidence)
            trust = torch.where(is_named, 1, _PSEUDO_WEIGHT * (odds.amax(1) * fit) ** 2)
            guesses = F.normalize(odds**2, p=1)
            self._classifier = self._fit(torch.where(is_named[:, None], targets, guesses), self._weights * trust)

    @torch.no_grad()
    def __call__(self, evidence: Evidence) -> tuple[list[str], np.ndarray]:
        """Each window's likeliest culture, and the confidence, which is low if it is like none of them."""
        odds, fit = self._judge(evidence)
        return [self.cultures[number] for number in odds.argmax(1)], (odds.amax(1) * fit).numpy()

    @torch.no_grad()
    def confidence_in_names(self) -> np.ndarray:
        """For each window that has a weak label: high, unless models that never saw its source are sure of another."""
        confidence, count = torch.full((len(self._named),), _TRUST_IN_A_NAME), len(self.cultures)
        targets, is_named = F.one_hot(self._named.relu(), count).float(), self._named >= 0
        for fold in range(_FOLDS if count > 1 else 0):
            held = is_named & (self._source % _FOLDS == fold)
            weights = self._weights * (is_named & ~held)
            # A culture with one or two other sources is too little known to contradict a name.
            held &= (weights @ targets)[self._named] >= 3
            if held.any():
                odds = _pooled(self._fit(targets, weights)(self._inputs), self._source).softmax(1)
                own = ((1 - _DOUBT_OF_THE_MODEL) * odds + _DOUBT_OF_THE_MODEL / count)[targets.bool()]
                support = _TRUST_IN_A_NAME * own
                confidence[held] = (support / (support + (1 - _TRUST_IN_A_NAME) * (1 - own) / (count - 1)))[held]
        return confidence.numpy()

    def _fit(self, targets: Tensor, weights: Tensor) -> CultureClassifier:
        """A culture with many examples is no likelier for it."""
        totals, rows = weights @ targets, weights > 0
        weights = weights * (targets @ (totals.mean() / totals.clamp_min(1e-3)))
        own = 0.2 * torch.randn(len(self.cultures), ATTRIBUTES, generator=torch.Generator().manual_seed(0))
        prototypes = own + torch.tensor(np.array([self._knowledge.vector(culture) for culture in self.cultures]))
        return CultureClassifier(self._inputs[rows], targets[rows], weights[rows], prototypes)

    def _features(self, evidence: Evidence) -> Tensor:
        looks = torch.tensor(evidence.appearance - self._centres[0]).nan_to_num()
        moves = torch.tensor((evidence.movement - self._centres[1]) / self._spread).nan_to_num()
        has_looks = looks.any(1, keepdim=True)
        moves = moves / moves.shape[1] ** 0.5 * torch.where(has_looks, _MOVEMENT_WEIGHT, 3)
        return torch.cat([F.normalize(looks), moves], 1).float()

    def _read(self, evidence: Evidence) -> Tensor:
        return torch.tensor(evidence.appearance @ np.array([self._sight.descriptions[c] for c in self.cultures]).T)

    def _knows_the_names(self) -> bool:
        """Whether the ViT, by the names alone, is mostly right about the examples. A name may mean nothing to it."""
        seen = (self._named.numpy() >= 0) & np.isfinite(self._evidence.appearance).all(1)
        if not (self._sight.descriptions and seen.any()):
            return False
        named, chance = self._named[seen], 1 / len(self.cultures)
        is_right = (self._read(self._evidence[seen]).argmax(1) == named).float()
        return bool(np.mean([is_right[named == culture].mean() for culture in named.unique()]) > (1 + chance) / 2)

    def _odds(self, evidence: Evidence) -> Tensor:
        """The chance of each culture, if it is one of them. What the ViT reads in the cultures' names counts too."""
        scores = self._classifier(self._inputs if evidence is self._evidence else self._features(evidence))
        if self._reads_names and np.isfinite(evidence.appearance).any():
            read = self._read(evidence)
            scores = torch.where(read.isnan(), scores, _SHARE_BESIDE_TEXT * scores + read.float())
        return _pooled(scores, torch.tensor(np.unique(evidence.sources, return_inverse=True)[1])).softmax(1)

    def _judge(self, evidence: Evidence) -> tuple[Tensor, Tensor]:
        """The odds, and the chance that each window is like its likeliest culture at all."""
        odds = self._odds(evidence)
        fit = torch.zeros(len(odds))
        for number, (culture, examples) in enumerate(zip(self.cultures, self._examples, strict=True)):
            rows = np.flatnonzero(odds.argmax(1) == number)
            for block in (rows[start : start + _BLOCK] for start in range(0, len(rows), _BLOCK)):
                fit[block] = self._familiarity(evidence[block], examples, culture)
        return odds, fit

    def _examples_of(self, number: int) -> _Examples:
        named = np.flatnonzero(self._named == number)
        chosen = self._evidence[named[:: 1 + len(named) // _BLOCK]]
        moves, same_source = self._moves(chosen), torch.tensor(chosen.sources[:, None] == chosen.sources)
        nearest = torch.cdist(moves, moves).nan_to_num(torch.inf).masked_fill(same_source, torch.inf).amin(1)
        return _Examples(
            torch.tensor(chosen.appearance).float(), moves, nearest.nan_to_num(posinf=torch.nan).nanquantile(0.9)
        )

    def _moves(self, evidence: Evidence) -> Tensor:
        return torch.tensor(evidence.movement / self._spread).float()

    def _familiarity(self, new: Evidence, examples: _Examples, culture: str) -> Tensor:
        """By looks where both have them, and otherwise by whether it moves as like an example as they do each other."""
        apart = torch.cdist(self._moves(new), examples.moves).nan_to_num(torch.inf).amin(1) / examples.usual_distance
        by_movement = ((_MOVEMENT_SLACK - apart) / _MOVEMENT_SOFTNESS).sigmoid().nan_to_num(0)
        looks = torch.tensor(new.appearance).float()
        nearest = (looks @ examples.looks.T).nan_to_num(-2).amax(1)
        by_looks = ((nearest - self._sight.alike) / _LOOK_SOFTNESS).sigmoid()
        if self._sight.street is not None and looks.isfinite().any() and culture in self._knowledge.names:
            rivals = torch.tensor(np.vstack([self._sight.descriptions[culture], self._sight.street])).float()
            by_looks = by_looks * (looks @ rivals.T).softmax(1)[:, 0]
        return torch.where(nearest > -2, by_looks, by_movement)


def _pooled(scores: Tensor, source: Tensor) -> Tensor:
    """Most videos show one dance, so each window leans towards its source's mean."""
    means = (
        torch.zeros_like(scores).index_add_(0, source, scores)
        / source.bincount(minlength=len(scores)).clamp_min(1)[:, None]
    )
    return scores.lerp(means[source], _SOURCE_SHARE)
