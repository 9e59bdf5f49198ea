"""From the poses in a stretch of video to its runs and windows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cafedance.dataset import runs
from cafedance.dataset.appearance import Appearance
from cafedance.dataset.formation import formation_of
from cafedance.dataset.layout import Window
from cafedance.dataset.viewing import Viewing
from cafedance.rhythm import dancers_beats
from dance_core.audio.beats import BeatTracker
from dance_core.audio.features import music_features
from dance_core.audio.sound import Sound
from dance_core.errors import DanceError
from dance_core.pose.lift.lifter import Lifter
from dance_core.pose.poses import RATE, Poses
from dance_core.rhythm.beats import Beats


@dataclass(frozen=True)
class Stretch:
    arrays: dict[str, runs.Arrays]  # for each run
    windows: list[Window]
    glimpses: int


class StretchReader:
    def __init__(self, appearance: Appearance | None, device: str) -> None:
        self._appearance, self._lifter, self._beat_tracker = appearance, Lifter(device=device), BeatTracker()

    def __call__(self, poses: Poses, viewing: Viewing, sound: Sound | None, shard: str, first_shot: int) -> Stretch:
        heard, arrays, windows, glimpses = self._beats_of(sound), dict[str, runs.Arrays](), list[Window](), 0
        music = music_features(sound.lasting(poses.duration), heard) if sound and heard else None
        for dancer in poses.numbers:
            whole = poses.track(dancer)
            for span in runs.spans_in_view(whole):
                if span.stop - span.start < runs.SHORTEST:
                    glimpses += 1
                    continue
                track, begins, run = runs.part_of(whole, span), span.start / RATE, str(len(arrays))
                body = self._lifter(track)
                beats = heard or Beats(dancers_beats(body).times + begins)
                own = list(runs.windows_of(body, track, beats, begins, shard, run))
                arrays[run] = runs.motion_arrays(body, beats, begins)
                arrays[run] |= {"landmarks": runs.landmarks_of(track), "sketch": viewing.sketches(span)}
                if music is not None:
                    arrays[run]["audio"] = music[span]
                if self._appearance:
                    spans = (slice(span.start + w.offset, span.start + w.offset + w.frames) for w in own)
                    arrays[run]["appearance"] = np.stack([self._appearance(viewing.crops(whole, s)) for s in spans])
                windows += [
                    w.model_copy(update={"dancer": dancer, "beat_from": "music" if heard else "motion"}) for w in own
                ]
        return Stretch(arrays, list(_placed(windows, poses, viewing.start, first_shot)), glimpses)

    def _beats_of(self, sound: Sound | None) -> Beats | None:
        try:
            return self._beat_tracker(sound) if sound else None
        except DanceError:  # silent, or too short
            return None


def _placed(windows: list[Window], poses: Poses, start: float, first_shot: int) -> Iterator[Window]:
    """With each one's shot, formation and time in the whole video. Onlookers are no part of a formation."""
    dancing = {window.dancer for window in windows if window.fault != runs.STILL}
    for window in windows:
        end = window.start + window.frames / RATE
        dancers, formation = formation_of(poses, [*dancing, window.dancer], window.start, end)
        shot = first_shot + int(np.searchsorted(poses.cuts, (window.start + end) / 2))
        yield window.model_copy(
            update={"start": start + window.start, "shot": shot, "dancers": dancers, "formation": formation}
        )
