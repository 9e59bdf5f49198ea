"""MediaPipe's two pose networks, read from its wheel: one finds people, and one places their landmarks."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from dance_core.learning.devices import fast_dtype
from dance_core.pose.landmarks import BODY, COUNT
from dance_core.pose.regions import crop, region_around, to_frame, turning
from dance_core.pose.tflite_network import TfliteNetwork

_DETECTOR_SIDE, _LANDMARKER_SIDE = 224, 256
_HEAT_REACH = 3
# Larger batches fall out of a CPU's cache.
_CPU_BATCH, _GPU_BATCH = 6, 64


@dataclass(frozen=True, eq=False)
class Sighting:
    """One person in one frame."""

    presence: float
    clarity: float  # how far the heat maps bear the landmarks out, from 0 to 1
    points: np.ndarray  # (33, 3) in pixels; z is away from the camera, and 0 at the hips
    visibility: np.ndarray  # (33,)
    world: np.ndarray  # (33, 3) in metres from between the hips, on the same axes
    region: np.ndarray  # where to look next

    @property
    def is_usable(self) -> bool:
        return self.presence > 0.5 and self.clarity > 0.3

    @property
    def is_clear(self) -> bool:
        """The network reports a presence in almost any patch of a person, but its heat maps are not fooled."""
        return self.presence > 0.5 and self.clarity > 0.45


def _network(name: str, outputs: Sequence[str], device: torch.device) -> TfliteNetwork:
    # Importing mediapipe would take a second, and would need OpenGL.
    path = Path(str(distribution("mediapipe").locate_file(f"mediapipe/modules/{name}.tflite")))
    return TfliteNetwork(path, outputs, device, fast_dtype(device))


def _run(network: TfliteNetwork, crops: list[Tensor], low: float) -> list[Tensor]:
    """Run in batches, on pixels scaled to lie between `low` and 1."""
    limit = _CPU_BATCH if network.device.type == "cpu" else _GPU_BATCH
    batches = torch.cat(crops).mul_((1 - low) / 255).add_(low).tensor_split(-(-len(crops) // limit))
    return [torch.cat(parts).cpu() for parts in zip(*map(network, batches), strict=True)]


class Detector:
    def __init__(self, device: torch.device) -> None:
        self._network = _network("pose_detection/pose_detection", ["Identity", "Identity_1"], device)
        self._anchors = np.concatenate(
            [
                ((np.indices((cells, cells))[::-1].reshape(2, -1).T + 0.5) / cells).repeat(count, 0)
                for cells, count in ((28, 2), (14, 2), (7, 6))
            ]
        )

    def __call__(self, image: np.ndarray, tiles: np.ndarray, threshold: float) -> np.ndarray:
        """The regions of the people in these tiles of the image, likeliest first."""
        boxes, logits = _run(self._network, [crop(image, tile, _DETECTOR_SIDE, "zeros") for tile in tiles], low=-1)
        offsets = boxes.numpy().reshape(len(tiles), -1, 6, 2) / _DETECTOR_SIDE
        found: list[tuple[float, np.ndarray]] = []
        for tile, offset, scores in zip(tiles, offsets, logits[..., 0].sigmoid().numpy(), strict=True):
            left = np.flatnonzero(scores > threshold)
            while len(left):
                # Each anchor gives a face's centre and size, then the hips and the rim of the body's circle.
                points, best = offset[left] + self._anchors[left, None], scores[left].argmax()
                same = np.abs(points[:, 0] - points[best, 0]).max(1) <= abs(offset[left[best], 1, 0]) / 2
                mean = np.average(points[same, 2:4], 0, scores[left[same]])
                found.append((scores[left[best]], region_around(*to_frame(mean[None], tile[None])[0])))
                left = left[~same]
        return np.array([region for _, region in sorted(found, key=lambda item: -item[0])]).reshape(-1, 4)


class Landmarker:
    def __init__(self, device: torch.device) -> None:
        outputs = ["Identity", "Identity_1", "Identity_3", "Identity_4"]
        self._network = _network("pose_landmark/pose_landmark_full", outputs, device)

    def __call__(self, looks: Sequence[tuple[np.ndarray, np.ndarray]]) -> list[Sighting]:
        """What is in each (image, region)."""
        if not looks:
            return []
        crops = [crop(image, region, _LANDMARKER_SIDE, "border") for image, region in looks]
        raw, presence, heat, metres = _run(self._network, crops, low=0)
        regions, raw = np.array([region for _, region in looks]), raw.unflatten(1, (-1, 5))
        refined, peaks = _refine(raw[..., :2] / _LANDMARKER_SIDE, heat)
        flat = to_frame(refined.numpy(), regions)
        depth = raw[..., 2:3].numpy() / _LANDMARKER_SIDE * regions[:, None, 2:3]
        points = np.concatenate([flat, depth], -1, dtype=np.float32)[:, :COUNT]
        world = metres.unflatten(1, (-1, 3))[:, :COUNT].numpy()
        world[..., :2] = world[..., :2] @ turning(regions)
        visibility = raw[:, :COUNT, 3].sigmoid().numpy()
        following = region_around(flat[:, COUNT], flat[:, COUNT + 1])
        clarity = np.average(peaks[:, BODY], 1, visibility[:, BODY] + 1e-6).tolist()
        return list(map(Sighting, presence[:, 0].tolist(), clarity, points, visibility, world, following))


def _refine(points: Tensor, heat: Tensor) -> tuple[Tensor, Tensor]:
    """Move each of (batch, landmarks, 2) to the centre of its heat map's nearby mass, where that map is sure.

    Also gives the height of each one's peak.
    """
    side, steps = heat.shape[-1], torch.arange(-_HEAT_REACH, _HEAT_REACH + 1)
    cells = (points * side).long()[:, :, None] + torch.cartesian_prod(steps, steps)
    inside = ((cells >= 0) & (cells < side)).all(-1)
    x, y = cells.clamp(0, side - 1).unbind(-1)
    mass = heat.flatten(2).gather(2, y * side + x).sigmoid() * inside
    centre = (mass[..., None] * cells).sum(2) / mass.sum(2, keepdim=True) / side
    sure = (mass.amax(2) >= 0.5) & inside[..., len(steps) ** 2 // 2]
    return torch.where(sure[..., None], centre, points), mass.amax(2)
