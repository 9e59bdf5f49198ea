"""A run is one dancer's unbroken time in one shot. It is stored whole, and its windows are slices of it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.ndimage import binary_closing, find_objects, gaussian_filter1d, label

from cafedance.dataset.layout import WINDOW, Window
from dance_core.metrics.joints import speeds
from dance_core.metrics.style_judge import style_features
from dance_core.motion import rotations as rot
from dance_core.motion.motion import Motion
from dance_core.pose.landmarks import KNEES
from dance_core.pose.poses import RATE, Track
from dance_core.rhythm.beats import Beats

Arrays = dict[str, np.ndarray]
SHORTEST = 2 * RATE
STILL = "the person barely moves"
_HOP, _LONGEST_GAP = 120, 8
_STILLEST = 0.1  # metres a second, once a tracker's jitter is smoothed away


def spans_in_view(track: Track) -> Iterator[slice]:
    """Short gaps are bridged, and cuts are not."""
    found = np.isfinite(track.points).all((1, 2))
    for start, end in zip([0, *track.breaks], [*track.breaks, len(found)], strict=True):
        bridged = binary_closing(np.pad(found[start:end], _LONGEST_GAP), np.ones(_LONGEST_GAP + 1))
        for (span,) in find_objects(label(bridged[_LONGEST_GAP:-_LONGEST_GAP])[0]) if end > start else []:
            yield slice(int(start + span.start), int(start + span.stop))


def part_of(track: Track, span: slice) -> Track:
    arrays = {name: getattr(track, name)[span] for name in ("points", "visibility", "world")}
    return replace(track, breaks=np.empty(0, int), **arrays)


def window_spans(frames: int) -> list[slice]:
    """Windows that overlap a little and cover the run. One that is not much over 5 s gives its middle."""
    room = max(frames - WINDOW, 0)
    starts = np.linspace(0, room, 1 + (room + 2 * _HOP // 3) // _HOP) if room >= _HOP / 3 else [room // 2]
    return [slice(int(start), min(int(start) + WINDOW, frames)) for start in starts]


def landmarks_of(track: Track) -> np.ndarray:
    """(frames, 33, 4) as MediaPipe gives them: x and y as shares of the picture, z, and visibility. A gap is 0."""
    width, height = track.size
    return np.nan_to_num(np.dstack([track.points / (width, height, width), track.visibility]), nan=0).astype(np.float32)


def movement_of(body: Motion) -> np.ndarray:
    """(windows, 288): each joint's mean, spread, speed and acceleration."""
    return np.array([style_features(body[span]).mean(0) for span in window_spans(len(body))], np.float32)


def motion_arrays(body: Motion, beats: Beats, start: float) -> Arrays:
    """`start` is the run's time on the beats' clock."""
    times = beats.times - start
    first, last = np.searchsorted(times, [0, body.duration])
    return {
        "rotations": rot.to_quaternion(body.rotations),
        "root": body.root,
        "beats": times[max(first - 2, 0) : last + 2].astype(np.float32),
        "movement": movement_of(body),
    }


def windows_of(body: Motion, track: Track | None, beats: Beats, start: float, shard: str, run: str) -> Iterator[Window]:
    speed = speeds(gaussian_filter1d(body.positions, RATE / 10, axis=0, mode="nearest"), RATE)
    for span in window_spans(len(body)):
        fault = STILL if speed[span].mean() < _STILLEST else ""
        if not fault and track and (track.points[span][:, KNEES, 1].min(1) > track.size[1]).mean() > 0.5:
            fault = "the legs are out of the picture"
        place = {"offset": span.start, "frames": span.stop - span.start, "start": start + span.start / RATE}
        yield Window(shard=shard, run=run, bpm=beats.bpm, beat_from="motion", fault=fault, **place)
