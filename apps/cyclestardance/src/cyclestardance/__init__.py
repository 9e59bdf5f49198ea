"""Restyles a dance and keeps its choreography."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cyclestardance.inference import StarDance

__all__ = ["StarDance"]


def __getattr__(name: str) -> object:
    # Imported late, so that the command's --help does not wait for torch.
    if name == "StarDance":
        from cyclestardance.inference import StarDance

        return StarDance
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
