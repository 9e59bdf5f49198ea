"""Each measure of motion on real dance, beside a control in which it should find nothing."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from benchmarks.tables import data_folder, print_head, print_row
from dance_core.aist import dances
from dance_core.metrics import alignment, physics, transfer
from dance_core.metrics.dance_features import geometric_features, kinetic_features
from dance_core.metrics.frechet import diversity, fid
from dance_core.metrics.style_judge import StyleJudge
from dance_core.motion.foot_locking import lock_feet


def main(data: Path) -> None:
    test, judge, random = dances(data / "aistpp", "test"), StyleJudge.load(), np.random.default_rng(0)
    motions = [dance.read() for dance in test]
    beats = [np.arange(dance.first_beat, 60, 60 / dance.bpm) for dance in test]
    unrelated = [np.arange(random.uniform(0, 1), 60, 60 / random.uniform(80, 135)) for _ in test]

    def row(name: str, real: ArrayLike, control: str = "", value: ArrayLike | None = None) -> None:
        figures = np.array(real).mean(), np.mean(np.array(real)[[dance.is_freestyle for dance in test]])
        print_row(
            [name, *(f"{x:.3f}" for x in figures), "" if value is None else f"{np.array(value).mean():.3f}, {control}"]
        )

    print_head("Measure", f"Real ({len(test)} test dances)", "Freestyles only", "Control")
    right = [judge(motion) == dance.style for motion, dance in zip(motions, test, strict=True)]
    row("Style", right, "chance", 0.1)
    others = [transfer.content(motion, motions[random.integers(len(motions))]) for motion in motions]
    row("Content", [transfer.content(motion, motion) for motion in motions], "another dance", others)
    locked = [physics.foot_slide(lock_feet(motion)) for motion in motions]
    row("Foot slide, m/s", [physics.foot_slide(motion) for motion in motions], "after foot locking", locked)
    row("PFC", [physics.pfc(motion) for motion in motions])
    for measure in (alignment.beat_locking, alignment.beat_gain, alignment.beat_alignment, alignment.pause_alignment):
        real, control = (list(map(measure, motions, times)) for times in (beats, unrelated))
        row(measure.__name__.replace("_", " ").capitalize(), real, "unrelated beats", control)

    print_head("Features", "FID of the test split to the training split", "Diversity of the test split")
    reference = [dance.read() for dance in dances(data / "aistpp", "train")]
    for name, extract in (
        ("Kinetic", kinetic_features),
        ("Kinetic, legacy", lambda motion: kinetic_features(motion, legacy=True)),
        ("Geometric", geometric_features),
    ):
        ours, theirs = (np.array([extract(motion[:]) for motion in group]) for group in (motions, reference))
        print_row([name, fid(ours, theirs), diversity(ours, theirs)])


if __name__ == "__main__":
    main(data_folder(__doc__))
