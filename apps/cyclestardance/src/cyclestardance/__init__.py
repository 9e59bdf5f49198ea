"""Restyles a dance and keeps its choreography."""

from typing import TYPE_CHECKING

from dance_core.lazy import lazy_names

if TYPE_CHECKING:
    from cyclestardance.inference import StarDance

__all__ = ["StarDance"]
__getattr__ = lazy_names(__name__, StarDance="inference")
