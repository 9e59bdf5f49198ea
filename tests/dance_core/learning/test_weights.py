import pytest
import torch
from safetensors.torch import save_file

from dance_core.errors import DanceError
from dance_core.learning.devices import pick_device
from dance_core.learning.flow import euler
from dance_core.learning.hardware import Hardware
from dance_core.learning.training import Schedule, fit
from dance_core.learning.weights import Model, save_tensors


class Line(Model):
    kind = "line"

    def __init__(self, width=4):
        super().__init__(width=width)
        self.blocks = torch.nn.Sequential(torch.nn.Linear(width, width))

    def forward(self, x):
        return self.blocks(x)


def test_a_saved_model_is_small_and_nearly_the_same(tmp_path):
    model, x = Line(400), torch.randn(400)
    model.save(path := tmp_path / "line.safetensors")
    assert path.stat().st_size < 1.1 * 400 * 400
    assert torch.allclose(Line.load(path)(x), model(x), atol=0.02)


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: path.write_text("weights"), "not a safetensors file"),
        (lambda path: save_file({"a": torch.ones(1)}, path), "not written by this project"),
        (lambda path: save_file({}, path, {"format_version": "2", "kind": "line", "config": "{}"}), "newer release"),
        (lambda path: save_tensors(path, "circle", {}, {}), "holds a circle model"),
        (lambda path: save_tensors(path, "line", {"width": 5}, Line().state_dict()), "do not fit"),
    ],
)
def test_bad_weights_are_named(tmp_path, write, message):
    write(tmp_path / "bad.safetensors")
    with pytest.raises(DanceError, match=f"bad.safetensors: .*{message}"):
        Line.load(tmp_path / "bad.safetensors")


def test_an_absent_device_is_named():
    with pytest.raises(DanceError, match="no device 'cuda:99'"):
        pick_device("cuda:99")


def test_euler_follows_the_flow():
    assert euler(lambda x, t: x, torch.ones(1), 4).item() == pytest.approx(1.25**4)


def test_training_learns_and_a_stopped_run_ends_with_the_same_weights(tmp_path):
    def train(folder, stop_after=None):
        calls = iter(range(1000))

        def loss(model, x):
            if next(calls) == stop_after:
                raise KeyboardInterrupt
            return (model(x) - 0.5 * x).square().mean()

        torch.manual_seed(0)
        fit(
            Line(),
            lambda _: (torch.randn(32, 4),),
            loss,
            Schedule(240, 0.05),
            folder,
            lambda model: {},
            Hardware("cpu"),
        )
        return Line.load(folder / "line.safetensors").blocks[0].weight

    whole = train(tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "stopped", stop_after=130)
    assert torch.equal(train(tmp_path / "stopped", stop_after=125), whole)
    assert torch.allclose(whole, 0.5 * torch.eye(4), atol=0.03)
