"""Every measure that applies to an input, by name."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np

from dance_core.audio.beats import BeatTracker
from dance_core.audio.features import onsets
from dance_core.audio.sound import Sound
from dance_core.errors import DanceError
from dance_core.metrics import alignment, physics, transfer
from dance_core.metrics.dance_features import geometric_features, kinetic_features
from dance_core.metrics.frechet import diversity, fid
from dance_core.metrics.listening import heard_beats
from dance_core.metrics.style_judge import StyleJudge
from dance_core.metrics.synchrony import onset_synchrony
from dance_core.metrics.tempo import on_beat, right_tempo, tempo_of
from dance_core.motion.motion import Motion

_SHORTEST_SECONDS = 0.5
_BEAT_MEASURES = alignment.beat_alignment, alignment.pause_alignment, alignment.beat_gain, alignment.beat_locking
_FEATURES: dict[str, Callable[[Motion], np.ndarray]] = {
    "k": kinetic_features,
    "k_legacy": partial(kinetic_features, legacy=True),
    "g": geometric_features,
}


def require_length(motion: Motion) -> None:
    if motion.duration < _SHORTEST_SECONDS:
        raise DanceError(f"{motion.duration:.2f} s is too short to measure. Give at least {_SHORTEST_SECONDS} s.")


class Scorecard:
    """Scores inputs against one source motion and one piece of music, either of which may be absent."""

    def __init__(self, source: Motion | None = None) -> None:
        self._source, self._judge = source, StyleJudge.load()
        self._music: Sound | None = None
        self._onset_pairs: list[tuple[np.ndarray, np.ndarray]] = []

    def hear(self, music: Sound) -> None:
        self._music, self._beats = music, BeatTracker()(music)

    @cached_property
    def _onsets(self) -> np.ndarray:
        assert self._music
        return onsets(self._music)

    def of_motion(self, motion: Motion) -> dict[str, float | str]:
        style, probability = max(self._judge.probabilities(motion).items(), key=lambda item: item[1])
        scores = {
            "style_probability": probability,
            "foot_slide": physics.foot_slide(motion),
            "pfc": physics.pfc(motion),
        }
        if self._source is not None:
            scores["content"] = transfer.content(self._source, motion)
        if self._music:
            accompanied = motion[: round(self._music.duration * motion.fps)]
            scores |= {measure.__name__: measure(accompanied, self._beats.times) for measure in _BEAT_MEASURES}
        return {"style": style, **scores}

    def of_music(self, sound: Sound) -> dict[str, float]:
        """Over the time that both last."""
        if not self._music:
            raise DanceError("sound is measured against the true music. Give that with --music.")
        seconds = min(sound.duration, self._music.duration)
        sound = sound.lasting(seconds)
        self._onset_pairs.append((self._onsets[self._onsets < seconds], onsets(sound)))
        heard, synchrony = heard_beats(sound), onset_synchrony(self._onset_pairs[-1:])
        return {
            "on_beat": on_beat(self._beats.within(seconds), heard),
            "right_tempo": float(right_tempo(self._beats.bpm, tempo_of(heard))),
            **{name: getattr(synchrony, name) for name in ("bcs", "bhs", "f1")},
        }

    def of_all_music(self) -> dict[str, float]:
        return onset_synchrony(self._onset_pairs)._asdict() if len(self._onset_pairs) > 1 else {}


def set_scores(motions: Sequence[Motion], reference: Sequence[Motion]) -> dict[str, float]:
    scores = {"fmd": transfer.fmd(motions, reference), "fpd": transfer.fpd(motions, reference)}
    if min(len(motions), len(reference)) > 1:
        for name, extract in _FEATURES.items():
            ours, theirs = (np.array([extract(motion) for motion in group]) for group in (motions, reference))
            scores |= {f"fid_{name}": fid(ours, theirs), f"div_{name}": diversity(ours, theirs)}
    return scores
