"""Measures models on unseen music, beside real dance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from cafedance import measures
from cafedance.cues import Cues
from cafedance.inference import CafeDance
from cafedance.training.takes import Take
from dance_core.audio.beats import BeatTracker
from dance_core.audio.sound import Sound
from dance_core.errors import DanceError
from dance_core.metrics import alignment, physics
from dance_core.metrics.dance_features import geometric_features, kinetic_features
from dance_core.metrics.frechet import diversity, fid, standardised
from dance_core.metrics.style_judge import StyleJudge, style_features
from dance_core.motion.retarget import mirrored
from dance_core.progress import Progress, unreported
from dance_core.rhythm.beats import Beats

SECONDS = 20


class Cue(NamedTuple):
    """An excerpt to dance to. The true beats are only for scoring: the model follows those that it heard."""

    seconds: float
    heard: Beats
    true: Beats
    cues: Cues | None


def excerpt(sound: Sound, true: Beats | None, tracker: BeatTracker, random: np.random.Generator) -> Cue:
    """Cut anywhere."""
    start = random.uniform(0, max(sound.duration - SECONDS, 0))
    cut = Sound(sound.samples[round(start * sound.rate) :][: SECONDS * sound.rate], sound.rate)
    heard = tracker(cut)
    return Cue(cut.duration, heard, Beats(true.times - start) if true else heard, Cues.of_sound(cut))


class Evaluation:
    """The judge is the shipped one if it knows the cultures. Otherwise one is fitted to the training dances."""

    def __init__(self, training: Sequence[Take], progress: Progress = unreported) -> None:
        self.cultures, self._judge = sorted({take.culture for take in training}), StyleJudge.load()
        if not set(self.cultures) <= set(self._judge.styles):
            if len(self.cultures) < 2:
                raise DanceError("A judge needs two cultures to tell apart. Add AIST++, or data of another dance.")
            self._judge = StyleJudge.fit((take.body[:], take.culture) for take in training)
        rows, known = [], []
        for number, take in enumerate(training):
            progress("measuring the real dances", number / len(training))
            rows.append(_features(take))
            known += [measures.clips(body, 1) for body in (take.body[:], mirrored(take.body[:]))]
        self._real = {name: np.array([row[name] for row in rows]) for name in rows[0]}
        self._known = [torch.from_numpy(np.concatenate(known[n : n + 100])).half() for n in range(0, len(known), 100)]
        styles, labels = standardised(self._real["style"], self._real["style"]), np.array([t.culture for t in training])
        self._style_means = {culture: styles[labels == culture].mean(0) for culture in self.cultures}

    def dances(self, model: CafeDance, music: Sequence[Cue], progress: Progress = unreported) -> list[Take]:
        """One for each excerpt, taking the cultures in turn."""
        if not (shared := [culture for culture in self.cultures if culture in model.cultures]):
            raise DanceError(f"The model dances none of the data's cultures: {', '.join(self.cultures)}.")
        takes = []
        for number, cue in enumerate(music):
            progress("dancing", number / len(music))
            culture = shared[number % len(shared)]
            takes.append(
                Take(
                    culture,
                    model.dance_to(cue.heard, cue.seconds, culture, cues=cue.cues, seed=number).motion,
                    cue.true,
                )
            )
        return takes

    def scores(self, takes: Sequence[Take]) -> dict[str, float]:
        """The distances are to the training dances."""
        rows = [_features(take) for take in takes]
        features = {name: np.array([row[name] for row in rows]) for name in rows[0]}
        each = [self._own_scores(take) for take in takes]
        scores = {name: float(np.mean([row[name] for row in each])) for name in each[0]}
        means = np.array([self._style_means[take.culture] for take in takes])
        scores["sc"] = measures.style_consistency(standardised(features["style"], self._real["style"]), means)
        scores["fid"] = fid(features["style"], self._real["style"]) / features["style"].shape[1]
        for name in ("k", "g"):
            scores[f"fid_{name}"] = fid(features[name], self._real[name])
            scores[f"div_{name}"] = diversity(features[name], self._real[name])
        ours = torch.from_numpy(np.concatenate([measures.clips(take.body[:], 50) for take in takes]))
        nearest = torch.stack([torch.cdist(ours, known.float()).amin(1) for known in self._known]).amin(0)
        return scores | {"nearest_cm": 100 * float(nearest.median())}

    def _own_scores(self, take: Take) -> dict[str, float]:
        body, beats = take.body[:], take.beats.times
        return {
            "style": float(self._judge(body) == take.culture),
            "beat_locking": alignment.beat_locking(body, beats),
            "beat_gain": alignment.beat_gain(body, beats),
            "foot_slide": physics.foot_slide(body),
            "bas": measures.beat_hit_rate(body, beats),
            "bas_chance": min(0.2 * take.beats.bpm / 60, 1),
            "pp": measures.physical_plausibility(body),
        }


def _features(take: Take) -> dict[str, np.ndarray]:
    body = take.body[: round(SECONDS * take.body.fps)]
    return {"k": kinetic_features(body), "g": geometric_features(body), "style": style_features(body).mean(0)}
