"""Our objective, for runs far shorter than the paper's.

The adversarial and classification losses are taken on joint positions. The cycle, which a generator can satisfy by
copying, gives way to losses that say directly what must be kept: the paths of the limbs, and planted feet.
"""

import torch
import torch.nn.functional as F
from torch import Tensor

from cyclestardance.features import ANGLES, positions
from cyclestardance.model.critics import TraceCritic, traces
from cyclestardance.model.timing import blur
from cyclestardance.model.translator import Translator
from cyclestardance.training.contest import Contest, of_style
from dance_core.learning.devices import fast_precision
from dance_core.learning.rivalry import held_fixed
from dance_core.learning.training import Schedule, default_optimisers
from dance_core.motion.body import JOINT, TOES, both

_LIMBS = [JOINT["head"], *(joint for part in ("wrist", "elbow", "ankle", "knee") for joint in both(part))]
_KEPT = 0.78  # the correlation of the limbs' paths below which the generator is penalised
_SPEED_QUANTILES = (0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95)


class GuidedContest(Contest):
    centre: Tensor
    scale: Tensor
    typical: Tensor
    rhythms: Tensor

    def __init__(self, translator: Translator, examples: Tensor) -> None:
        """`examples` is a large batch of real motion."""
        critic = TraceCritic(len(translator.styles))
        super().__init__(translator, critic)
        seen = traces(examples, positions(examples)).flatten(0, 1)
        self.register_buffer("centre", seen.mean(0))
        self.register_buffer("scale", seen.std(0).clamp_min(1e-4))
        # Each style's running means: of the critic's features, and of its rhythm.
        self.register_buffer("typical", torch.zeros(len(translator.styles), critic.style.in_features))
        self.register_buffer("rhythms", torch.zeros(len(translator.styles), len(_SPEED_QUANTILES), 2))

    def optimisers(self) -> list[torch.optim.Optimizer]:
        critic = torch.optim.AdamW(self.critics.parameters(), 1e-3, betas=(0.5, 0.99), weight_decay=0.1)
        return [*default_optimisers(self.translator, Schedule(0, rate=2e-3)), critic]

    def _judge(self, motion: Tensor, joints: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        x = (traces(motion, joints) - self.centre) / self.scale
        with fast_precision(x.device):
            return self.critics(x + 0.1 * torch.randn_like(x))

    def forward(self, step: int, motion: Tensor, music: Tensor | None, source: Tensor, target: Tensor) -> Tensor:
        self.update_average(step)
        restyled = self.translate(motion, target, music)
        before, after = positions(motion), positions(restyled)

        real, logits, features = self._judge(motion, before)
        fake = self._judge(restyled.detach(), after.detach())[0]
        critics_loss = F.relu(1 - of_style(real, source)).mean() + F.relu(1 + of_style(fake, target)).mean()
        critics_loss = critics_loss + F.cross_entropy(logits, source, label_smoothing=0.05)
        # A style with several rows in the batch must still move only part of the way.
        share = max(0.05, (step + 1) ** -0.5) / source.bincount()[source]
        for means, seen in ((self.typical, features.detach()), (self.rhythms, _rhythm(before))):
            means.index_add_(0, source, torch.einsum("b,b...->b...", share, seen - means[source]))

        with held_fixed(self.critics):
            real, logits, features = self._judge(restyled, after)
        return (
            critics_loss
            - 0.7 * of_style(real, target).mean()
            + 0.6 * F.cross_entropy(logits, target)
            + 6 * F.smooth_l1_loss(features, self.typical[target], beta=0.3)
            + 2.5 * F.smooth_l1_loss(_rhythm(after), self.rhythms[target], beta=0.2)
            + 20 * F.relu(_KEPT - _agreement(before, after)).mean()
            + 2 * _slip(motion, before, after)
            + F.relu(_roughness(after) - _roughness(before)).mean()
            + 0.15 * F.l1_loss(self.translator.standardised(restyled), self.translator.standardised(motion))
        )


def _agreement(before: Tensor, after: Tensor) -> Tensor:
    """(batch,): how the limbs' slow paths correlate."""
    a, b = (blur(joints[:, :, _LIMBS].flatten(2), 3) for joints in (before, after))
    return F.cosine_similarity((a - a.mean(1, keepdim=True)).flatten(1), (b - b.mean(1, keepdim=True)).flatten(1))


def _rhythm(joints: Tensor) -> Tensor:
    """(batch, quantiles, 2): the log speeds of the wrists and of the ankles, from their holds to their snaps."""
    speed = (joints[:, :, [both("wrist"), both("ankle")]].diff(dim=1).square().sum(-1) + 1e-6).sqrt().mean(-1)
    return speed.log().quantile(speed.new_tensor(_SPEED_QUANTILES), dim=1).transpose(0, 1)


def _roughness(joints: Tensor) -> Tensor:
    """(batch,): the log ratio of jerk to speed, which jitter raises and larger moves do not."""
    jerk, speed = ((joints.diff(n=order, dim=1).square().sum(-1) + 1e-9).sqrt().mean((1, 2)) for order in (3, 1))
    return (jerk / speed).log()


def _slip(motion: Tensor, before: Tensor, after: Tensor) -> Tensor:
    """How much faster than in the source, in m/s, the lower toe moves over the floor."""
    side, forward, turn = motion[:, 1:, ANGLES + 1 :, None].unbind(2)

    def lower_toe_speed(joints: Tensor) -> Tensor:
        x, _, z = joints[:, :, TOES].unbind(-1)
        steps = torch.stack([x.diff(dim=1) + side + turn * z[:, 1:], z.diff(dim=1) + forward - turn * x[:, 1:]], -1)
        return 30 * (steps.square().sum(-1) + 1e-8).sqrt().amin(-1)

    return F.relu(lower_toe_speed(after) - lower_toe_speed(before)).mean()
