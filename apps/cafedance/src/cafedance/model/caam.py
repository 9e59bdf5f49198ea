"""The culture-aware attention mechanism, equations 8 to 10. It attends over time, and over each moment's joints."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from cafedance.knowledge.base import ATTRIBUTES
from cafedance.model.retrieval import CultureRetrieval
from dance_core.learning.blocks import rms_norm

_HEADS, _HEAD_WIDTH = 4, 16


class Caam(nn.Module):
    def __init__(self, width: int, joints: int, joint_width: int) -> None:
        super().__init__()
        inner = _HEADS * _HEAD_WIDTH
        self.retrieval = CultureRetrieval(width)
        self.query, self.gate = nn.Linear(width, 2 * inner), nn.Linear(2 * inner + ATTRIBUTES, 2 * inner)
        self.moments = nn.Linear(width, 2 * inner)
        self.joint_keys = nn.Parameter(0.3 * torch.randn(_HEADS, joints, _HEAD_WIDTH))
        self.joint_values = nn.Parameter(torch.randn(joints, joint_width, inner) / joint_width**0.5)
        self.merge = nn.Linear(2 * inner, width, bias=False)
        nn.init.zeros_(self.merge.weight)

    def forward(self, x: Tensor, joints: Tensor, culture: Tensor, prototypes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """`x` is (batch, tokens, width), `joints` (batch, tokens, joints, joint_width) and `culture` (batch, 108).

        Also gives the attention that each joint gets, (batch, tokens, joints), and that each token gets.
        """
        normal = rms_norm(x)
        query, culture = self.query(normal), culture[:, None].expand(-1, x.shape[1], -1)
        query = query + self.gate(torch.cat([query, culture], -1)).sigmoid()  # equation 8
        for_time, for_joints = (query / _HEAD_WIDTH**0.5).unflatten(-1, (2, _HEADS, -1)).permute(2, 0, 3, 1, 4)

        evoked = F.normalize(self.retrieval.attributes(normal, prototypes), dim=-1)
        key, value = self.moments(normal).unflatten(-1, (2, _HEADS, -1)).permute(2, 0, 3, 1, 4)
        over_time = (for_time @ key.mT + (evoked @ evoked.mT)[:, None]).softmax(-1)  # equations 9 and 10
        from_time = (over_time @ value).transpose(1, 2).flatten(2)

        # One moment's joints share its culture, so equation 10 would add the same to each.
        over_joints = (for_joints @ self.joint_keys.mT).softmax(-1)
        values = torch.einsum("btjf,jfi->btji", joints, self.joint_values).unflatten(-1, (_HEADS, -1))
        from_joints = (over_joints.permute(0, 2, 3, 1)[..., None] * values).sum(2).flatten(2)
        return x + self.merge(torch.cat([from_time, from_joints], -1)), over_joints.mean(1), over_time.mean(1).sum(1)
