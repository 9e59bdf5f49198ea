import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial.transform import Rotation

from dance_core.motion import rotations as rot
from dance_core.motion import tensors

vectors = arrays(float, 3, elements=st.floats(-7, 7, width=32) | st.sampled_from([0, np.pi]))
directions = vectors.filter(lambda vector: np.linalg.norm(vector) > 0.01)
seeded = settings(derandomize=True, deadline=None, database=None)


@seeded
@given(vectors)
def test_every_form_comes_back(vector):
    matrix = rot.from_exponential(vector)
    assert matrix @ vector == pytest.approx(vector, abs=1e-5)
    assert np.trace(matrix) == pytest.approx(1 + 2 * np.cos(np.linalg.norm(vector)), abs=1e-5)
    assert rot.from_exponential(rot.to_exponential(matrix)) == pytest.approx(matrix, abs=1e-5)
    assert rot.from_quaternion(rot.to_quaternion(matrix)) == pytest.approx(matrix, abs=1e-5)
    assert rot.from_6d(3 * rot.to_6d(matrix)) == pytest.approx(matrix, abs=1e-5)
    assert tensors.from_exponential(torch.tensor(vector)).numpy() == pytest.approx(matrix, abs=1e-5)
    assert tensors.from_columns(3 * torch.tensor(matrix[:, :2])).numpy() == pytest.approx(matrix, abs=1e-5)
    assert rot.nearest(2 * matrix) == pytest.approx(matrix, abs=1e-5)


@seeded
@given(directions, directions)
def test_a_swing_arrives_even_from_the_opposite_direction(start, end):
    for goal in (end, -start):
        assert rot.swing(start, goal) @ rot.unit(start) == pytest.approx(rot.unit(goal), abs=2e-3)


@pytest.mark.parametrize("axis", range(3))
def test_turns_about_an_axis(axis):
    assert rot.about(axis, 0.7) == pytest.approx(Rotation.from_euler("xyz"[axis], 0.7).as_matrix(), abs=1e-6)
    assert rot.slerp(rot.about(axis, 3), rot.about(axis, -3), 0.5) == pytest.approx(rot.about(axis, np.pi), abs=1e-6)
