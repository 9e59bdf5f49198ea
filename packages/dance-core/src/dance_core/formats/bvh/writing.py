"""Writes a BVH file: in the skeleton's own layout if it came from one, or else in centimetres with y up."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from dance_core.atomic import atomic
from dance_core.motion import rotations as rot
from dance_core.motion.motion import Motion
from dance_core.motion.skeleton import FileLayout, Skeleton

_POSITIONS, _ROTATIONS = ("Xposition", "Yposition", "Zposition"), ("Zrotation", "Xrotation", "Yrotation")


def write_bvh(motion: Motion, path: Path) -> None:
    skeleton = motion.skeleton
    others = _ROTATIONS if motion.offsets is None else _POSITIONS + _ROTATIONS
    layout = skeleton.layout or FileLayout((_POSITIONS + _ROTATIONS, *[others] * (len(skeleton) - 1)), unit=0.01)
    motion = motion.moved(layout.upright.T)
    order, lines = [], ["HIERARCHY"]
    for joint, line in _hierarchy(skeleton, layout):
        order += [] if joint is None else [joint]
        lines.append(line)
    lines += ["MOTION", f"Frames: {len(motion)}", f"Frame Time: {1 / motion.fps:.9g}"]
    columns = np.array([column for joint in order for column in _columns(motion, layout, joint)], np.float32)
    with atomic(path) as partial, partial.open("w", encoding="utf-8", errors="surrogateescape", newline="\n") as file:
        print(*lines, sep="\n", file=file)
        np.savetxt(file, columns.T, "%.5f")


def _hierarchy(skeleton: Skeleton, layout: FileLayout) -> Iterator[tuple[int | None, str]]:
    """Each line, with the joint that it opens. Children follow their parent, whatever the skeleton's order."""

    def offset(vector: np.ndarray) -> str:
        return "OFFSET " + " ".join(f"{value:.6f}" for value in vector / layout.unit)

    pending = [(0, 0, False)]
    while pending:
        joint, depth, is_closing = pending.pop()
        indent, channels = "\t" * depth, layout.channels[joint]
        if is_closing:
            if joint in skeleton.tips:
                for line in ("End Site", "{", "\t" + offset(skeleton.tips[joint]), "}"):
                    yield None, f"{indent}\t{line}"
            yield None, indent + "}"
            continue
        yield joint, f"{indent}{'JOINT' if joint else 'ROOT'} {skeleton.names[joint]}"
        for line in ("{", "\t" + offset(skeleton.offsets[joint]), f"\tCHANNELS {len(channels)} {' '.join(channels)}"):
            yield None, indent + line
        pending += [(joint, depth, True), *((child, depth + 1, False) for child in skeleton.children[joint][::-1])]


def _columns(motion: Motion, layout: FileLayout, joint: int) -> list[np.ndarray]:
    channels, rest = layout.channels[joint], motion.skeleton.offsets[joint]
    place = motion.root if joint == 0 else rest if motion.offsets is None else motion.offsets[:, joint]
    place = np.broadcast_to(place - layout.adds_positions * rest, (len(motion), 3)) / layout.unit
    order = "".join(dict.fromkeys([*(name[0] for name in channels if name.endswith("rotation")), *"XYZ"]))
    values = {f"{axis}scale": np.ones(len(motion)) for axis in "XYZ"}
    values |= dict(zip(_POSITIONS, place.T, strict=True))
    values |= dict(zip((f"{axis}rotation" for axis in order), _euler(motion.rotations[:, joint], order).T, strict=True))
    return [values[name].astype(np.float32) for name in channels]


def _euler(matrices: np.ndarray, order: str) -> np.ndarray:
    """Degrees that change as little as they can from frame to frame, so that an editor's curves are smooth."""
    angles = Rotation.from_quat(rot.to_quaternion(matrices)).as_euler(order, suppress_warnings=True)
    other = angles * (1, -1, 1) + np.pi  # the same rotation

    def distance(now: np.ndarray) -> np.ndarray:
        return np.abs((now[1:] - angles[:-1] + np.pi) % (2 * np.pi) - np.pi).sum(1)

    flipped = np.cumsum([False, *(distance(other) < distance(angles))]) % 2
    return np.degrees(np.unwrap(np.where(flipped[:, None], other, angles), axis=0))
