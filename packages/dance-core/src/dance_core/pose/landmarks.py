"""MediaPipe's 33 landmarks. Left and right are the dancer's own."""

import numpy as np

COUNT = 33
NOSE = 0
SHOULDERS, ELBOWS, WRISTS = [11, 12], [13, 14], [15, 16]
HIPS, KNEES, ANKLES, TOES = [23, 24], [25, 26], [27, 28], [31, 32]
TORSO = SHOULDERS + HIPS
BODY = [NOSE, *SHOULDERS, *ELBOWS, *WRISTS, *HIPS, *KNEES, *ANKLES, *TOES]
"""The 15 that a skeleton has too."""

OPPOSITE = np.array([0, 4, 5, 6, 1, 2, 3, *(index + (1 if index % 2 else -1) for index in range(7, COUNT))])
"""Each landmark's twin on the other side."""

BONES = [(11, 12), (23, 24), (7, 0), (8, 0)] + [
    (a + side, b + side)
    for a, b in [(11, 13), (13, 15), (15, 19), (11, 23), (23, 25), (25, 27), (27, 29), (29, 31), (27, 31)]
    for side in (0, 1)
]


def torso_length(points: np.ndarray) -> np.ndarray:
    """(..., 33, 2 or 3) -> (...,): from between the hips to between the shoulders."""
    length: np.ndarray = np.linalg.norm(points[..., SHOULDERS, :].mean(-2) - points[..., HIPS, :].mean(-2), axis=-1)
    return length
