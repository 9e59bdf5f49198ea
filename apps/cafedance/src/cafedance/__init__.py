"""Turns footage of a dance tradition into a dataset, and dances it to any music."""

from typing import TYPE_CHECKING

from dance_core.lazy import lazy_names

if TYPE_CHECKING:
    from cafedance.dataset.building import build_dataset
    from cafedance.dataset.reading import DanceDataset
    from cafedance.inference import CafeDance

__all__ = ["CafeDance", "DanceDataset", "build_dataset"]
__getattr__ = lazy_names(
    __name__, CafeDance="inference", DanceDataset="dataset.reading", build_dataset="dataset.building"
)
