"""Made-up dances, and made-up rigs to hold them."""

import numpy as np
from scipy.spatial.transform import Rotation

from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY, JOINT, TOES
from dance_core.motion.contacts import TOE_HEIGHT, floor_level
from dance_core.motion.kinematics import local_rotations
from dance_core.motion.motion import Motion
from dance_core.motion.skeleton import FileLayout, Skeleton

ORDERS = ["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"]
_MIXAMO = {
    "pelvis": "Hips",
    "spine1": "Spine",
    "spine2": "Spine1",
    "spine3": "Spine2",
    "neck": "Neck",
    "head": "Head",
    "hip": "UpLeg",
    "knee": "Leg",
    "ankle": "Foot",
    "foot": "ToeBase",
    "collar": "Shoulder",
    "shoulder": "Arm",
    "elbow": "ForeArm",
    "wrist": "Hand",
    "hand": "HandMiddle1",
}
NAMINGS = {
    "mixamo": lambda side, part, number: f"my rig:{side.title()}{_MIXAMO[part]}",
    "suffixed": lambda side, part, number: f"{part} {number}.{side[:1].upper()}",
    "none": lambda side, part, number: f"骨{number}",
}


def still(frames=60, fps=30):
    turns = np.tile(np.eye(3, dtype=np.float32), (frames, len(BODY), 1, 1))
    return Motion(BODY, turns, np.tile(np.float32([0, 0.98, 0]), (frames, 1)), fps)


def dance(seed=0, frames=60, fps=30):
    """Every joint sways, elbows and knees bend the right way, and the root wanders over a floor at 0."""
    random, time = np.random.default_rng(seed), np.arange(frames)[:, None, None] / fps
    waves = np.sin(time * random.uniform(3, 7, (25, 3)) + random.uniform(0, 7, (25, 3)))
    turns = 0.15 * waves[:, :24]
    for side, sign in (("left", 1), ("right", -1)):
        turns[:, JOINT[f"{side}_knee"]] = (0.5 + 3 * turns[:, JOINT[f"{side}_knee"]]) * (1, 0, 0)
        turns[:, JOINT[f"{side}_elbow"]] = (0.8 + 4 * turns[:, JOINT[f"{side}_elbow"]]) * (0, -sign, 0)
        turns[:, JOINT[f"{side}_shoulder"]] = 3 * turns[:, JOINT[f"{side}_shoulder"]] + (0, 0, -0.7 * sign)
        turns[:, JOINT[f"{side}_hip"], 0] -= 0.25
        turns[:, JOINT[f"{side}_ankle"], 0] -= 0.25
        turns[:, JOINT[f"{side}_hand"]] = 0
    motion = Motion(BODY, rot.from_exponential(turns), np.float32(waves[:, 24] * (0.2, 0.02, 0.2)), fps)
    lift = TOE_HEIGHT - floor_level(motion.positions[:, TOES])
    return motion.moved(rot.about(1, random.uniform(0, 7)), np.array([0, lift, 0]))


def rigged(motion, seed=0, naming="mixamo", rest="T", unit=0.01, up="y", twists=False, floor_root=False):
    """The same motion on another rig. Also gives which of its joints is each of the body's."""
    random, names, parents, places, turns, index = np.random.default_rng(seed), [], [], [], [], []
    axes = rot.from_quaternion(Rotation.create_group("O").as_quat())
    facing = rot.about(0, np.pi / 2 * (up == "z")) @ rot.about(1, np.pi / 2 * random.integers(4))

    def add(name, parent, place, turn):
        for column, value in zip((names, parents, places, turns), (name, parent, place, turn), strict=True):
            column.append(value)
        return len(names) - 1

    if floor_root:
        add("Reference", -1, 0 * motion.root, np.broadcast_to(np.eye(3), (len(motion), 3, 3)))
    for joint, (name, parent) in enumerate(zip(BODY.names, BODY.parents, strict=True)):
        side, _, part = name.rpartition("_")
        own = axes[random.integers(24)] if rest == "none" else facing.T
        if rest == "A" and part in ("shoulder", "elbow", "wrist", "hand"):
            own = rot.about(2, 0.8 if side == "left" else -0.8) @ own
        above, place = index[parent] if joint else len(names) - 1, motion.positions[:, joint]
        if twists and part in ("knee", "elbow", "wrist"):
            above = add(f"b{joint}", above, (place + places[above]) / 2, turns[above])
        index.append(add(NAMINGS[naming](side, part, joint), above, place, motion.orientations[:, joint] @ own))

    places, turns = np.stack(places, 1), np.stack(turns, 1)
    offsets = np.float32(rot.apply(rot.inverse(turns[:, parents]), places - places[:, parents]))
    offsets[:, 0] = 0
    tips = {index[j]: turns[0, index[j]].T @ motion.orientations[0, j] @ tip for j, tip in BODY.tips.items()}
    channels = [tuple(f"{axis}rotation" for axis in random.choice(ORDERS)) for _ in names]
    for joint in range(index[0] + 1):
        channels[joint] = ("Xposition", "Yposition", "Zposition", *channels[joint])
    layout = FileLayout(tuple(channels), unit=unit, upright=rot.about(0, -np.pi / 2 * (up == "z")))
    skeleton = Skeleton(tuple(names), tuple(parents), offsets[0], tips, layout)
    rotations = np.float32(local_rotations(parents, turns))
    return Motion(skeleton, rotations, places[:, 0], motion.fps, offsets if floor_root else None), index
