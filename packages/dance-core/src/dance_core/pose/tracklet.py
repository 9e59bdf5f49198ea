"""An unbroken run of sightings of one person."""

from dataclasses import dataclass, field

import numpy as np

from dance_core.pose.blazepose import Sighting
from dance_core.pose.landmarks import COUNT

_ROW = np.dtype(
    [
        ("points", "f4", (COUNT, 3)),
        ("visibility", "f4", (COUNT,)),
        ("world", "f4", (COUNT, 3)),
        ("region", "f4", (4,)),
        ("clarity", "f4"),
        ("is_clear", "?"),
        ("outfit", "f4", (5, 3)),
    ],
    align=True,
)


@dataclass(eq=False)
class Tracklet:
    shot: int
    frames: list[int] = field(default_factory=list)
    # One block, since small arrays that outlive the networks' large ones would break the heap into gigabytes of holes.
    packed: bytearray = field(default_factory=bytearray)

    def add(self, frame: int, sighting: Sighting, outfit: np.ndarray) -> None:
        self.frames.append(frame)
        fields = sighting.points, sighting.visibility, sighting.world, sighting.region, sighting.clarity
        self.packed += np.array((*fields, sighting.is_clear, outfit), _ROW).tobytes()

    @property
    def rows(self) -> np.ndarray:
        """One record for each frame, with a sighting's fields and the outfit. Read it once nothing more is added."""
        return np.frombuffer(self.packed, _ROW)
