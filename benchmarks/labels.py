"""The builder's labels on sources that it has not seen, from weak labels on a third of the training sources."""

import csv
import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageOps
from sklearn.metrics import f1_score

from benchmarks.tables import data_folder, print_head, print_row
from cafedance.dataset.appearance import Appearance
from cafedance.dataset.labelling import STREET, Evidence, Labeller, Sight
from cafedance.dataset.runs import movement_of
from cafedance.knowledge.base import KnowledgeBase
from cafedance.settings import CONFIDENCE, VITS
from dance_core.aist import dances
from dance_core.files import read_motion
from dance_core.motion.motion import Motion
from dance_core.motion.retarget import to_body
from dance_core.video.clip import Clip
from dance_core.video.frames import read_frames

_DRAWS = 5
Labelled = tuple[Evidence, np.ndarray]


def _of_motions(motions: Iterable[tuple[Motion, str]]) -> Labelled:
    rows = [
        (n, row, label)
        for n, (motion, label) in enumerate(motions)
        for row in movement_of(to_body(motion).resampled(30))
    ]
    sources, movement, labels = map(np.array, zip(*rows, strict=True))
    return Evidence(sources, np.full((len(rows), 1), np.nan, np.float32), movement), labels


def _of_pictures(appearance: Appearance, images: Iterable[Image.Image]) -> Evidence:
    looks = np.array([appearance([image, ImageOps.mirror(image)]) for image in images])
    return Evidence(np.arange(len(looks)), looks, np.full((len(looks), 1), np.nan, np.float32))


def _labeller(evidence: Evidence, labels: np.ndarray, sight: Sight, seed: int) -> Labeller:
    sources = (
        np.random.default_rng(seed).permutation(np.unique(evidence.sources[labels == label])) for label in set(labels)
    )
    named = np.isin(evidence.sources, np.concatenate([own[: len(own) // 3] for own in sources]))
    return Labeller(evidence, np.where(named, labels, None).tolist(), KnowledgeBase.load(), sight)  # type: ignore[call-overload]


def _row(name: str, training: Labelled, test: Labelled, sight: Sight, street: Evidence | None = None) -> None:
    rows = []
    for seed in range(_DRAWS):
        labeller = _labeller(*training, sight, seed)
        guesses, confidence = map(np.array, labeller(test[0]))
        kept = confidence >= CONFIDENCE
        scores = [f1_score(test[1][these], guesses[these], average="macro") for these in (slice(None), kept)]
        rows.append([*scores, kept.mean(), *([(labeller(street)[1] >= CONFIDENCE).mean()] if street else [])])
    print_row([name, 1 / len(set(training[1])), *np.mean(rows, 0), *[""] * (street is None)])


def main(data: Path) -> None:
    print_head(
        "Held-out sources", "Chance", "Macro F1, all", "Macro F1, kept", "Share kept", "Street dance kept as folk"
    )
    training, test = (
        _of_motions((d.read()[::2], d.style) for d in dances(data / "aistpp", s)) for s in ("train", "test")
    )
    _row("AIST++ test motion", training, test, Sight(1, {}))
    folk = _of_motions((read_motion(path), path.parent.name) for path in sorted((data / "folk").glob("*/*.bvh")))
    aside = folk[0].sources % 4 == 0
    _row(
        "Indian, salsa and Thai motion",
        (folk[0][~aside], folk[1][~aside]),
        (folk[0][aside], folk[1][aside]),
        Sight(1, {}),
        test[0],
    )

    with (data / "folk" / "photos" / "labels.csv").open() as file:
        names, labels = np.array([(row["file"], row["label"]) for row in csv.DictReader(file)]).T
    aside = np.array([zlib.crc32(name.encode()) % 4 == 0 for name in names])
    videos = [Clip.open(path) for kind in ("studio", "wild") for path in sorted((data / "videos" / kind).iterdir())]
    stills = [Image.fromarray(next(read_frames(clip, start=clip.duration / 2)).image) for clip in videos]
    for vit in VITS:
        appearance = Appearance(vit, torch.device("cpu"))
        photos = _of_pictures(
            appearance, (Image.open(data / "folk" / "photos" / name).convert("RGB") for name in names)
        )
        sight = Sight.of(appearance.alike, appearance.descriptions([*sorted(set(labels)), *STREET]))
        training, test = ((photos[these], labels[these]) for these in (~aside, aside))
        _row(
            f"{aside.sum()} Indian dance photos, {Path(vit).name}",
            training,
            test,
            sight,
            _of_pictures(appearance, stills),
        )


if __name__ == "__main__":
    main(data_folder(__doc__))
