import json
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest

from dance_core.files import write_motion
from dance_core.motion import rotations as rot
from dance_core.motion.rig.standardise import standardise
from dance_core.render.figure import figure
from tests.motions import dance, rigged

TESTS = Path(__file__).parents[2]
VALIDATE = """
const bytes = new Uint8Array(require("fs").readFileSync(process.argv[1]));
require("gltf-validator").validateBytes(bytes).then((report) => console.log(JSON.stringify(report.issues)));
"""


@pytest.fixture(params=["body", "rig"])
def motion(request):
    return dance() if request.param == "body" else standardise(rigged(dance(), rest="none", floor_root=True)[0])


def test_the_khronos_validator_finds_nothing(motion, tmp_path):
    if not (shutil.which("node") and (TESTS / "node_modules").exists()):
        pytest.skip("run `npm install` in tests/ to get the glTF validator")
    write_motion(motion, tmp_path / "a.glb")
    assert (
        json.loads(subprocess.check_output(["node", "-e", VALIDATE, tmp_path / "a.glb"], cwd=TESTS))["messages"] == []
    )


def test_played_as_the_standard_says_it_is_the_motion(motion, tmp_path):
    write_motion(motion, tmp_path / "a.glb")
    data = (tmp_path / "a.glb").read_bytes()
    [length] = struct.unpack_from("<I", data, 12)
    document, frame = json.loads(data[20 : 20 + length]), 40

    def values(number):
        accessor, view = document["accessors"][number], document["bufferViews"][number]
        raw = data[28 + length + view["byteOffset"] :][: view["byteLength"]]
        return np.frombuffer(raw, {5126: "<f4", 5123: "<u2"}[accessor["componentType"]]).reshape(accessor["count"], -1)

    nodes, [animation], world = document["nodes"][:-1], document["animations"], {}
    for channel in animation["channels"]:
        sampler = animation["samplers"][channel["sampler"]]
        assert values(sampler["input"])[frame, 0] == pytest.approx(frame / 30)
        nodes[channel["target"]["node"]][channel["target"]["path"]] = values(sampler["output"])[frame]
    for number, node in enumerate(nodes):
        local = np.eye(4)
        local[:3, :3], local[:3, 3] = rot.from_quaternion(np.array(node["rotation"])), node["translation"]
        world[number] = world.get(number, np.eye(4)) @ local
        world |= dict.fromkeys(node.get("children", []), world[number])
    joints = np.array([world[number] for number in range(len(nodes))])
    assert np.allclose(joints[:, :3, 3], motion.positions[frame], atol=1e-5)

    mesh = document["meshes"][0]["primitives"][0]["attributes"]
    skin = joints @ values(document["skins"][0]["inverseBindMatrices"]).reshape(-1, 4, 4).swapaxes(1, 2)
    vertices = rot.apply(skin[values(mesh["JOINTS_0"])[:, 0]], np.insert(values(mesh["POSITION"]), 3, 1, 1))[:, :3]
    ends = figure(motion).ends[frame]
    assert np.abs(vertices.reshape(len(ends), -1, 3).mean(1) - ends.mean(1)).max() < 0.03
