"""Turns footage of a dance tradition into a dataset, and dances it to any music."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cafedance.dataset.building import build_dataset
    from cafedance.dataset.reading import DanceDataset
    from cafedance.inference import CafeDance

__all__ = ["CafeDance", "DanceDataset", "build_dataset"]
_HOMES = {"CafeDance": "inference", "DanceDataset": "dataset.reading", "build_dataset": "dataset.building"}


def __getattr__(name: str) -> object:
    # Imported late, so that a command's --help does not wait for torch.
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
