"""Sampling from a flow-matching model."""

from collections.abc import Callable

from torch import Tensor


def euler(velocity: Callable[[Tensor, Tensor], Tensor], noise: Tensor, steps: int) -> Tensor:
    """Follow `velocity(x, t)` from noise at t = 0 to data at t = 1. `t` has one value for each row of the batch."""
    x = noise
    for step in range(steps):
        x = x + velocity(x, x.new_full((len(x),), step / steps)) / steps
    return x
