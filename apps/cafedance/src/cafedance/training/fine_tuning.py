"""Teaches a trained generator new cultures, without losing those that it has."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import torch

from cafedance.inference import CafeDance
from cafedance.knowledge.base import KnowledgeBase
from cafedance.model.generator import Generator, Habits
from cafedance.training.takes import Take
from dance_core.rhythm.beats import Beats

_REHEARSED_SECONDS, _TEMPO_RATIOS = 20, (0.88, 1.0, 1.14)


def rehearsals(base: Generator, cultures: Iterable[str]) -> Iterator[Take]:
    """The model's own dances, to be learnt again beside the new ones, since its training data may not be at hand."""
    model = CafeDance(base)
    for culture in cultures:
        for seed, ratio in enumerate(_TEMPO_RATIOS):
            beats = Beats.steady(base.config["cultures"][culture]["bpm"] * ratio, 0, _REHEARSED_SECONDS)
            yield Take(culture, model.dance_to(beats, _REHEARSED_SECONDS, culture, seed=seed).motion, beats)


def with_cultures(base: Generator, habits: Mapping[str, Habits], knowledge: KnowledgeBase) -> Generator:
    """A copy that also has these cultures. Each starts from its attributes in the knowledge base, if it has any."""
    grown = Generator(**base.config | {"cultures": {**base.config["cultures"], **habits}})
    start_from(knowledge, grown)
    prototypes = torch.cat([base.prototypes.cpu(), grown.prototypes.detach()[len(base.cultures) :]])
    grown.load_state_dict(base.state_dict() | {"prototypes": prototypes})
    return grown


def start_from(knowledge: KnowledgeBase, generator: Generator) -> None:
    for number, culture in enumerate(generator.cultures):
        if np.any(attributes := knowledge.vector(culture)):
            generator.prototypes.data[number] = torch.from_numpy(attributes)
