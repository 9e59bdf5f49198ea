import copy

import pytest
import torch

from dance_core.learning.muon import Muon


@pytest.mark.parametrize("shape", [(8, 24), (24, 8)])
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_it_steps_as_torchs_does_and_goes_on_from_its_state(monkeypatch, shape, dtype):
    monkeypatch.setattr("dance_core.learning.muon.fast_dtype", lambda _: dtype)
    start, *gradients = torch.randn(5, *shape, generator=torch.Generator().manual_seed(0))
    ours, theirs, unused = (start.clone().requires_grad_() for _ in range(3))
    muon = Muon([ours, unused], 0.1, 0.5)
    reference = torch.optim.Muon([theirs, unused], 0.1, 0.5, adjust_lr_fn="match_rms_adamw")
    for gradient in gradients:
        ours.grad, theirs.grad = gradient.clone(), gradient.clone()
        muon.step()
        reference.step()
        muon.load_state_dict(copy.deepcopy(reference.state_dict()))
    assert (ours - theirs).norm() < 0.03 * (theirs - start).norm()
    assert torch.equal(unused, start)
