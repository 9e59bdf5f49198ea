"""Draws where CAAM looked while it made a dance."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from cafedance.features import JOINT_NAMES
from cafedance.inference import Dance
from dance_core.atomic import atomic
from dance_core.errors import DanceError

_FROM_THE_TOP = (
    "head",
    "neck",
    "collar",
    "shoulder",
    "elbow",
    "wrist",
    "spine3",
    "spine2",
    "spine1",
    "pelvis",
    "hip",
    "knee",
    "ankle",
    "foot",
)


def draw_attention(dance: Dance, path: Path) -> None:
    if dance.attention is None:
        raise DanceError("This model was trained without CAAM, so it has no attention to draw.")
    times, joints, moments = dance.attention
    order = np.argsort([_FROM_THE_TOP.index(name.split("_")[-1]) for name in JOINT_NAMES], kind="stable")
    figure = Figure((float(np.clip(dance.motion.duration / 3, 9, 30)), 7), layout="constrained")
    by_joint, by_moment = figure.subplots(2, sharex=True, height_ratios=(5, 1))
    shares = by_joint.pcolormesh(times, range(len(order)), joints.T[order] * len(order), cmap="magma", vmin=0)
    by_joint.set_yticks(range(len(order)), [JOINT_NAMES[joint].replace("_", " ") for joint in order])
    by_joint.invert_yaxis()
    by_joint.set_title(f"CAAM's attention while dancing {dance.culture!a}", parse_math=False)
    figure.colorbar(shares, ax=by_joint, pad=0.01, label="attention to each joint (1 is an even share)")
    by_moment.vlines(dance.beats.within(dance.motion.duration), 0, moments.max(), "0.85", linewidth=0.6)
    by_moment.plot(times, moments, linewidth=0.8)
    by_moment.set(xlim=(0, dance.motion.duration), xlabel="seconds, with the beats in grey", ylabel="to each\nmoment")
    with atomic(path) as partial:
        figure.savefig(partial)
