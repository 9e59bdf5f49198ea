"""A small masked-motion model in MotionBERT's place. It gives each joint features from which it can be restored."""

from torch import Tensor, nn

from dance_core.learning.blocks import ConvBlock, rms_norm
from dance_core.learning.weights import Model
from dance_core.pose.landmarks import BODY
from dyna2music.model.pulse import FEATURES, joint_features

JOINT_WIDTH = 16
RESTORED = 4  # a joint's place and its velocity


class MotionEncoder(Model):
    kind = "motion"

    def __init__(self, width: int = 96, depth: int = 3) -> None:
        super().__init__(width=width, depth=depth)
        self.read = nn.Linear(FEATURES, width)
        self.blocks = nn.Sequential(*(ConvBlock(width, expansion=2) for _ in range(depth)))
        self.write = nn.Linear(width, len(BODY) * JOINT_WIDTH)
        self.restore = nn.Linear(JOINT_WIDTH, RESTORED)

    def forward(self, points: Tensor, restored: bool = False) -> Tensor:
        """(batch, frames, 15, 2), NaN where unseen -> (batch, frames, 15, JOINT_WIDTH), or else RESTORED."""
        features = self.write(rms_norm(self.blocks(self.read(joint_features(points))))).unflatten(-1, (len(BODY), -1))
        return self.restore(features) if restored else features
