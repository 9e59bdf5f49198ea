"""Picks the device, and the fastest precision that it has."""

import torch
from torch import nn

from dance_core.errors import DanceError


def pick_device(name: str | torch.device = "auto") -> torch.device:
    """`auto` is the first CUDA card, or else the CPU."""
    name = str(name).lower()
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    present = ["cpu", *["mps"] * torch.backends.mps.is_available(), *["cuda"] * torch.cuda.is_available()]
    present += [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    if name not in present:
        raise DanceError(f"There is no device {name!r} on this computer. Choose from: auto, {', '.join(present)}.")
    return torch.device(name)


def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it. Emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if native else torch.float32


def fast_precision(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=fast_dtype(device) == torch.bfloat16)


def hold_fast(*modules: nn.Module) -> None:
    """For modules that only ever run under `fast_precision`: cast their matrices once, and not in every call."""
    for layer in nn.ModuleList(modules).modules():
        if isinstance(layer, nn.Linear):
            layer.to(fast_dtype(layer.weight.device))
