"""The knowledge base: traditions, their names, and which of 108 attributes each has."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from dance_core.errors import DanceError
from dance_core.names import letters, nearest_hint
from dance_core.text import read_text

SHIPPED = Path(__file__).parent / "traditions.toml"
ATTRIBUTES = 108
UNKNOWN = "unknown"


class Tradition(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    title: str = ""
    aliases: list[Annotated[str, Field(min_length=1)]] = []
    attributes: list[str] = []
    sources: list[str] = []


class KnowledgeBase(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    format_version: Literal[1] = 1
    provenance: str = ""
    filing_words: list[str] = []
    street_dance: list[str] = []
    attributes: dict[str, list[str]]
    dances: dict[str, Tradition]

    @classmethod
    def load(cls, path: Path | None = None) -> "KnowledgeBase":
        try:
            return cls.model_validate(tomllib.loads(read_text(path := path or SHIPPED)))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise DanceError(f"{path}: not TOML: {error}.") from error
        except ValidationError as error:
            fault = error.errors()[0]
            place, cause = ".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ").rstrip(".")
            raise DanceError(f"{path}: {place + ': ' if place else ''}{cause}.") from error

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        listed, owners = set(map(letters, self.vocabulary)), dict[str, str]()
        if len(listed) != len(self.vocabulary) or len(listed) > ATTRIBUTES:
            raise ValueError(f"[attributes] must list at most {ATTRIBUTES}, each once. Rename one to make room")
        for name, dance in self.dances.items():
            for attribute in dance.attributes:
                if letters(attribute) not in listed:
                    hint = nearest_hint(attribute, self.vocabulary)
                    raise ValueError(f"{name} has {attribute!r}, which [attributes] does not list.{hint}")
            for alias in (name, *dance.aliases):
                if letters(alias) in ("", UNKNOWN):
                    raise ValueError(f"{alias!r} cannot name a dance")
                if (owner := owners.setdefault(letters(alias), name)) != name:
                    raise ValueError(f"{alias!r} names both {owner} and {name}. Remove it from one")
        return self

    @property
    def names(self) -> list[str]:
        return list(self.dances)

    @property
    def aliases(self) -> dict[str, str]:
        return {alias: name for name, dance in self.dances.items() for alias in dance.aliases}

    @property
    def vocabulary(self) -> list[str]:
        return [attribute for group in self.attributes.values() for attribute in group]

    def vector(self, name: str) -> np.ndarray:
        """(108,): 1 for each attribute that the tradition has. One that is not described has none."""
        own = set(map(letters, self.dances.get(name, Tradition()).attributes))
        flags = np.array([letters(attribute) in own for attribute in self.vocabulary], np.float32)
        return np.pad(flags, (0, ATTRIBUTES - len(flags)))
