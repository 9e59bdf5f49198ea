"""How long work tells its caller where it stands."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with the stage's name and the share of that stage that is done."""


def unreported(stage: str, share: float) -> None:
    """The `Progress` of a caller who does not ask."""
