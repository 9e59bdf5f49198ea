"""Muon, in the fastest precision that the device has."""

import torch
from torch import Tensor

from dance_core.learning.devices import fast_dtype


class Muon(torch.optim.Muon):
    """Torch's own step is always in bfloat16, which takes twenty times as long on a CPU that must emulate it."""

    def __init__(self, matrices: list[Tensor], rate: float, decay: float) -> None:
        super().__init__(matrices, rate, decay, adjust_lr_fn="match_rms_adamw")

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for matrix in group["params"]:
                if matrix.grad is None:
                    continue
                average = self.state[matrix].setdefault("momentum_buffer", torch.zeros_like(matrix))
                ahead = matrix.grad.lerp(average.lerp_(matrix.grad, 1 - group["momentum"]), group["momentum"])
                update = _orthogonalised(ahead, group["ns_coefficients"], group["ns_steps"], group["eps"])
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.sub_(update, alpha=group["lr"] * 0.2 * max(matrix.shape) ** 0.5)  # the size of AdamW's step


def _orthogonalised(matrix: Tensor, coefficients: tuple[float, float, float], steps: int, least: float) -> Tensor:
    """Newton-Schulz iteration, which takes every singular value to about 1."""
    (a, b, c), is_tall = coefficients, matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if is_tall else matrix).to(fast_dtype(matrix.device))
    x = x / x.norm().clamp_min(least)
    for _ in range(steps):
        gram = x @ x.T
        x = x.addmm(gram.addmm(gram, gram, beta=b, alpha=c), x, beta=a)
    return x.T if is_tall else x
