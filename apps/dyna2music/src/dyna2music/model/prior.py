"""The music prior: flow matching over the codec's latents, told the beat's place in every frame."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from dance_core.learning.blocks import HEAD_WIDTH, TransformerBlock, rms_norm, time_angles
from dance_core.learning.weights import Model
from dyna2music.model.codec import LATENT

PATCH, WINDOW = 2, 480  # in latent frames
# In beats.
_PERIODS = (1 / 8, 1 / 4, 1 / 3, 1 / 2, 1, 2, 4, 8, 16)
_ROTARY_PERIODS = (1 / 2, 1, 1, 2, 2, 4, 4, 4, 8, 8, 16, 16, 32, 64, 128, 256)
LONGEST_PERIOD = 256


@dataclass(frozen=True)
class Brief:
    """What the music is to be. NaN, or -1 for the style, leaves a field to the model."""

    beat: Tensor  # (batch, frames): the place in beats; bars start at multiples of 4
    intensity: Tensor  # (batch, frames): log loudness about the mean, from -0.4 to 0.2
    style: Tensor  # (batch,): an index into Prior.styles
    mix: Tensor  # (batch,): 1 for a full band, 0 for drums alone
    clarity: Tensor  # (batch,): how far onsets on the beat outweigh those off it, from -1 to 1
    known: Tensor  # (batch, frames, LATENT): latents to continue


def _optional(x: Tensor) -> Tensor:
    return torch.cat([x.nan_to_num(), x[..., :1].isnan().float()], -1)


def _patches(x: Tensor) -> Tensor:
    return x.reshape(len(x), x.shape[1] // PATCH, -1)


def _angles(beat: Tensor, periods: tuple[float, ...]) -> Tensor:
    return beat[..., None] % max(periods) * 2 * torch.pi / beat.new_tensor(periods)


class Prior(Model):
    kind = "prior"

    def __init__(self, styles: list[str], width: int = 512, depth: int = 8) -> None:
        super().__init__(styles=styles, width=width, depth=depth)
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

    def forward(self, noisy: Tensor, t: Tensor, brief: Brief) -> Tensor:
        """The velocity at flow time `t`, which runs from noise at 0 to music at 1."""
        phase = _angles(brief.beat, _PERIODS)
        tempo = 3 * (torch.gradient(brief.beat, dim=1)[0] * 15).log()[..., None]  # 0 at 120 BPM
        rhythm = torch.cat([phase.cos(), phase.sin(), tempo, _optional(5 * brief.intensity[..., None])], -1)
        x = self.read(_patches(noisy)).float() + self.read_known(_patches(_optional(brief.known)))
        x = x + self.read_beat(_patches(rhythm))
        clock = t[:, None] * torch.logspace(0, 2, 16, device=t.device)
        rest = [clock.cos(), clock.sin(), _optional(2 * brief.mix[:, None]), _optional(5 * brief.clarity[:, None])]
        modulation = self.modulate(self.read_rest(torch.cat(rest, -1)) + self.read_style(brief.style + 1))[:, None]
        # Half of each head turns with the beat, so that attention finds the same place in another bar at any tempo.
        by_beat = _angles(brief.beat[:, ::PATCH], _ROTARY_PERIODS)
        by_time = time_angles(x.shape[1], HEAD_WIDTH // 2 - len(_ROTARY_PERIODS), x.device).expand(len(x), -1, -1)
        angles = torch.cat([by_beat, by_time], -1)[:, None]
        for block in self.blocks:
            x = block(x, angles, modulation)
        velocity: Tensor = self.write(rms_norm(x))
        return velocity.float().reshape(noisy.shape)
