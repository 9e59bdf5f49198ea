"""A package's public names, imported when they are first used, so that a command's --help does not wait for torch."""

from collections.abc import Callable
from importlib import import_module


def lazy_names(package: str, **homes: str) -> Callable[[str], object]:
    """The package's `__getattr__`. `homes` has each name's module within it."""

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return find
