"""Finds windows that another video also holds, though it was re-encoded, resized or trimmed."""

from collections.abc import Iterator, Mapping

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image
from safetensors import safe_open
from torch import Tensor

from cafedance.dataset.layout import Layout, Record, Window

_CELLS = 12
_PROBE = 60  # frames
# Two takes of one dance before one wall stay well under this.
_SAME = 0.9
_CANDIDATES = 3


def sketch_of(image: np.ndarray) -> np.ndarray:
    """(144,): a picture's brightness on a coarse grid. Footage is known by how that changes."""
    step = max(min(image.shape[:2]) // (8 * _CELLS), 1)
    grey = Image.fromarray(image[step // 2 :: step, step // 2 :: step, 1].astype(np.float32))
    return np.asarray(grey.resize((_CELLS, _CELLS), Image.Resampling.BILINEAR), np.float16).ravel()


def repeated_windows(
    layout: Layout, records: Mapping[str, Record], looks: Mapping[str, np.ndarray]
) -> Iterator[tuple[str, int, str]]:
    """(digest, window, the digest that has it too). Of two videos, the longer is taken for the original.

    `looks` is each video's mean features, of length 1. Only the few that are most alike are compared frame by frame.
    """
    order = sorted((d for d in looks if records[d].kind == "video"), key=lambda d: (-round(records[d].seconds), d))
    vectors = np.array([looks[digest] for digest in order])
    for rank, digest in enumerate(order[1:], 1):
        windows = dict(enumerate(records[digest].windows))
        probes = {number: _probe(layout, window) for number, window in windows.items() if not window.fault}
        for other in (order[index] for index in np.argsort(-vectors[:rank] @ vectors[rank])[:_CANDIDATES]):
            for shard, run in dict.fromkeys((window.shard, window.run) for window in records[other].windows):
                if probes:
                    best = _best_cosines(torch.stack(list(probes.values())), _trace(layout, shard, run))
                    for number in np.array(list(probes))[best.numpy() > _SAME].tolist():
                        del probes[number]
                        yield digest, number, other


def _trace(layout: Layout, shard: str, run: str) -> Tensor:
    """(cells, frames), without what changes them all alike."""
    with safe_open(layout.folder / shard, "pt") as file:
        sketches = file.get_tensor(f"{run}/sketch").float()
    sketches = sketches - sketches.mean(0)
    return (sketches - sketches.mean(1, keepdim=True)).T


def _probe(layout: Layout, window: Window) -> Tensor:
    start = window.offset + (window.frames - _PROBE) // 2
    probe = _trace(layout, window.shard, window.run)[:, start : start + _PROBE]
    return F.normalize(probe - probe.mean(1, keepdim=True), dim=(0, 1))  # type: ignore[arg-type]


def _best_cosines(probes: Tensor, trace: Tensor) -> Tensor:
    spread = (trace.unfold(1, _PROBE, 1).var(2, correction=0).sum(0) * _PROBE).sqrt()
    return (F.conv1d(trace[None], probes)[0] / spread.clamp_min(1e-6)).amax(1)
