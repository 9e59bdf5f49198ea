"""The mannequin as triangles, for programs that skin a mesh."""

from typing import NamedTuple

import numpy as np

from dance_core.motion import rotations as rot
from dance_core.motion.body import BODY
from dance_core.render.figure import Figure

_AROUND, _RINGS_IN_A_CAP = 14, 5


class Mesh(NamedTuple):
    vertices: np.ndarray  # (vertices, 3)
    normals: np.ndarray  # (vertices, 3)
    colours: np.ndarray  # (vertices, 3), from 0 to 255
    joints: np.ndarray  # (vertices,): the body's joint that carries each
    triangles: np.ndarray  # (triangles, 3), anticlockwise from outside


def tessellate(figure: Figure) -> Mesh:
    """The figure's first frame."""
    cap = np.linspace(0, np.pi / 2, _RINGS_IN_A_CAP)
    latitude, longitude = np.meshgrid(
        np.concatenate([cap - np.pi / 2, cap]), np.arange(_AROUND) * 2 * np.pi / _AROUND, indexing="ij"
    )
    sphere = np.stack(
        [np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude), np.sin(latitude)], -1
    )
    end = np.repeat([0, 1], _RINGS_IN_A_CAP * _AROUND)
    ends = figure.ends[0]
    normals = rot.apply(rot.swing(np.eye(3)[2], ends[:, 1] - ends[:, 0])[:, None], sphere.reshape(-1, 3))
    vertices = ends[:, end] + normals * figure.radii[:, end, None]

    here = np.arange(len(end)).reshape(-1, _AROUND)
    beside = np.roll(here, -1, 1)
    lower = np.stack([here[:-1], beside[:-1], beside[1:]], -1)[1:]  # at a pole, one of each two has no area
    upper = np.stack([here[:-1], beside[1:], here[1:]], -1)[:-1]
    triangles = np.concatenate([lower, upper]).reshape(1, -1, 3) + len(end) * np.arange(len(ends))[:, None, None]

    # A limb turns whole with its upper joint. Shared with the lower one, it would pinch when that twists.
    is_limb = (np.array(BODY.parents)[figure.joints[:, 1]] == figure.joints[:, 0])[:, None]
    joints = np.where(is_limb, figure.joints[:, :1], figure.joints)[:, end]
    colours = figure.colours.repeat(len(end), 0)
    return Mesh(vertices.reshape(-1, 3), normals.reshape(-1, 3), colours, joints.ravel(), triangles.reshape(-1, 3))
