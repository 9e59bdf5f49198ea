"""Trains the lift: python -m dance_core.pose.lift.training AISTPP RUN_FOLDER"""

from pathlib import Path

import torch
from torch import Tensor, nn

from dance_core.aist import dances
from dance_core.cli.running import new_app, run
from dance_core.learning.hardware import Hardware
from dance_core.learning.training import Schedule, fit
from dance_core.learning.weights import Model
from dance_core.motion.tensors import pose_body
from dance_core.pose.lift.examples import Examples
from dance_core.pose.lift.network import Lift, Lifted

app = new_app()


def _distance(a: Tensor, b: Tensor) -> Tensor:
    return ((a - b).square().sum(-1) + 1e-8).sqrt().mean()


def loss(model: nn.Module, points: Tensor, world: Tensor, seen: Tensor, *fields: Tensor) -> Tensor:
    guess, truth = model(points, world, seen), Lifted(*fields)
    (positions, turns), (true_positions, true_turns) = pose_body(guess.rotations), pose_body(truth.rotations)
    error = positions - true_positions
    return (
        10 * _distance(positions, true_positions)
        + 10 * _distance(error[:, 1:], error[:, :-1])
        + 10 * _distance(error.diff(dim=1)[:, 1:], error.diff(dim=1)[:, :-1])
        + 0.7 * _distance(turns.flatten(-2), true_turns.flatten(-2))
        + 0.5 * _distance(guess.rotations.flatten(-2), truth.rotations.flatten(-2))
        + 0.4 * _distance(guess.velocity, truth.velocity)
        + 2 * (guess.height - truth.height).abs().mean()
        + 0.5 * _distance(guess.camera, truth.camera)
    )


@app.command()
def train(
    aistpp: Path,
    folder: Path,
    steps: int = 12_000,
    batch: int = 24,
    device: str = "auto",
    devices: int = 1,
    nodes: int = 1,
    precision: str = "32",
) -> None:
    """Train on the AIST++ training split, and write lift.safetensors into FOLDER."""
    training, tuning = (Examples(dance.read() for dance in dances(aistpp, split)) for split in ("train", "tune"))

    def score(model: Model) -> dict[str, float]:
        points, world, seen, rotations, *_ = (tensor.to(model.device) for tensor in tuning.draw(256, vary=False))
        error = _distance(pose_body(model(points, world, seen).rotations)[0], pose_body(rotations)[0])
        return {"tune_millimetres": 1000 * float(error)}

    torch.manual_seed(0)
    fit(
        Lift(),
        lambda _: training.draw(batch),
        loss,
        Schedule(steps, rate=3e-3),
        folder,
        score,
        Hardware(device, devices, nodes, precision),
    )


if __name__ == "__main__":
    run(app)
