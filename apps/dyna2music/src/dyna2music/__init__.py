"""New music for a dance video, on the dancer's beat."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dyna2music.inference import Dyna2Music

__all__ = ["Dyna2Music"]


def __getattr__(name: str) -> object:
    # Imported late, so that the command's --help does not wait for torch.
    if name == "Dyna2Music":
        from dyna2music.inference import Dyna2Music

        return Dyna2Music
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
