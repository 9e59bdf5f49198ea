"""Trains the periodicity network: python -m dyna2music.training.periodicity AISTPP RUN_FOLDER"""

from pathlib import Path

import torch
from torch import Tensor, nn

from dance_core.aist import dances
from dance_core.cli.running import new_app, run
from dance_core.learning.training import Schedule, fit
from dance_core.learning.weights import Model
from dance_core.pose.poses import RATE
from dyna2music.model.periodicity import TEMPOS, Periodicity
from dyna2music.model.pulse import PHASES, WINDOW
from dyna2music.training.filming import Filming

app = new_app()


def _errors(beat: Tensor) -> tuple[Tensor, Tensor]:
    """How far each tempo (as a log ratio) and each phase (in beats) is from a window's true one."""
    frames = beat.shape[1]
    bpm = (beat[:, -1:] - beat[:, :1]) / (frames - 1) * RATE * 60
    middle = (beat[:, frames // 2, None] + beat[:, (frames - 1) // 2, None]) / 2
    phases = torch.arange(PHASES, device=beat.device) / PHASES
    return (TEMPOS.to(beat.device) / bpm).log(), (middle - phases + 0.5) % 1 - 0.5


def surprise(model: nn.Module, points: Tensor, beat: Tensor) -> Tensor:
    tempo, phase = _errors(beat)
    target = (-((tempo[:, :, None] / 0.015) ** 2) - (phase[:, None] / 0.06) ** 2).flatten(1).softmax(1)
    log_probabilities: Tensor = model(points).flatten(1)
    return -(target * log_probabilities).sum(1).mean()


@app.command()
def train(aistpp: Path, folder: Path, steps: int = 9000, batch: int = 48, device: str = "auto") -> None:
    """Train on the AIST++ training split, and write periodicity.safetensors into FOLDER."""
    training, tuning = Filming(dances(aistpp, "train")), Filming(dances(aistpp, "tune"))

    def draw(step: int) -> tuple[Tensor, Tensor]:
        # Some windows are short, as clips can be.
        return training.draw(batch, WINDOW if torch.rand(()) < 0.75 else int(torch.randint(5, 16, ())) * 12)

    def score(model: Model) -> dict[str, float]:
        points, beat = (tensor.to(model.device) for tensor in tuning.draw(16 * batch))
        best = model(points).amax(2).argmax(1, keepdim=True)
        right = _errors(beat)[0].gather(1, best).abs() < 0.025
        return {"tune_loss": float(surprise(model, points, beat)), "tune_tempo": float(right.float().mean())}

    torch.manual_seed(0)
    fit(Periodicity(), draw, surprise, Schedule(steps, rate=4e-3, decay=0.1), folder, score, device)


if __name__ == "__main__":
    run(app)
