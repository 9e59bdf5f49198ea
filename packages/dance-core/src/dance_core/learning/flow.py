"""Sampling from a flow-matching model."""

from collections.abc import Callable

from torch import Tensor


def euler(velocity: Callable[[Tensor, Tensor], Tensor], x: Tensor, steps: int, start: float = 0.0) -> Tensor:
    """Follow `velocity(x, t)` from `start` to data at t = 1. Noise is at 0. `t` has one value for each row."""
    stride = (1 - start) / steps
    for step in range(steps):
        x = x + velocity(x, x.new_full((len(x),), start + step * stride)) * stride
    return x
