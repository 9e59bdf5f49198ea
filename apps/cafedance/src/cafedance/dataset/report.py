"""The report and the dataset card."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from cafedance.dataset.layout import VERSION, Layout, Options
from cafedance.dataset.verdicts import Outcome
from cafedance.knowledge.base import KnowledgeBase
from dance_core.atomic import atomic
from dance_core.pose.poses import RATE


@dataclass(frozen=True)
class Tally:
    """What was kept of one culture."""

    culture: str
    files: int
    train: int
    test: int
    minutes: float


def tallies(outcomes: Sequence[Outcome]) -> list[Tally]:
    kept = [(verdict, outcome) for outcome in outcomes for verdict in outcome.kept]
    result = []
    for culture in sorted({verdict.culture for verdict, _ in kept}):
        own = [(verdict.window, outcome) for verdict, outcome in kept if verdict.culture == culture]
        splits, reached, frames = Counter(outcome.split for _, outcome in own), dict[tuple[str, str], int](), 0
        for window, _ in own:  # an overlap counts once
            end = window.offset + window.frames
            frames += end - max(window.offset, reached.get((window.shard, window.run), 0))
            reached[window.shard, window.run] = end
        result.append(
            Tally(culture, len({o.source.name for _, o in own}), splits["train"], splits["test"], frames / RATE / 60)
        )
    return result


def write_report(
    layout: Layout, outcomes: Sequence[Outcome], knowledge: KnowledgeBase, options: Options, threshold: float
) -> None:
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "pages"),
        autoescape=select_autoescape(["html", "md"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["counted"] = lambda values: Counter(values).most_common()
    pages.filters["cell"] = lambda text: "".join(f"\\{c}" if c in "\\|[]`*_" else c for c in " ".join(text.split()))
    facts = {"outcomes": outcomes, "tallies": tallies(outcomes), "knowledge": knowledge, "options": options}
    facts |= {"threshold": threshold, "version": VERSION, "name": Path(options.vit or "none").name}
    for template, path in (("report.html", layout.report), ("card.md", layout.folder / "README.md")):
        with atomic(path) as partial:
            partial.write_text(pages.get_template(template).render(facts), "utf-8")
