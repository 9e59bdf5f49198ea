"""Draws capsules on a tiled floor, with a depth buffer, soft edges and shadows."""

from typing import NamedTuple

import numpy as np

from dance_core.motion.rotations import unit

_DISTANCE, _EYE_HEIGHT, _VIEW_HEIGHT, _HORIZON = 4.6, 1.35, 2.75, 0.4  # metres, and a share of the picture
_LIGHT = unit(np.array([-0.45, -0.6, 0.66], np.float32))  # on the picture's axes: right, down, towards the camera
_SHADOW_SLANT = np.array([0.3, -1, -0.35], np.float32)
_WALL, _TILE_CONTRAST, _TILE = np.array([232, 234, 238], np.float32), 9.0, 0.5


class _Footprint(NamedTuple):
    """A capsule's pixels."""

    box: tuple[slice, slice]
    along: np.ndarray  # from 0 at its start to 1 at its end
    x: np.ndarray  # from its axis, in radii
    y: np.ndarray
    inside: np.ndarray  # pixels from its edge


class Stage:
    def __init__(self, width: int, height: int) -> None:
        self._size, self._focal = np.array([width, height]), height * _DISTANCE / _VIEW_HEIGHT
        self._centre = np.array([width / 2, height * _HORIZON], np.float32)
        self._top = int(self._centre[1]) + 1
        below = np.arange(self._top, height, dtype=np.float32)[:, None] + 0.5 - self._centre[1]
        self._depth = self._focal * _EYE_HEIGHT / below
        self._across = (np.arange(width, dtype=np.float32) - self._centre[0]) * self._depth / self._focal
        self._nearness = np.exp(-((self._depth / 9) ** 2))

    def draw(self, ends: np.ndarray, radii: np.ndarray, colours: np.ndarray, focus: np.ndarray) -> np.ndarray:
        """(height, width, 3) in uint8, from a camera in front of `focus`, a point on the floor."""
        light = self._floor(focus)
        self._cast_shadows(light, *self._project(ends + ends[..., 1:2] * _SHADOW_SLANT, radii, focus)[:2])
        image = np.empty((*light.shape, 3), np.uint8)
        for channel, wall in enumerate(_WALL):
            image[..., channel] = light * wall
        nearest = np.full(light.shape, np.inf, np.float32)
        pixels, widths, depths = self._project(ends, radii, focus)
        for part in np.argsort(-depths.mean(1)):
            spot = self._footprint(pixels[part], widths[part])
            bulge = np.sqrt(np.maximum(1 - spot.x**2 - spot.y**2, 0))
            depth = _between(depths[part], spot.along) - bulge * _between(radii[part], spot.along)
            cover = np.clip(spot.inside + 0.5, 0, 1) * (depth < nearest[spot.box])
            np.copyto(nearest[spot.box], depth, where=cover > 0.5)
            shade = 0.5 + 0.55 * np.maximum(spot.x * _LIGHT[0] + spot.y * _LIGHT[1] + bulge * _LIGHT[2], 0)
            behind = image[spot.box]
            image[spot.box] = behind * (1 - cover)[..., None] + (shade * cover)[..., None] * colours[part]
        return image

    def _floor(self, focus: np.ndarray) -> np.ndarray:
        """How bright each pixel of the empty stage is."""
        columns = np.sin((self._across + focus[0]) * np.float32(np.pi / _TILE))
        rows = np.sin((focus[2] + _DISTANCE - self._depth) * np.float32(np.pi / _TILE))
        tiles = np.clip(columns * 12, -1, 1) * (np.clip(rows * 5, -1, 1) * _TILE_CONTRAST / 255 * self._nearness)
        light = np.ones(self._size[::-1], np.float32)
        light[self._top :] += tiles - 0.16 * self._nearness
        return light

    def _cast_shadows(self, light: np.ndarray, pixels: np.ndarray, widths: np.ndarray) -> None:
        shadow = np.zeros_like(light)
        for part in np.flatnonzero(widths.max(1) > self._size[1] / 120):
            spot = self._footprint(pixels[part], widths[part], squash=_DISTANCE / _EYE_HEIGHT)
            np.maximum(shadow[spot.box], np.minimum(spot.inside / 5, 1), out=shadow[spot.box])
        light -= 0.17 * shadow

    def _project(self, ends: np.ndarray, radii: np.ndarray, focus: np.ndarray) -> tuple[np.ndarray, ...]:
        """Each end's pixel, its radius in pixels, and its depth."""
        x, y, z = np.moveaxis(ends - focus - np.array([0, _EYE_HEIGHT, _DISTANCE], np.float32), -1, 0)
        depths = np.maximum(-z, 0.5)
        scale = self._focal / depths
        return np.stack([x * scale, -y * scale], -1) + self._centre, radii * scale, depths

    def _footprint(self, ends: np.ndarray, widths: np.ndarray, squash: float = 1.0) -> _Footprint:
        reach = widths[:, None] / (1, squash) + 1
        left, top = np.clip((ends - reach).min(0), 0, self._size).astype(int)
        right, bottom = np.clip((ends + reach).max(0), 0, self._size).astype(int)
        x = np.arange(left, right, dtype=np.float32) + 0.5 - ends[0, 0]
        y = (np.arange(top, bottom, dtype=np.float32)[:, None] + 0.5 - ends[0, 1]) * squash
        dx, dy = ((ends[1] - ends[0]) * (1, squash)).tolist()
        length = dx * dx + dy * dy + 1e-6
        along = np.clip(x * (dx / length) + y * (dy / length), 0, 1)
        x, y, radius = x - along * dx, y - along * dy, _between(widths, along)
        box = slice(top, bottom), slice(left, right)
        return _Footprint(box, along, x / radius, y / radius, radius - np.sqrt(x * x + y * y))


def _between(pair: np.ndarray, share: np.ndarray) -> np.ndarray:
    return float(pair[0]) + float(pair[1] - pair[0]) * share
