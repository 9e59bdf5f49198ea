"""Matches a typed culture to one that a model can dance."""

from collections.abc import Sequence

from cafedance.knowledge.base import KnowledgeBase
from dance_core.errors import DanceError
from dance_core.names import STYLE_ALIASES, Spellings, choose, letters


def culture_named(typed: str, cultures: Sequence[str]) -> str:
    """A tradition that the model was not trained on is never answered with another."""
    if letters(typed) not in map(letters, cultures):
        knowledge = KnowledgeBase.load()
        typed = Spellings(knowledge.names, knowledge.aliases)(typed)
        if typed in knowledge.names and typed not in cultures:
            raise DanceError(
                f"This model has never seen {typed} dance. Put videos of it in videos/{typed}/, then run:\n"
                f"cafe-build-dataset videos -o dataset; cafe-train dataset; and add --checkpoint runs/cafe here."
            )
    return choose("culture", typed, cultures, STYLE_ALIASES)
