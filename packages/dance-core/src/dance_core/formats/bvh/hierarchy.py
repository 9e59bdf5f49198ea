"""Parses the part of a BVH file that comes before its frames."""

import math
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dance_core.errors import DanceError
from dance_core.limits import DEEPEST_NESTING, MOST_JOINTS
from dance_core.motion.skeleton import FileLayout, Skeleton

_CHANNELS = {f"{axis}{kind}".lower(): f"{axis}{kind}" for axis in "XYZ" for kind in ("position", "rotation", "scale")}
_TOKEN, _NAME = re.compile(r"[{}:]|[^\s{}:]+"), re.compile(r"[^\n{]*")
LARGEST_NUMBER = 1e12


class Header(NamedTuple):
    skeleton: Skeleton
    frames: int
    frame_time: float
    frames_line: int  # where the count is stated
    last_line: int


class _Tokens:
    def __init__(self, path: Path, text: str) -> None:
        self._path, self._text, self._place = path, text, 0

    @property
    def line(self) -> int:
        return self._text.count("\n", 0, self._place) + 1

    def error(self, cause: str) -> DanceError:
        return DanceError(f"{self._path}, line {self.line}: {cause}")

    def take(self, wanted: str) -> str:
        if not (match := _TOKEN.search(self._text, self._place)):
            raise self.error(f"the file is cut off where {wanted} should be. Copy or export it again.")
        self._place = match.end()
        return match[0]

    def expect(self, *words: str) -> str:
        """The next token, in upper case, which must be one of these."""
        wanted = " or ".join(words)
        if (token := self.take(wanted)).upper() not in map(str.upper, words):
            raise self.error(f"expected {wanted}, but found {token[:30]!r}. Export it again as BVH, in UTF-8.")
        return token.upper()

    def number(self, meaning: str) -> float:
        if (token := self.take(meaning)) == ":":
            token = self.take(meaning)
        try:
            value = float(token.replace(",", "."))
        except ValueError:
            value = math.nan
        if not abs(value) < LARGEST_NUMBER:
            raise self.error(f"{meaning} must be a finite number, but is {token[:30]!r}.")
        return value

    def count(self, meaning: str, least: int, most: float = math.inf) -> int:
        value = self.number(meaning)
        if not (value.is_integer() and least <= value <= most):
            raise self.error(f"{meaning} cannot be {value:g}. Export it again.")
        return int(value)

    def opening(self) -> str:
        """A name, which may hold spaces, then its brace."""
        match = _NAME.match(self._text, self._place)
        assert match
        self._place = match.end()
        self.expect("{")
        return match[0].strip()

    def offset(self) -> np.ndarray:
        return np.array([self.number("an offset") for _ in range(3)], np.float32)

    def channels(self) -> tuple[str, ...]:
        names: list[str] = []
        for _ in range(self.count("the number of channels", 0, len(_CHANNELS))):
            name = _CHANNELS.get((token := self.take("a channel")).lower())
            if name is None or name in names:
                raise self.error(f"{token[:30]!r} is no channel, or is listed twice. Check the count after CHANNELS.")
            names.append(name)
        return tuple(names)


def parse_header(path: Path, text: str) -> Header:
    tokens = _Tokens(path, text)
    tokens.expect("HIERARCHY")
    tokens.expect("ROOT")
    skeleton = _joints(tokens)
    if tokens.expect("MOTION", "ROOT") == "ROOT":
        raise tokens.error("a second skeleton starts here. Export one dancer to each file.")
    tokens.expect("Frames")
    frames, frames_line = tokens.count("the number of frames", 1), tokens.line
    tokens.expect("Frame")
    tokens.expect("Time")
    if not 1e-4 <= (frame_time := tokens.number("the frame time")) <= 1:
        raise tokens.error(f"the frame time is {frame_time:g}. Give it in seconds, such as 0.033333 for 30 fps.")
    return Header(skeleton, frames, frame_time, frames_line, tokens.line)


def _joints(tokens: _Tokens) -> Skeleton:
    names, parents, open_joints = [tokens.opening()], [-1], [0]
    offsets: dict[int, np.ndarray] = {}
    channels: dict[int, tuple[str, ...]] = {}
    tips = {}
    while open_joints:
        joint = open_joints[-1]
        words = ["JOINT", "End", "}"] if joint in offsets else ["OFFSET"]
        if joint not in channels and joint == len(names) - 1:  # after a child, its columns would be out of order
            words.insert(0, "CHANNELS")
        match tokens.expect(*words):
            case "OFFSET":
                offsets[joint] = tokens.offset()
            case "CHANNELS":
                channels[joint] = tokens.channels()
            case "JOINT":
                if len(names) == MOST_JOINTS:
                    raise tokens.error(f"there are more than {MOST_JOINTS} joints. Export the body's bones only.")
                if len(open_joints) == DEEPEST_NESTING:
                    raise tokens.error(f"joints are nested more than {DEEPEST_NESTING} deep. Check the closing braces.")
                open_joints.append(len(names))
                names.append(tokens.opening())
                parents.append(joint)
            case "END":
                tokens.opening()
                tokens.expect("OFFSET")
                tips[joint] = tokens.offset()
                tokens.expect("}")
            case _:
                open_joints.pop()
    joints = range(len(names))
    layout = FileLayout(tuple(channels.get(joint, ()) for joint in joints))
    return Skeleton(tuple(names), tuple(parents), np.array([offsets[joint] for joint in joints]), tips, layout)
