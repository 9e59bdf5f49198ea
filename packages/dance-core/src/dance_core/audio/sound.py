"""Mono sound in memory."""

from dataclasses import dataclass

import numpy as np
import soxr


@dataclass(frozen=True)
class Sound:
    samples: np.ndarray  # (samples,), float32, full scale at 1
    rate: int

    @property
    def duration(self) -> float:
        return len(self.samples) / self.rate

    def resampled(self, rate: int) -> "Sound":
        return self if rate == self.rate else Sound(soxr.resample(self.samples, self.rate, rate), rate)

    def lasting(self, seconds: float) -> "Sound":
        """Cut, or padded with silence, to this length."""
        count = round(seconds * self.rate)
        if count <= len(self.samples):
            return Sound(self.samples[:count], self.rate)
        return Sound(np.pad(self.samples, (0, count - len(self.samples))), self.rate)
