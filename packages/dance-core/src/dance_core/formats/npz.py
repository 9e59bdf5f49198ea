"""Motion and poses in our own .npz, which keeps everything about them."""

from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from dance_core.errors import DanceError
from dance_core.formats.archive import read_archive, write_archive
from dance_core.formats.arrays import numbers
from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY
from dance_core.motion.motion import Motion
from dance_core.motion.skeleton import FileLayout, Skeleton
from dance_core.pose.landmarks import COUNT
from dance_core.pose.poses import Poses


def write_npz(content: Motion | Poses, path: Path) -> None:
    if isinstance(content, Poses):
        arrays = {field.name: getattr(content, field.name) for field in fields(content)}
        write_archive(path, "poses", {name: arrays.pop(name) for name in ("size", "duration")}, arrays)
        return
    skeleton, layout = content.skeleton, content.skeleton.layout
    header = {
        "names": skeleton.names,
        "parents": skeleton.parents,
        "tips": [[joint, tip.tolist()] for joint, tip in skeleton.tips.items()],
        "roles": dict(skeleton.roles),
        "layout": layout and vars(layout) | {"upright": layout.upright.tolist()},
    }
    arrays = {"fps": content.fps, "rest_offsets": skeleton.offsets, "root": content.root}
    arrays |= {"rotations": np.stack([rot.to_quaternion(joint) for joint in content.rotations.swapaxes(0, 1)], 1)}
    write_archive(path, "motion", header, arrays | ({} if content.offsets is None else {"offsets": content.offsets}))


def read_npz(path: Path) -> Motion | Poses:
    kind, header, arrays = read_archive(path)
    try:
        return _poses(path, header, arrays) if kind == "poses" else _motion(path, header, arrays)
    except (KeyError, TypeError, ValueError) as error:
        raise DanceError(f"{path}: its header and arrays do not agree ({error}). Write it again.") from error


def _motion(path: Path, header: dict[str, Any], arrays: dict[str, np.ndarray]) -> Motion:
    names, parents, layout = tuple(map(str, header["names"])), tuple(map(int, header["parents"])), header["layout"]
    tips = {int(joint): np.array(tip, np.float32).reshape(3) for joint, tip in header["tips"]}
    roles, count, fps = dict(header["roles"]), len(names), float(arrays["fps"])
    if len(parents) != count or not all(0 <= parent < joint for joint, parent in enumerate(parents[1:], 1)):
        raise ValueError("a parent does not come before its child")
    if not (
        0 < fps <= 10_000 and set(tips) <= set(range(count)) and set(roles.values()) <= set(range(count + len(tips)))
    ):
        raise ValueError("the rate, a tip or a role is out of range")
    if layout:
        channels, upright = tuple(map(tuple, layout["channels"])), np.array(layout["upright"], np.float32)
        layout = FileLayout(channels, bool(layout["adds_positions"]), float(layout["unit"]), upright.reshape(3, 3))
    skeleton = Skeleton(names, parents, numbers(path, arrays, "rest_offsets", count, 3), tips, layout, roles)
    rotations = rot.from_quaternion(numbers(path, arrays, "rotations", -1, count, 4))
    offsets = numbers(path, arrays, "offsets", len(rotations), count, 3) if "offsets" in arrays else None
    skeleton = BODY if not layout and offsets is None and skeleton.has_bones_of(BODY) else skeleton
    return Motion(skeleton, rotations, numbers(path, arrays, "root", -1, 3), fps, offsets)


def _poses(path: Path, header: dict[str, Any], arrays: dict[str, np.ndarray]) -> Poses:
    rows, (width, height) = len(numbers(path, arrays, "times", -1)), header["size"]
    return Poses(
        times=arrays["times"],
        dancers=numbers(path, arrays, "dancers", rows).astype(int),
        points=numbers(path, arrays, "points", rows, COUNT, 3),
        visibility=numbers(path, arrays, "visibility", rows, COUNT),
        world=numbers(path, arrays, "world", rows, COUNT, 3),
        cuts=arrays["cuts"],
        size=(int(width), int(height)),
        duration=float(header["duration"]),
    )
