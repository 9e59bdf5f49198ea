"""Trains the beat network: python -m dance_core.audio.beat_training MUSIC RUN_FOLDER"""

from collections.abc import Sequence
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from dance_core.audio.beat_network import BANDS, FRAME_RATE, BeatNetwork, band_powers
from dance_core.audio.corpus import Track, tracks
from dance_core.cli.running import new_app, run
from dance_core.learning.hardware import Hardware
from dance_core.learning.randomness import per_row, uniform, wander
from dance_core.learning.training import Schedule, fit
from dance_core.learning.weights import Model

_FRAMES, _BEAT_WIDTH = 360, 0.018

app = new_app()


class Excerpts:
    def __init__(self, music: Sequence[Track]) -> None:
        powers = [band_powers(track.read()) for track in music]
        self._powers, self._length = torch.cat(powers), torch.tensor([len(power) for power in powers])
        self._start = self._length.cumsum(0) - self._length
        self._first, self._period = torch.tensor([(t.first_downbeat, 60 / t.bpm) for t in music]).T * FRAME_RATE
        self._weight = self._length.sqrt() * torch.tensor([3.0 if track.is_mix else 1.0 for track in music])

    def _cut(self, period: Tensor, place: Tensor) -> Tensor:
        """Random tracks, re-timed to this many frames a beat, at these places in beats plus a whole number."""
        room = (self._length - 2 - self._first) / self._period - place[:, -1:]
        suits = torch.exp(-(((self._period / period).log() / 0.2) ** 2)) * (room > 0) * self._weight
        track = torch.multinomial(suits + 1e-20, 1)
        place = place + (per_row(place, 0, 1) * room.gather(1, track).relu()).floor()
        frame = (self._first[track] + place * self._period[track]).minimum(self._length[track] - 2)
        index = self._start[track] + frame.long()
        return self._powers[index].lerp(self._powers[index + 1], frame.frac()[..., None])

    def draw(self, batch: int) -> tuple[Tensor, Tensor]:
        """Band powers as a phone in a room might hear them, and how near each frame is to a beat."""
        period = 60 * FRAME_RATE / (uniform(0, 1, batch, 1).mul(0.85).exp() * 72)
        place = uniform(0, 1, batch, 1) + torch.arange(_FRAMES) / period
        powers = self._cut(period, place)
        powers = powers + self._cut(period, place) * per_row(powers, -1, 1).relu()
        powers = powers + powers.roll(1, 0) * per_row(powers, -0.4, 0.15).relu()  # voices that ignore the beat
        bands = (torch.arange(BANDS) + uniform(-2, 2, batch, 1, 1)).round().long().clamp(0, BANDS - 1)
        powers = powers.gather(2, bands.expand_as(powers))
        tail = (-torch.arange(30).flip(0) / uniform(2, 12, batch, 1, 1)).exp() * uniform(-0.15, 0.1, batch, 1, 1).relu()
        echoes = F.conv1d(F.pad(powers.permute(2, 0, 1), (29, 0)), tail, groups=batch).permute(1, 2, 0)
        colour = (
            1.2 * wander(powers.mT, 8)[:, None] - (uniform(-15, 10, batch, 1, 1) - torch.arange(BANDS)).relu() * 0.8
        )
        powers = (powers + echoes) * colour.exp()
        powers = powers / powers.mean((1, 2), keepdim=True).clamp_min(1e-3) * per_row(powers, -1.5, 0.7).exp()
        powers = powers + per_row(powers, -14, -3).exp() * (0.5 * torch.randn_like(powers)).exp()
        return powers, torch.exp(-((((place + 0.5) % 1 - 0.5) * period / FRAME_RATE / _BEAT_WIDTH) ** 2) / 2)


def loss(model: nn.Module, powers: Tensor, nearness: Tensor) -> Tensor:
    return F.binary_cross_entropy_with_logits(model(powers), nearness)


@app.command()
def train(
    music: Path,
    folder: Path,
    steps: int = 6000,
    batch: int = 16,
    device: str = "auto",
    devices: int = 1,
    nodes: int = 1,
    precision: str = "32",
) -> None:
    """Train on the tracks of MUSIC/tracks.csv that are not set aside, and write beats.safetensors into FOLDER."""
    training = Excerpts([track for track in tracks(music) if not track.is_set_aside])
    aside = Excerpts([track for track in tracks(music) if track.is_set_aside])

    def score(model: Model) -> dict[str, float]:
        return {"aside_loss": float(loss(model, *(tensor.to(model.device) for tensor in aside.draw(256))))}

    torch.manual_seed(0)
    fit(
        BeatNetwork(),
        lambda _: training.draw(batch),
        loss,
        Schedule(steps, rate=4e-3),
        folder,
        score,
        Hardware(device, devices, nodes, precision),
    )


if __name__ == "__main__":
    run(app)
