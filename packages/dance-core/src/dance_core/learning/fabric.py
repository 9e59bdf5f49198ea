"""Lightning Fabric, set up for our models."""

import logging
import warnings
from typing import Any

import torch
from lightning_fabric import Fabric
from lightning_fabric.plugins import MixedPrecision
from lightning_fabric.strategies import DDPStrategy

from dance_core.errors import DanceError
from dance_core.learning.devices import fast_dtype, pick_device
from dance_core.learning.hardware import Hardware


class _MixedWithExactInputs(MixedPrecision):
    """Fabric would round the inputs too, and bfloat16 cannot hold a time or a position finely enough."""

    def convert_input(self, data: Any) -> Any:
        return data


def launch(hardware: Hardware) -> Fabric:
    """With several devices, this starts the same command again for each of the others."""
    device = pick_device(hardware.device)
    present = {"cpu": hardware.devices, "cuda": torch.cuda.device_count() - (device.index or 0)}.get(device.type, 1)
    if hardware.devices > present:
        raise DanceError(f"--devices {hardware.devices}: this computer has {present} from {device} on.")
    logging.getLogger("lightning_fabric").setLevel(logging.WARNING)
    warnings.filterwarnings("ignore", "Grad strides do not match bucket view strides")
    is_mixed = hardware.precision != "32" and (hardware.precision != "auto" or fast_dtype(device) == torch.bfloat16)
    fabric = Fabric(
        accelerator=device.type,
        devices=hardware.devices if device.index is None else [device.index + n for n in range(hardware.devices)],
        num_nodes=hardware.nodes,
        strategy=DDPStrategy(find_unused_parameters=True) if hardware.devices * hardware.nodes > 1 else "auto",
        plugins=_MixedWithExactInputs("bf16-mixed", device.type) if is_mixed else None,
    )
    fabric.launch()
    return fabric
