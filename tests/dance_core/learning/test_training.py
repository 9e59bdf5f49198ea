import subprocess
import sys

import pytest
import torch

from dance_core.learning.weights import load_tensors

SCRIPT = """
import os, signal, sys, torch
from pathlib import Path
from dance_core.learning.blocks import ConvBlock
from dance_core.learning.hardware import Hardware
from dance_core.learning.training import Schedule, fit
from dance_core.learning.weights import Model

class Toy(Model):
    kind = "toy"
    def __init__(self):
        super().__init__()
        self.blocks = ConvBlock(8)
    def forward(self, x):
        return self.blocks(x)

folder, devices, precision, fatal = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3], int(sys.argv[4])
def draw(step):
    if step == fatal:
        os.kill(os.getpid(), signal.SIGKILL)
    return (torch.randn(4, 6, 8),)

torch.manual_seed(0)
model = Toy()
loss = lambda model, x: (model(x) - x.abs()).square().mean()
fit(model, draw, loss, Schedule(36, 0.05), folder, lambda _: {}, Hardware("cpu", devices, 1, precision))
model.save(folder / f"process-{os.environ.get('LOCAL_RANK', 0)}.safetensors")
"""


@pytest.fixture
def train(tmp_path):
    def run(name, devices=1, precision="32", fatal=-1):
        (tmp_path / "toy.py").write_text(SCRIPT)
        command = [sys.executable, "toy.py", name, str(devices), precision, str(fatal)]
        lines = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=200).stdout.splitlines()
        files = sorted((tmp_path / name).glob("process-*"))
        return lines, [torch.cat([x.flatten() for x in load_tensors(path, "toy")[1].values()]) for path in files]

    return run


def test_a_killed_run_resumes_to_the_same_weights(train):
    _, [whole] = train("whole")
    assert train("killed", fatal=20)[1] == []
    lines, [resumed] = train("killed")
    assert lines[0].startswith('{"step": 21,')
    assert torch.equal(resumed, whole)


def test_two_processes_in_mixed_precision_learn_one_model(train):
    lines, (first, second) = train("two", 2, "bf16-mixed")
    losses = [float(line.rstrip("}").split()[-1]) for line in lines]
    assert len(losses) == 12
    assert losses[-1] < 0.6 * losses[0]
    assert torch.equal(first, second)
