"""For a generator and a critic that learn from one sum of losses."""

from collections.abc import Iterator
from contextlib import contextmanager

from torch import nn


@contextmanager
def held_fixed(module: nn.Module) -> Iterator[None]:
    """Gradients pass through the module, but do not change it."""
    module.requires_grad_(False)
    yield
    module.requires_grad_(True)
