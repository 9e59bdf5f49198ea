"""A flow transformer over windows of ten beats, with four tokens to a beat."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from cafedance import cues, features
from cafedance.knowledge.base import ATTRIBUTES
from cafedance.model.caam import Caam
from cafedance.model.tma import EMBEDDING, Projection
from cafedance.rhythm import USUAL_BPM
from cafedance.settings import Setting
from dance_core.learning.blocks import HEAD_WIDTH, TransformerBlock, optional, patches, rms_norm, time_angles
from dance_core.learning.weights import Model

PATCH, WINDOW_BEATS = 4, 10
TOKENS_A_BEAT = features.FRAMES_A_BEAT // PATCH
# A token's values repeat one another, so unit noise would hide too little of them.
NOISE = 3.0
_CAAM_AFTER = 2  # the third block, as in the paper


class Habits(TypedDict):
    """How a culture's dancers keep time."""

    bpm: float
    pulse: list[float]  # as `features.pulse` gives it


class Brief(NamedTuple):
    """What the dance is to be. NaN, or -1 for the culture, leaves a field to the model."""

    culture: Tensor  # (batch,): an index into Generator.cultures
    bpm: Tensor  # (batch,)
    energy: Tensor  # (batch, frames): about the culture's usual level, with a pulse on top
    cues: Tensor  # (batch, frames, cues.COUNT)
    known: Tensor  # (batch, frames, features.COUNT): standardised frames to continue


class Guess(NamedTuple):
    motion: Tensor  # (batch, frames, features.COUNT), standardised
    joint_attention: Tensor | None  # (batch, tokens, joints)
    time_attention: Tensor | None  # (batch, tokens)


class Generator(Model):
    kind = "cafe"
    mean: Tensor
    spread: Tensor

    def __init__(
        self, cultures: Mapping[str, Habits], setting: Mapping[str, bool], width: int = 256, depth: int = 6
    ) -> None:
        super().__init__(cultures=dict(cultures), setting=dict(setting), width=width, depth=depth)
        self.cultures: Sequence[str] = list(cultures)
        self.setting, token = Setting(**setting), PATCH * features.COUNT
        self.register_buffer("mean", torch.zeros(features.COUNT))
        self.register_buffer("spread", torch.ones(features.COUNT))
        self.prototypes = nn.Parameter((torch.rand(len(cultures), ATTRIBUTES) < 0.2).float())
        self.read = nn.Linear(token, width)
        heard = PATCH * (cues.COUNT + 1)
        self.hear = Projection(heard) if self.setting.tma else None
        self.read_brief = nn.Linear((EMBEDDING if self.hear else heard) + 2 * PATCH + 1 + TOKENS_A_BEAT, width)
        self.modulate = nn.Sequential(
            nn.Linear(ATTRIBUTES + 17, width),
            nn.SiLU(),
            nn.Linear(width, width),
            nn.SiLU(),
            nn.Linear(width, 7 * width),
        )
        self.blocks = nn.ModuleList(TransformerBlock(width) for _ in range(depth))
        self.caam = Caam(width, features.JOINTS, 6 * PATCH) if self.setting.caam else None
        self.write = nn.Linear(width, 2 * token)
        nn.init.zeros_(self.write.weight)

    def culture_vector(self, culture: Tensor) -> Tensor:
        """C, (batch, 108)."""
        return self.prototypes[culture] * (culture[:, None] >= 0) * self.setting.culture

    def audio_embedding(self, heard: Tensor, culture: Tensor) -> Tensor:
        tokens = patches(optional(heard), PATCH)
        return self.hear.embed(tokens, culture) if self.hear else tokens

    def forward(self, noisy: Tensor, t: Tensor, brief: Brief) -> Guess:
        """The clean motion behind `noisy` at flow time `t`, which runs from noise at 0 to dance at 1."""
        culture, is_known = self.culture_vector(brief.culture), brief.known[..., :1].isfinite()
        noisy = torch.where(is_known, brief.known, noisy / torch.hypot(t, NOISE * (1 - t))[:, None, None])
        tokens = noisy.shape[1] // PATCH
        phase = F.one_hot(torch.arange(tokens, device=t.device) % TOKENS_A_BEAT).expand(len(t), -1, -1)
        told = [self.audio_embedding(brief.cues, culture), patches(optional(2 * brief.energy[..., None]), PATCH)]
        x = self.read(patches(noisy, PATCH)).float()
        x = x + self.read_brief(torch.cat([*told, 3 * is_known[:, ::PATCH], 3 * phase], -1))
        clock, tempo = t[:, None] * torch.logspace(0, 1.5, 8, device=t.device), 5 * (brief.bpm / USUAL_BPM).log()
        modulation = self.modulate(torch.cat([2 * culture, clock.cos(), clock.sin(), tempo[:, None]], -1))[:, None]
        x, modulation = x + modulation[..., : x.shape[-1]], modulation[..., x.shape[-1] :]
        angles, attention = time_angles(tokens, HEAD_WIDTH // 2, t.device), [None, None]
        for number, block in enumerate(self.blocks):
            x = block(x, angles, modulation)
            if self.caam and number == min(_CAAM_AFTER, len(self.blocks) - 1):
                joints = noisy[..., : features.TURNS].unflatten(2, (-1, 6)).unflatten(1, (-1, PATCH)).transpose(2, 3)
                x, *attention = self.caam(x, joints.flatten(3), culture, self.prototypes)
        return Guess(_overlapped(self.write(rms_norm(x)).float()), *attention)


def _overlapped(written: Tensor) -> Tensor:
    """Each token writes twice its own frames, and fades into its neighbours, so that tokens leave no seams."""
    fade = torch.sin(torch.pi * (torch.arange(2 * PATCH, device=written.device) + 0.5) / (2 * PATCH)).square()
    early, late = (written.unflatten(-1, (2 * PATCH, -1)) * fade[:, None]).chunk(2, 2)
    first, last = early[:, :1] / fade[:PATCH, None], late[:, -1:] / fade[PATCH:, None]
    return torch.cat([first, early[:, 1:] + late[:, :-1], last], 1).flatten(1, 2)[:, PATCH // 2 : -PATCH // 2]
