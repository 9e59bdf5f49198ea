"""One pass over a video's frames, or two at once over its halves, which keeps two cores busier than one pass can."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import takewhile
from threading import Event

import torch

from dance_core.pose.following import Follower
from dance_core.pose.poses import RATE
from dance_core.pose.shots import CutFinder
from dance_core.pose.tracklet import Tracklet
from dance_core.video.clip import Clip
from dance_core.video.frames import Frame, read_frames

_BATCH_SECONDS = 0.125
_RUN_UP_SECONDS = 0.7  # in which the second pass finds the dancers before it takes over


@dataclass
class Pass:
    times: list[float] = field(default_factory=list)
    cuts: list[float] = field(default_factory=list)
    tracklets: list[Tracklet] = field(default_factory=list)  # in order of their first frames
    last: Frame | None = None

    def then(self, later: "Pass") -> "Pass":
        """This pass, and what a later one saw after it."""
        if not (self.times and later.times):
            return self if self.times else later
        seen = sum(time <= self.times[-1] for time in later.times)
        cuts, tracklets = [cut for cut in later.cuts if cut > self.times[-1]], list(self.tracklets)
        for tracklet in later.tracklets:
            if tracklet.frames[-1] >= seen:
                skip = max(seen - tracklet.frames[0], 0)
                frames = [frame - seen + len(self.times) for frame in tracklet.frames[skip:]]
                shot = tracklet.shot + len(self.cuts) + len(cuts) - len(later.cuts)
                tracklets.append(Tracklet(shot, frames, bytearray(tracklet.rows[skip:].tobytes())))
        return Pass(self.times + later.times[seen:], self.cuts + cuts, tracklets, self.last)


@torch.inference_mode()
def one_pass(follower: Follower, video: Iterator[Frame], reached: Callable[[float], None]) -> Pass:
    seen = Pass(tracklets=follower.tracklets)
    for frames, is_cut in _batches(video):
        if is_cut:
            follower.cut()
            seen.cuts.append(frames[0].time)
        follower.follow(frames)
        seen.times += [frame.time for frame in frames]
        seen.last = frames[-1]
        reached(frames[-1].time)
    return seen


def two_passes(first: Follower, second: Follower, clip: Clip, reached: Callable[[float], None]) -> Pass:
    """Each half gets half of torch's threads."""
    middle, threads, stopped = (clip.duration + _RUN_UP_SECONDS) / 2, torch.get_num_threads(), Event()

    def late_half() -> Pass:
        torch.set_num_threads(max(threads // 2, 1))
        frames = read_frames(clip, max_rate=RATE, start=middle - _RUN_UP_SECONDS)
        return one_pass(second, takewhile(lambda _: not stopped.is_set(), frames), lambda _: None)

    with ThreadPoolExecutor(1) as thread:
        try:
            torch.set_num_threads(max(threads // 2, 1))
            late, frames = thread.submit(late_half), read_frames(clip, max_rate=RATE)
            early = one_pass(first, takewhile(lambda f: f.time < middle, frames), lambda time: reached(2 * time))
            return early.then(late.result())
        finally:
            stopped.set()
            thread.shutdown()
            torch.set_num_threads(threads)


def _batches(frames: Iterator[Frame]) -> Iterator[tuple[list[Frame], bool]]:
    """Short runs of frames within one shot, and whether each begins with a cut."""
    finder, after_cut = CutFinder(), False
    batch: list[Frame] = []
    for frame in frames:
        is_cut = finder.is_cut(frame.image)
        if batch and (is_cut or frame.time - batch[0].time > _BATCH_SECONDS):
            yield batch, after_cut
            batch, after_cut = [], is_cut
        batch.append(frame)
    if batch:
        yield batch, after_cut
