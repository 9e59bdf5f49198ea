"""New music for a dance video, on the dancer's beat."""

from typing import TYPE_CHECKING

from dance_core.lazy import lazy_names

if TYPE_CHECKING:
    from dyna2music.inference import Dyna2Music

__all__ = ["Dyna2Music"]
__getattr__ = lazy_names(__name__, Dyna2Music="inference")
