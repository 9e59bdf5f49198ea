"""An evaluation's scores as Markdown tables."""

from collections.abc import Mapping

from cyclestardance.evaluate import Scores, overall
from dance_core.cli.console import Report
from dance_core.cli.markdown import table


def every_pair(scores: Mapping[tuple[str, str], Scores]) -> Report:
    styles, mean = list(dict.fromkeys(source for source, _ in scores)), overall(scores)
    parts = [
        table(
            [f"{measure}, from / to", *styles], ([a, *(getattr(scores[a, b], measure) for b in styles)] for a in styles)
        )
        for measure in ("style", "content", "foot_slide")
    ]
    text = "\n\n".join([*parts, table(["over pairs of different styles", "mean"], mean._asdict().items())])
    pairs = [{"from": source, "to": target, **cell._asdict()} for (source, target), cell in scores.items()]
    return Report(text, {"overall": mean._asdict(), "pairs": pairs}, when_quiet=text)


def directions(scores: Mapping[tuple[str, str, str], Scores]) -> Report:
    rows = ([*key, cell.fmd, cell.fpd, cell.style, cell.content] for key, cell in scores.items())
    text = "\n" + table(["from", "to", "model", "FMD", "FPD", "style", "content"], rows)
    facts = [dict(zip(("from", "to", "model"), key, strict=True)) | cell._asdict() for key, cell in scores.items()]
    return Report(text, {"directions": facts}, when_quiet=text)
