"""Holds and snaps: re-timing within the beat, on (batch, frames, ...) tensors."""

import torch
from torch import Tensor

from cyclestardance.features import ANGLES, COUNT, JOINTS, positions
from dance_core.motion.body import BODY, JOINT, both

_POWERS = (0, 0.5, 1, 1.5, 2, 3, 4)
_STILL = 0.35  # of the wrists' mean speed
# The legs keep their timing, or the feet would leave the root's path.
_UPPER_BODY = [JOINT["spine1"] in BODY.lineage(joint) for joint in JOINTS for _ in range(3)] + [False] * (
    COUNT - ANGLES
)


def blur(x: Tensor, sigma: float) -> Tensor:
    """Along the frames of (..., frames, features)."""
    frames = torch.arange(x.shape[-2], device=x.device)
    return (-(((frames[:, None] - frames) / sigma) ** 2) / 2).softmax(1) @ x


def retimed(x: Tensor, haste: Tensor) -> Tensor:
    """Played faster where `haste`, (batch, frames, 1), is high. No moment moves by more than a few frames."""
    lead = (haste / blur(haste, 5) - 1).cumsum(1)
    place = torch.arange(x.shape[1], device=x.device)[:, None] + lead - blur(lead, 5)
    place = place.clamp(0, x.shape[1] - 1.001).expand_as(x)
    return x.gather(1, place.long()).lerp(x.gather(1, place.long() + 1), place.frac())


def wrists(motion: Tensor) -> Tensor:
    return positions(motion)[:, :, both("wrist")].flatten(2)


def _speed(paths: Tensor) -> Tensor:
    return torch.gradient(paths, dim=1)[0].unflatten(-1, (2, 3)).norm(dim=-1).mean(-1, keepdim=True)


def held_share(paths: Tensor) -> Tensor:
    """(batch,): the share of frames in which these wrists are nearly still."""
    speed = _speed(paths)
    return (speed < _STILL * speed.mean(1, keepdim=True)).float().mean((1, 2))


def with_holds(motion: Tensor, wanted: Tensor) -> Tensor:
    """Slow moments of the upper body are drawn out into holds, until they fill about the `wanted` share of each row.

    The generator alone gives locking a third of its holds: its losses favour smooth edits.
    """
    paths = wrists(motion)
    speed = blur(_speed(paths), 0.7) + 1e-3
    haste = torch.stack([(speed / speed.mean(1, keepdim=True)) ** power for power in _POWERS])
    nearest = torch.stack([held_share(retimed(paths, option)) - wanted for option in haste]).abs().argmin(0)
    held = retimed(motion, haste[nearest, torch.arange(len(motion))])
    return torch.where(torch.tensor(_UPPER_BODY, device=motion.device), held, motion)
