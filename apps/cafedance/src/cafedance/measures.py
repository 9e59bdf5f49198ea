"""The paper's measures (equations 18 to 23) that the rest of the field does not share."""

from collections.abc import Sequence

import numpy as np

from dance_core.metrics.alignment import motion_beats
from dance_core.metrics.joints import about_pelvis, positions_at
from dance_core.motion import rotations as rot
from dance_core.motion.motion import Motion
from dance_core.motion.retarget import to_body

_FPS, _TOLERANCE = 30, 0.1
_CLIP, _CLIP_FPS = 20, 10  # two seconds


def beat_hit_rate(motion: Motion, beats: np.ndarray) -> float:
    """The paper's BAS: the share of the dance's pauses within 0.1 s of a beat. Chance is 0.2 s over the period."""
    pauses = motion_beats(motion)
    return float((np.abs(pauses[:, None] - beats).min(1) < _TOLERANCE).mean()) if len(pauses) else 0.0


def physical_plausibility(motion: Motion) -> float:
    """PP: 1 less the mean change in the joints' angular velocity, in radians a frame at 30 fps. Stillness scores 1."""
    rotations = to_body(motion).resampled(_FPS).rotations
    velocity = rot.to_exponential(rot.inverse(rotations[:-1]) @ rotations[1:])
    return 1 - float(np.linalg.norm(np.diff(velocity, axis=0), axis=-1).mean())


def style_consistency(features: np.ndarray, style_means: np.ndarray) -> float:
    """SC: the mean cosine between each dance's features and its culture's mean, from -1 to 1."""
    return float((rot.unit(features) * rot.unit(style_means)).sum(1).mean())


def overall_quality(fids: Sequence[float], hit_rates: Sequence[float], accuracies: Sequence[float]) -> np.ndarray:
    """OQS for each of the methods that are compared. FID is scaled between their best and worst, so it is relative."""
    scaled = (np.array(fids) - min(fids)) / max(max(fids) - min(fids), 1e-12)
    return 0.4 * (1 - scaled) + 0.3 * np.array(hit_rates) + 0.3 * np.array(accuracies)


def clips(motion: Motion, hop: int) -> np.ndarray:
    """(clips, values): two seconds of poses about the pelvis, every `hop` tenths of a second.

    The distance between two rows is the root mean square distance between their joints, in metres.
    """
    poses = about_pelvis(positions_at(motion, _CLIP_FPS)).reshape(-1, 72).astype(np.float32)
    starts = np.arange(0, len(poses) - _CLIP + 1, hop)
    return poses[starts[:, None] + np.arange(_CLIP)].reshape(len(starts), 72 * _CLIP) / np.float32(np.sqrt(24 * _CLIP))
