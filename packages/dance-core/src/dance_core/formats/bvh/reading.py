"""Reads a BVH file as it is, in its own units and axes."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from dance_core.errors import DanceError, require_file
from dance_core.formats.bvh.hierarchy import LARGEST_NUMBER, Header, parse_header
from dance_core.motion import rotations as rot
from dance_core.motion.motion import Motion


def read_bvh(path: Path) -> Motion:
    require_file(path)
    # Escaped, a joint's name in any 8-bit encoding is written back byte for byte.
    text = path.read_text("utf-8-sig", "surrogateescape")
    header = parse_header(path, text)
    lines = text.split("\n")
    del text
    skeleton, layout = header.skeleton, header.skeleton.layout
    assert layout
    columns = iter(_values(path, header, lines, sum(map(len, layout.channels))).T)
    del lines
    rotations = np.empty((header.frames, len(skeleton), 3, 3), np.float32)
    moves: dict[int, dict[int, np.ndarray]] = {}
    for joint, channels in enumerate(layout.channels):
        turn = np.eye(3, dtype=np.float32)
        for channel, column in zip(channels, columns, strict=False):
            axis = "XYZ".index(channel[0])
            if channel.endswith("rotation"):
                turn = turn @ rot.about(axis, np.radians(column))
            elif channel.endswith("position"):
                moves.setdefault(joint, {})[axis] = column
        rotations[:, joint] = turn

    adds = _adds_positions(skeleton.offsets, moves)
    offsets = np.tile(skeleton.offsets[: len(skeleton) if moves.keys() - {0} else 1], (header.frames, 1, 1))
    for joint, axes in moves.items():
        for axis, column in axes.items():
            offsets[:, joint, axis] = column + adds * skeleton.offsets[joint, axis]
    skeleton = replace(skeleton, layout=replace(layout, adds_positions=adds))
    return Motion(skeleton, rotations, offsets[:, 0], 1 / header.frame_time, offsets if moves.keys() - {0} else None)


def _adds_positions(offsets: np.ndarray, moves: dict[int, dict[int, np.ndarray]]) -> bool:
    """Some programs write how far each joint has left its offset. Read as positions, the body would be a point."""
    shrunk = [
        np.linalg.norm([column[0] for column in axes.values()]) < 0.1 * np.linalg.norm(offsets[joint])
        for joint, axes in moves.items()
        if joint and offsets[joint].any()
    ]
    return len(shrunk) > 4 and sum(shrunk) > len(shrunk) / 2


def _values(path: Path, header: Header, lines: list[str], width: int) -> np.ndarray:
    """(frames, channels). Decimal commas, which some programs write under a European locale, are read as points."""
    numbers = [number for number in range(header.last_line + 1, len(lines) + 1) if lines[number - 1].strip()]
    values = _table([lines[number - 1] for number in numbers], width) if numbers else np.empty((0, width))
    if values is None:
        bad = next(number for number in numbers if _table([lines[number - 1]], width) is None)
        raise DanceError(f"{path}, line {bad}: {_fault(lines[bad - 1], width, is_last=bad == numbers[-1])}")
    if len(values) != header.frames:
        cure = "It is cut off, or the count is wrong." if len(values) < header.frames else "Correct the count."
        raise DanceError(
            f"{path}, line {header.frames_line}: it states {header.frames} frames but holds {len(values)}. {cure}"
        )
    return values


def _table(lines: list[str], width: int) -> np.ndarray | None:
    try:
        values = np.loadtxt((line.replace(",", ".") for line in lines), comments=None, ndmin=2)
    except ValueError:
        return None
    return values.astype(np.float32) if values.shape[1] == width and (np.abs(values) < LARGEST_NUMBER).all() else None


def _fault(line: str, width: int, is_last: bool) -> str:
    fields = line.split()
    if is_last and len(fields) < width:
        return f"the file is cut off after {len(fields)} of this frame's {width} values. Copy or export it again."
    for place, field in enumerate(fields, 1):
        if _table([field], 1) is None:
            return f"value {place} is {field[:30]!r}, not a finite number. Fill the gap and export it again."
    return f"this frame has {len(fields)} values, but the hierarchy has {width} channels. Export it again."
