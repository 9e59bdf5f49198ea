"""Writes a .glb: the motion's own skeleton, animated, inside a skinned mannequin."""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np

from dance_core.atomic import atomic
from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY
from dance_core.motion.motion import Motion
from dance_core.motion.retarget import retarget
from dance_core.render.figure import figure
from dance_core.render.mesh import tessellate

_COMPONENTS = {"<f4": 5126, "<u2": 5123}
_TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_VERTICES, _INDICES = 34962, 34963


class _Buffer:
    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, Any]] = []

    def add(self, values: np.ndarray, dtype: str = "<f4", target: int | None = None) -> int:
        """The number of a new accessor, with one element for each row."""
        rows = np.ascontiguousarray(values, dtype).reshape(len(values), -1)
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": rows.nbytes}
        self.accessors.append(
            {
                "bufferView": len(self.views),
                "componentType": _COMPONENTS[dtype],
                "count": len(rows),
                "type": _TYPES[rows.shape[1]],
                "min": rows.min(0).tolist(),
                "max": rows.max(0).tolist(),
            }
        )
        self.views.append(view | ({"target": target} if target else {}))
        self.data += rows.tobytes() + bytes(-rows.nbytes % 4)
        return len(self.accessors) - 1


def write_glb(motion: Motion, path: Path) -> None:
    skeleton, buffer, joints = motion.skeleton, _Buffer(), range(len(motion.skeleton))
    rest = Motion(BODY, np.tile(np.eye(3, dtype=np.float32), (1, len(BODY), 1, 1)), np.array([[0, 0.97, 0]]), 30)
    rest = retarget(rest, motion)
    nodes: list[dict[str, Any]] = [
        {
            "name": skeleton.names[joint].encode(errors="replace").decode(),
            "translation": (rest.usual_offsets[joint] if joint else rest.root[0]).tolist(),
            "rotation": rot.to_quaternion(rest.rotations[0, joint]).tolist(),
            **({"children": skeleton.children[joint]} if skeleton.children[joint] else {}),
        }
        for joint in joints
    ]
    unbind = np.tile(np.eye(4), (len(skeleton), 1, 1))  # column by column
    unbind[:, :3, :3] = rest.orientations[0]
    unbind[:, 3, :3] = -rot.apply(rot.inverse(rest.orientations[0]), rest.positions[0])
    document = {
        "asset": {"version": "2.0", "generator": "dance-core"},
        "scene": 0,
        "scenes": [{"nodes": [0, len(nodes)]}],
        "nodes": [*nodes, {"name": "figure", "mesh": 0, "skin": 0}],
        "skins": [{"joints": list(joints), "skeleton": 0, "inverseBindMatrices": buffer.add(unbind)}],
        "meshes": [{"primitives": [_primitive(rest, buffer)]}],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.8}}],
        "animations": [_animation(motion, buffer)],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(document, allow_nan=False).encode()
    text += b" " * (-len(text) % 4)
    with atomic(path) as partial, partial.open("wb") as file:
        file.write(struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(buffer.data)))
        for kind, chunk in ((b"JSON", text), (b"BIN\0", buffer.data)):
            file.write(struct.pack("<I4s", len(chunk), kind) + chunk)


def _primitive(rest: Motion, buffer: _Buffer) -> dict[str, Any]:
    mesh, roles, carriers = tessellate(figure(rest)), rest.skeleton.roles, []
    for joint in range(len(BODY)):
        played = (roles.get(BODY.names[above], len(rest.skeleton)) for above in BODY.lineage(joint)[::-1])
        carriers.append(next(own for own in played if own < len(rest.skeleton)))
    first_only = np.tile([1, 0, 0, 0], (len(mesh.joints), 1))
    attributes = {
        "POSITION": buffer.add(mesh.vertices, target=_VERTICES),
        "NORMAL": buffer.add(mesh.normals, target=_VERTICES),
        "COLOR_0": buffer.add((mesh.colours / 255) ** 2.2, target=_VERTICES),
        "JOINTS_0": buffer.add(first_only * np.array(carriers)[mesh.joints, None], "<u2", _VERTICES),
        "WEIGHTS_0": buffer.add(first_only, target=_VERTICES),
    }
    return {"attributes": attributes, "indices": buffer.add(mesh.triangles.ravel(), "<u2", _INDICES), "material": 0}


def _animation(motion: Motion, buffer: _Buffer) -> dict[str, Any]:
    times, turns = buffer.add(np.arange(len(motion)) / motion.fps), rot.continuous(rot.to_quaternion(motion.rotations))
    tracks = [(0, "translation", motion.root), *((j, "rotation", turns[:, j]) for j in range(len(motion.skeleton)))]
    if motion.offsets is not None:
        tracks += [(joint, "translation", motion.offsets[:, joint]) for joint in range(1, len(motion.skeleton))]
    return {
        "name": "dance",
        "samplers": [{"input": times, "output": buffer.add(values)} for _, _, values in tracks],
        "channels": [
            {"sampler": number, "target": {"node": joint, "path": kind}}
            for number, (joint, kind, _) in enumerate(tracks)
        ],
    }
