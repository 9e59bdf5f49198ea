"""Trains the prior, its HSF encoder and its adapters, by flow matching with LDC (section 3.4)."""

from collections.abc import Sequence
from dataclasses import replace

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from dance_core.learning.randomness import chance, per_row, uniform
from dance_core.learning.reel import Reel
from dance_core.learning.weights import Model
from dyna2music.model.codec import LATENT
from dyna2music.model.hsf import motion_cues
from dyna2music.model.motion_encoder import MotionEncoder
from dyna2music.model.prior import PATCH, WINDOW, Brief, Prior
from dyna2music.training.examples import Example

_MOTION_DROPOUT = 0.2


def dynamics_loss(estimate: Tensor, clean: Tensor) -> Tensor:
    """LDC: the size of each change from one frame to the next should be the true one's, whatever its direction."""
    ours, true = ((x.diff(dim=1).square().mean(-1) + 1e-6).sqrt() for x in (estimate, clean))
    return F.mse_loss(ours, true)


class Lessons:
    """Random crops of examples, with briefs that often leave something out."""

    def __init__(self, examples: Sequence[Example], prior: Prior, encoder: MotionEncoder) -> None:
        parts, bands = max(prior.config["parts"], 1), prior.config["bands"]

        @torch.no_grad()
        def row(example: Example) -> Tensor:
            points = example.points[None].to(encoder.device)
            cues = motion_cues(points, encoder(points), parts, bands)[0].flatten(1).cpu()
            whole = [example.clarity, prior.styles.index(example.style), float(example.points.isfinite().any())]
            columns = [example.beat, example.intensity, torch.tensor(whole).expand(len(cues), -1)]
            return torch.column_stack([*columns, example.latents, example.draft, cues])

        self._reel, self._parts = Reel([row(example) for example in examples]), parts

    def draw(self, batch: int) -> tuple[Tensor, ...]:
        """Most batches are of half windows, which teach as much for less."""
        frames = WINDOW if torch.rand(()) < 0.2 else WINDOW // 2
        rows = self._reel.draw(max(batch * WINDOW // 2 // frames, 1), frames, PATCH)[0]
        beat, intensity, clarity, style, has_dance = rows[..., :5].unbind(-1)
        clean, draft, cues = rows[..., 5:].tensor_split([LATENT, 2 * LATENT], -1)
        clarity, style, count = clarity[:, 0], style[:, 0].long(), len(rows)
        unknown = torch.arange(rows.shape[1])[:, None] >= rows.shape[1] * uniform(-0.8, 0.5, count, 1, 1)
        return (
            clean,
            cues.unflatten(-1, (self._parts, -1)),
            has_dance[:, 0] * ~chance(style, _MOTION_DROPOUT),
            beat,
            (intensity - intensity.mean(1, keepdim=True)).masked_fill(chance(intensity, 0.75), torch.nan),
            style.masked_fill(chance(style, 0.1), -1),
            torch.ones(count),
            (clarity + 0.04 * torch.randn(count)).masked_fill(chance(clarity, 0.2), torch.nan),
            (clean + per_row(clean, 0, 0.3) * torch.randn_like(clean)).masked_fill(unknown, torch.nan),
            draft.masked_fill(chance(draft, 0.05), torch.nan),
        )


class Objective(Model):
    """Saving it saves the prior."""

    kind = Prior.kind

    def __init__(self, prior: Prior, ldc_weight: float) -> None:
        super().__init__()
        self.prior, self._ldc_weight = prior, ldc_weight
        self.save = prior.save  # type: ignore[method-assign]

    def rivals(self) -> list[nn.Module]:
        return [self.prior]

    def forward(self, clean: Tensor, cues: Tensor, has_dance: Tensor, *told: Tensor) -> Tensor:
        flow, dynamics = self.errors(clean, cues, has_dance, *told)
        return flow + self._ldc_weight * dynamics

    def errors(self, clean: Tensor, cues: Tensor, has_dance: Tensor, *told: Tensor) -> tuple[Tensor, Tensor]:
        tokens = self.prior.read_motion(cues)
        brief = replace(Brief(*told), motion=None if tokens is None else tokens * has_dance[:, None, None])
        t = (1.2 * torch.randn_like(has_dance) - 0.4).sigmoid()
        t = torch.where(torch.rand_like(t) < 0.1, (1.1 * torch.rand_like(t) - 0.1).relu(), t)
        noise = torch.randn_like(clean)
        noisy = torch.lerp(noise, clean, t[:, None, None])
        velocity = self.prior(noisy, t, brief)
        return F.mse_loss(velocity, clean - noise), dynamics_loss(noisy + (1 - t[:, None, None]) * velocity, clean)


def grown(base: Prior, styles: Sequence[str], parts: int, bands: int) -> Prior:
    """A copy of a trained prior with these styles too, that reads a draft and a dance. What is new starts untrained."""
    styles = list(dict.fromkeys([*base.styles, *styles]))
    prior = Prior(**base.config | {"styles": styles, "parts": parts, "bands": bands, "drafts": True})
    state = {name: value.cpu() for name, value in base.state_dict().items()}
    state["read_style.weight"] = F.pad(state["read_style.weight"], (0, 0, 0, len(styles) - len(base.styles)))
    if (parts, bands) != (base.config["parts"], base.config["bands"]):
        state = {name: value for name, value in state.items() if not name.startswith(("hsf.", "adapters."))}
    if not base.config["drafts"]:  # a draft is music too, so it is first read as the prior reads music
        columns = F.pad(state["read.weight"].unflatten(1, (PATCH, LATENT)), (0, 1)).flatten(1)
        state["read_draft.weight"] = 0.4 * columns
    prior.load_state_dict(state, strict=False)
    return prior
