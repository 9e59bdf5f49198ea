"""The music prior: flow matching over the codec's latents, told the beat's place in every frame."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from dance_core.learning.blocks import HEAD_WIDTH, TransformerBlock, optional, patches, rms_norm, time_angles
from dance_core.learning.weights import Model
from dyna2music.model.codec import LATENT
from dyna2music.model.hsf import Adapter, HsfEncoder

PATCH, WINDOW = 2, 480  # in latent frames
# In beats.
_PERIODS = (1 / 8, 1 / 4, 1 / 3, 1 / 2, 1, 2, 4, 8, 16)
_ROTARY_PERIODS = (1 / 2, 1, 1, 2, 2, 4, 4, 4, 8, 8, 16, 16, 32, 64, 128, 256)
LONGEST_PERIOD = 256
_BLOCKS_AN_ADAPTER = 2


@dataclass(frozen=True)
class Brief:
    """What the music is to be. NaN, or -1 for the style, leaves a field to the model."""

    beat: Tensor  # (batch, frames): the place in beats; bars start at multiples of 4
    intensity: Tensor  # (batch, frames): log loudness about the mean, from -0.4 to 0.2
    style: Tensor  # (batch,): an index into Prior.styles
    mix: Tensor  # (batch,): 1 for a full band, 0 for drums alone
    clarity: Tensor  # (batch,): how far onsets on the beat outweigh those off it, from -1 to 1
    known: Tensor  # (batch, frames, LATENT): latents to continue
    draft: Tensor  # (batch, frames, LATENT): the same notes, as the synthesiser plays them
    motion: Tensor | None = None  # from Prior.read_motion; a row of zeros is no dance


def _angles(beat: Tensor, periods: tuple[float, ...]) -> Tensor:
    return beat[..., None] % max(periods) * 2 * torch.pi / beat.new_tensor(periods)


class Prior(Model):
    kind = "prior"

    def __init__(
        self, styles: list[str], width: int = 512, depth: int = 8, parts: int = 0, bands: int = 2, drafts: bool = False
    ) -> None:
        """With 0 parts, it has no HSF encoder and takes no notice of the dance."""
        super().__init__(styles=styles, width=width, depth=depth, parts=parts, bands=bands, drafts=drafts)
        self.styles = styles
        self.read = nn.Linear(PATCH * LATENT, width)
        self.read_known = nn.Linear(PATCH * (LATENT + 1), width)
        self.read_beat = nn.Sequential(
            nn.Linear(PATCH * (2 * len(_PERIODS) + 3), width), nn.SiLU(), nn.Linear(width, width)
        )
        self.read_style = nn.Embedding.from_pretrained(torch.zeros(len(styles) + 1, 256), freeze=False)
        self.read_rest = nn.Linear(32 + 4, 256)
        self.modulate = nn.Sequential(nn.SiLU(), nn.Linear(256, 256), nn.SiLU(), nn.Linear(256, 6 * width))
        self.blocks = nn.ModuleList(TransformerBlock(width) for _ in range(depth))
        self.write = nn.Linear(width, PATCH * LATENT)
        self.read_draft = nn.Linear(PATCH * (LATENT + 1), width, bias=False) if drafts else None
        self.trust_draft = nn.Linear(32, 1) if drafts else None
        self.hsf = HsfEncoder(parts, bands) if parts else None
        self.adapters = nn.ModuleList(Adapter(width) for _ in range(0, depth if parts else 0, _BLOCKS_AN_ADAPTER))

    def read_motion(self, cues: Tensor) -> Tensor | None:
        """The HSF tokens for `motion_cues`, one for each patch."""
        return self.hsf(cues.unflatten(1, (-1, PATCH)).mean(2)) if self.hsf else None

    def forward(self, noisy: Tensor, t: Tensor, brief: Brief) -> Tensor:
        """The velocity at flow time `t`, which runs from noise at 0 to music at 1."""
        phase = _angles(brief.beat, _PERIODS)
        tempo = 3 * (torch.gradient(brief.beat, dim=1)[0] * 15).log()[..., None]  # 0 at 120 BPM
        rhythm = torch.cat([phase.cos(), phase.sin(), tempo, optional(5 * brief.intensity[..., None])], -1)
        x = self.read(patches(noisy, PATCH)).float() + self.read_known(patches(optional(brief.known), PATCH))
        if self.read_draft:
            x = x + self.read_draft(patches(optional(brief.draft), PATCH))
        x = x + self.read_beat(patches(rhythm, PATCH))
        clock = t[:, None] * torch.logspace(0, 2, 16, device=t.device)
        rest = [clock.cos(), clock.sin(), optional(2 * brief.mix[:, None]), optional(5 * brief.clarity[:, None])]
        modulation = self.modulate(self.read_rest(torch.cat(rest, -1)) + self.read_style(brief.style + 1))[:, None]
        # Half of each head turns with the beat, so that attention finds the same place in another bar at any tempo.
        by_beat = _angles(brief.beat[:, ::PATCH], _ROTARY_PERIODS)
        by_time = time_angles(x.shape[1], HEAD_WIDTH // 2 - len(_ROTARY_PERIODS), x.device).expand(len(x), -1, -1)
        angles = torch.cat([by_beat, by_time], -1)[:, None]
        for number, block in enumerate(self.blocks):
            if brief.motion is not None and number % _BLOCKS_AN_ADAPTER == 0:
                x = self.adapters[number // _BLOCKS_AN_ADAPTER](x, brief.motion)
            x = block(x, angles, modulation)
        velocity = self.write(rms_norm(x)).float().reshape(noisy.shape)
        if self.trust_draft:  # a short cut, so that the blocks need only learn how a performance differs
            trust = 0.4 * (1 - t[:, None]) + 0.3 * self.trust_draft(torch.cat(rest[:2], -1))
            velocity = velocity + trust[..., None] * brief.draft.nan_to_num()
        return velocity
