"""Weights on disk: safetensors, with the format's version, the model's kind and its config in the metadata."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, Self

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from dance_core.atomic import atomic
from dance_core.errors import DanceError, require_file

VERSION = 1
SHIPPED = Path(__file__).parents[1] / "weights"
_SCALE = ":scale"
_SMALLEST_QUANTISED = 100_000


def save_tensors(path: Path, kind: str, config: Mapping[str, Any], tensors: Mapping[str, Tensor]) -> None:
    metadata = {"format_version": str(VERSION), "kind": kind, "config": json.dumps(config)}
    with atomic(path) as partial:
        partial.write_bytes(save({name: t.detach().cpu().contiguous() for name, t in tensors.items()}, metadata))


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    require_file(path)
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
            if not {"format_version", "kind", "config"} <= metadata.keys():
                raise DanceError(
                    f"{path}: these weights were not written by this project. Give one of its checkpoints."
                )
            if metadata["format_version"] != str(VERSION):
                raise DanceError(f"{path}: weights format {metadata['format_version']} needs a newer release. Upgrade.")
            yield file
    except (SafetensorError, json.JSONDecodeError) as error:
        raise DanceError(f"{path}: not a safetensors file, or one that is cut off. Copy it again.") from error


def kind_of(path: Path) -> str:
    with _opened(path) as file:
        return str(file.metadata()["kind"])


def load_tensors(path: Path, kind: str) -> tuple[dict[str, Any], dict[str, Tensor]]:
    """The config and the tensors of a file of this kind."""
    with _opened(path) as file:
        if (found := file.metadata()["kind"]) != kind:
            raise DanceError(f"{path}: this holds a {found} model, where a {kind} model is needed.")
        return json.loads(file.metadata()["config"]), {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118


class Model(nn.Module):
    """A module that can be saved and loaded. A subclass passes its own arguments to `__init__`."""

    kind: ClassVar[str]

    def __init__(self, **config: Any) -> None:
        super().__init__()
        self.config = config

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def rivals(self) -> list[nn.Module]:
        """The parts that learn from separate losses, and whose gradients are therefore clipped apart."""
        return [self]

    def save(self, path: Path) -> None:
        """Large matrices are stored as int8 rows with one scale each, which quarters the file."""
        tensors = self.state_dict()
        for name, tensor in list(tensors.items()):
            if tensor.ndim == 2 and tensor.numel() > _SMALLEST_QUANTISED:
                scale = tensor.abs().amax(1, keepdim=True).clamp_min(1e-12) / 127
                tensors[name], tensors[name + _SCALE] = (tensor / scale).round().to(torch.int8), scale
        save_tensors(path, self.kind, self.config, tensors)

    @classmethod
    def load(cls, path: Path, device: torch.device | str = "cpu") -> Self:
        config, tensors = load_tensors(path, cls.kind)
        try:
            scaled = [name.removesuffix(_SCALE) for name in tensors if name.endswith(_SCALE)]
            large = {name: tensors.pop(name) * tensors.pop(name + _SCALE) for name in scaled}
            small = {name: tensor.clone() for name, tensor in tensors.items()}  # a view would keep the file in memory
            with torch.device("meta"):  # no time is spent on initial values
                model = cls(**config)
            model.load_state_dict(small | large, assign=True)
        except (KeyError, TypeError, RuntimeError) as error:
            raise DanceError(f"{path}: the weights do not fit their own config. Copy or train them again.") from error
        return model.to(device).eval().requires_grad_(False)
