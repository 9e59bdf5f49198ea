"""Sequence layers. Tensors are (batch, tokens, width)."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

HEAD_WIDTH = 64


def time_angles(length: int, count: int, device: torch.device) -> Tensor:
    """(length, count) rotary angles, from one radian a token to a thousandth."""
    return torch.arange(length, device=device)[:, None] * torch.logspace(0, -3, count, device=device)


def rms_norm(x: Tensor) -> Tensor:
    return F.rms_norm(x, x.shape[-1:])


def optional(x: Tensor) -> Tensor:
    """Zeros in place of NaN, and one more channel that says where they were."""
    return torch.cat([x.nan_to_num(), x[..., :1].isnan().float()], -1)


def patches(x: Tensor, size: int) -> Tensor:
    """Each `size` frames as one token."""
    return x.reshape(len(x), x.shape[1] // size, -1)


def attend(query: Tensor, key: Tensor, value: Tensor, scale: float) -> Tensor:
    """Each is (batch, heads, tokens, width). On a CPU, the fused kernel's backward pass is the slower way."""
    if query.requires_grad and query.is_cpu:
        return (query * scale @ key.mT).softmax(-1).to(value.dtype) @ value
    return F.scaled_dot_product_attention(query, key, value, scale=scale)


def _rotate(x: Tensor, angles: Tensor) -> Tensor:
    a, b = rms_norm(x.float()).chunk(2, -1)
    cos, sin = angles.cos(), angles.sin()
    return torch.cat([a * cos - b * sin, a * sin + b * cos], -1).to(x.dtype)


class LocalMix(nn.Conv2d):
    """Adds to each channel a filter of its neighbours in time. As a 2D convolution it needs no transposed copy."""

    def __init__(self, width: int) -> None:
        super().__init__(width, width, (1, 7), padding=(0, 3), groups=width)

    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x[:, None].permute(0, 3, 1, 2))[:, :, 0].mT


class ConvBlock(nn.Module):
    """A ConvNeXt block in one dimension."""

    def __init__(self, width: int, expansion: int = 3) -> None:
        super().__init__()
        self.local = LocalMix(width)
        self.norm = nn.LayerNorm(width)
        self.up, self.down = nn.Linear(width, expansion * width), nn.Linear(expansion * width, width)
        nn.init.zeros_(self.down.weight)

    def forward(self, x: Tensor) -> Tensor:
        change: Tensor = self.down(F.gelu(self.up(self.norm(self.local(x)))))
        return x + change


class TransformerBlock(nn.Module):
    """Attention with rotary positions, then a gated feed-forward layer. A condition can shift, scale and gate both."""

    def __init__(self, width: int, dropout: float = 0.0) -> None:
        super().__init__()
        hidden = width * 8 // 3 // 64 * 64
        self.modulation = nn.Parameter(torch.zeros(6 * width))
        self.local = LocalMix(width)
        self.qkv, self.merge = nn.Linear(width, 3 * width, bias=False), nn.Linear(width, width, bias=False)
        self.up, self.down = nn.Linear(width, 2 * hidden, bias=False), nn.Linear(hidden, width, bias=False)
        self.drop = nn.Dropout(dropout)
        nn.init.zeros_(self.merge.weight)
        nn.init.zeros_(self.down.weight)

    def forward(self, x: Tensor, angles: Tensor, modulation: Tensor | float = 0.0) -> Tensor:
        """`angles` broadcasts to (batch, heads, tokens, HEAD_WIDTH / 2), and `modulation` to (batch, 1, 6 * width)."""
        shift, scale, gate, feed_shift, feed_scale, feed_gate = (self.modulation + modulation).chunk(6, -1)
        heads = self.qkv(rms_norm(x) * (1 + scale) + shift).unflatten(-1, (3, -1, HEAD_WIDTH))
        query, key, value = heads.permute(2, 0, 3, 1, 4)
        attended = attend(_rotate(query, angles), _rotate(key, angles), value, 2 / HEAD_WIDTH**0.5)
        x = x + (1 + gate) * self.drop(self.merge(attended.transpose(1, 2).flatten(2)))
        a, b = self.up(self.local(rms_norm(x) * (1 + feed_scale) + feed_shift)).chunk(2, -1)
        change: Tensor = self.drop(self.down(F.silu(a) * b))
        return x + (1 + feed_gate) * change
