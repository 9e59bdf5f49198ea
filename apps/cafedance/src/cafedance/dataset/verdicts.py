"""What becomes of each file and each window: its culture, its split, and whether it is kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from safetensors import safe_open

from cafedance.dataset.corrections import DROP
from cafedance.dataset.duplicates import repeated_windows
from cafedance.dataset.labelling import Evidence, Labeller, Sight
from cafedance.dataset.layout import Layout, Record, Window
from cafedance.dataset.splitting import split_sources
from cafedance.dataset.survey import Source
from cafedance.knowledge.base import UNKNOWN, KnowledgeBase

_DROPPED = "dropped by a correction."


@dataclass
class Verdict:
    window: Window
    culture: str = UNKNOWN
    confidence: float = 0.0
    label_from: str = "none"  # or name, model or correction
    guess: str | None = None  # the likeliest culture, however unsure
    reason: str = ""  # why it is not kept

    def label(self, culture: str, confidence: float, origin: str, threshold: float) -> None:
        self.guess, self.confidence, self.label_from = culture, round(float(confidence), 3), origin
        self.culture = culture if self.confidence >= threshold else UNKNOWN


@dataclass
class Outcome:
    """One file's. A file with a `fault` has no verdicts."""

    source: Source
    record: Record | None
    fault: str = ""
    verdicts: list[Verdict] = field(default_factory=list)
    split: str = ""

    @property
    def kept(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if not verdict.reason]

    @property
    def is_broken(self) -> bool:
        return self.record.is_broken if self.record else self.fault != _DROPPED

    @property
    def culture(self) -> str:
        cultures = [verdict.culture for verdict in self.verdicts if verdict.culture != UNKNOWN]
        return max(sorted(cultures), key=cultures.count, default=UNKNOWN)


def decide(
    layout: Layout,
    sources: Sequence[Source],
    records: Mapping[str, Record],
    names: Mapping[str, str | None],
    corrections: Mapping[str, str],
    knowledge: KnowledgeBase,
    sight: Sight,
    threshold: float,
) -> list[Outcome]:
    """`names` and `corrections` go from a source's name to a culture."""
    outcomes, first = [Outcome(source, records.get(source.digest)) for source in sources], dict[str, Outcome]()
    # Of exact copies, the one that the user has said most about stands for them all.
    for outcome in sorted(outcomes, key=lambda o: (o.source.name not in corrections, not names[o.source.name])):
        original = first.setdefault(outcome.source.digest, outcome)
        outcome.fault = _fault(outcome, original, corrections)
        outcome.verdicts = [Verdict(w) for w in outcome.record.windows] if outcome.record and not outcome.fault else []
    usable = {o.source.digest: o for o in sorted(outcomes, key=lambda o: o.source.digest) if o.verdicts}
    if not usable:
        return outcomes
    evidence = _evidence(layout, usable)
    _label(list(usable.values()), evidence, names, corrections, knowledge, sight, threshold)
    alike = set()
    for digest, number, original_digest in repeated_windows(layout, records, _likenesses(evidence)):
        copy, source = usable[digest], usable[original_digest]
        alike.add((digest, original_digest))
        if source.culture != UNKNOWN or copy.culture == UNKNOWN:
            copy.verdicts[number].reason = f"a duplicate of footage in {source.source.name}"
    for verdict in (verdict for outcome in usable.values() for verdict in outcome.verdicts):
        verdict.reason = verdict.reason or verdict.window.fault or _doubt(verdict)
    for digest, split in split_sources({d: o.culture if o.kept else "" for d, o in usable.items()}, alike).items():
        usable[digest].split = split
    return outcomes


def _fault(outcome: Outcome, original: Outcome, corrections: Mapping[str, str]) -> str:
    if not outcome.source.digest:
        return "it cannot be opened. Check its permissions, or where its link leads."
    if corrections.get(outcome.source.name) == DROP:
        return _DROPPED
    if outcome.record is None:
        return "reading it stopped the worker. The next run will try again."
    return outcome.record.fault or ("" if original is outcome else f"a duplicate of {original.source.name}.")


def _doubt(verdict: Verdict) -> str:
    if verdict.culture != UNKNOWN:
        return ""
    return {
        "none": "no file has a label to learn from",
        "name": "it is unlike the others of its name",
        "model": "no label is sure enough",
        "correction": "a correction says that its culture is unknown",
    }[verdict.label_from]


def _label(
    outcomes: Sequence[Outcome],
    evidence: Evidence,
    names: Mapping[str, str | None],
    corrections: Mapping[str, str],
    knowledge: KnowledgeBase,
    sight: Sight,
    threshold: float,
) -> None:
    rows = [(verdict, outcome.source.name) for outcome in outcomes for verdict in outcome.verdicts]
    said = [corrections.get(name) or names[name] for _, name in rows]
    # An onlooker is not an example of the dance.
    examples = [
        None if s == UNKNOWN or (v.window.fault and v.window.frames) else s
        for s, (v, _) in zip(said, rows, strict=True)
    ]
    if not any(examples):
        examples = [None if label == UNKNOWN else label for label in said]
    if any(examples):
        labeller = Labeller(evidence, examples, knowledge, sight)
        for (verdict, _), label, trust, guess, sureness in zip(
            rows, said, labeller.confidence_in_names(), *labeller(evidence), strict=True
        ):
            verdict.label(*((label, trust, "name") if label else (guess, sureness, "model")), threshold)
    for verdict, name in rows:
        if name in corrections:
            verdict.label(corrections[name], corrections[name] != UNKNOWN, "correction", 0)


def _evidence(layout: Layout, outcomes: Mapping[str, Outcome]) -> Evidence:
    columns: dict[str, list[np.ndarray | None]] = {"appearance": [], "movement": []}
    for outcome in outcomes.values():
        windows = [(verdict.window.shard, verdict.window.run) for verdict in outcome.verdicts]
        for shard, run in dict.fromkeys(windows):
            with safe_open(layout.folder / shard, "np") as file:
                for name, column in columns.items():
                    is_there = f"{run}/{name}" in file.keys()  # noqa: SIM118
                    column.extend(
                        file.get_tensor(f"{run}/{name}") if is_there else [None] * windows.count((shard, run))
                    )

    def stacked(column: list[np.ndarray | None]) -> np.ndarray:
        blank = np.nan * next((row for row in column if row is not None), np.zeros(1, np.float32))
        return np.stack([blank if row is None else row for row in column])

    sources = np.repeat(list(outcomes), [len(outcome.verdicts) for outcome in outcomes.values()])
    return Evidence(sources, *map(stacked, columns.values()))


def _likenesses(evidence: Evidence) -> dict[str, np.ndarray]:
    """Each source's mean features, of length 1."""
    features = (
        evidence.appearance
        if np.isfinite(evidence.appearance).any()
        else evidence.movement - np.nanmean(evidence.movement, 0)
    )
    means = {
        str(source): np.nan_to_num(features[evidence.sources == source].mean(0))
        for source in np.unique(evidence.sources)
    }
    return {source: mean / (np.linalg.norm(mean) + 1e-9) for source, mean in means.items()}
