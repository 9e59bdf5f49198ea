"""The hierarchical slow-fast encoder (section 3.3), and the cross-attention by which the prior reads its tokens."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from dance_core.learning.blocks import rms_norm
from dyna2music.model.motion_encoder import JOINT_WIDTH
from dyna2music.model.ssmd import by_part, part_energy

_WIDTH, _HEADS = 48, 4
_REACHES = (0.7, 2.0, 5.0, 12.0)  # in tokens: how far each head looks at first


def motion_cues(points: Tensor, joint_features: Tensor, parts: int, bands: int) -> Tensor:
    """(batch, frames, parts, bands + JOINT_WIDTH): energy, standardised for each clip, part and band, then features."""
    energy = (part_energy(points, parts, bands) + 0.05).log()  # or a few leaps would flatten all the rest
    energy = (energy - energy.mean(1, keepdim=True)) / (energy.std(1, keepdim=True) + 0.1)
    return torch.cat([energy, by_part(joint_features, parts)], -1)


class HsfEncoder(nn.Module):
    def __init__(self, parts: int, bands: int) -> None:
        super().__init__()
        self.embed = nn.ModuleList(
            nn.Sequential(nn.Linear(1, _WIDTH), nn.SiLU(), nn.Linear(_WIDTH, _WIDTH)) for _ in range(bands)
        )
        self.part_codes = nn.Parameter(0.3 * torch.randn(parts, _WIDTH))
        self.context, self.part_gate = nn.Linear(JOINT_WIDTH, 2 * _WIDTH), nn.Linear(_WIDTH, 1)
        self.band_gate = nn.Linear(bands * _WIDTH, 1)
        self.write = nn.Linear((1 + bands) * _WIDTH, _WIDTH)

    def forward(self, cues: Tensor) -> Tensor:
        """From `motion_cues` to (batch, frames, width)."""
        key, value = self.context(cues[..., len(self.embed) :]).chunk(2, -1)
        bands = []
        for band, embed in enumerate(self.embed):
            query = 3 * embed(cues[..., band, None]) + self.part_codes
            attended = query + (query @ (key + self.part_codes).mT / _WIDTH**0.5).softmax(-1) @ value
            bands.append((self.part_gate(query).softmax(2) * attended).sum(2))
        both = torch.cat(bands, -1)
        share = self.band_gate(both).sigmoid()
        return self.write(torch.cat([share * bands[0] + (1 - share) * bands[-1], rms_norm(both)], -1))


class Adapter(nn.Module):
    """Cross-attention that starts at zero, so a trained prior is unchanged by gaining it."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.context = nn.Linear(width, _WIDTH, bias=False), nn.Linear(_WIDTH, 2 * _WIDTH, bias=False)
        self.merge = nn.Linear(_WIDTH, width, bias=False)
        nn.init.zeros_(self.merge.weight)

    def forward(self, x: Tensor, tokens: Tensor) -> Tensor:
        """Tokens of zeros add nothing. The two sequences share a clock, so attention falls off with distance."""
        heads = torch.cat([self.query(rms_norm(x)), self.context(tokens)], -1).unflatten(-1, (3, _HEADS, -1))
        query, key, value = heads.permute(2, 0, 3, 1, 4)
        clock = torch.arange(x.shape[1], device=x.device)
        nearness = -(clock[:, None] - clock).abs() / x.new_tensor(_REACHES)[:, None, None]
        attended = F.scaled_dot_product_attention(query, key, value, nearness.clamp_min(-30).to(query.dtype))
        return x + self.merge(attended.transpose(1, 2).flatten(2))
