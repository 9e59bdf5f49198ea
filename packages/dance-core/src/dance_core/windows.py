"""Covers a length with windows."""

import numpy as np


def window_starts(length: int, window: int, longest_hop: int) -> np.ndarray:
    """Evenly spread, from the very start to the very end. A length under `window` has one."""
    last = max(length - window, 0)
    return np.linspace(0, last, 1 - last // -longest_hop).astype(int)
