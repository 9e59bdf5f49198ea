"""The Parquet index: one row for each window, kept or not."""

import json
from collections.abc import Sequence
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from cafedance.dataset.layout import VERSION, Layout
from cafedance.dataset.verdicts import Outcome
from cafedance.knowledge.base import KnowledgeBase
from dance_core.atomic import atomic
from dance_core.errors import DanceError

_COLUMNS = {
    "string": "source digest kind split culture label_from guess reason formation beat_from shard run",
    "float64": "confidence start bpm",
    "int32": "frames offset number shot dancer dancers",
    "bool": "kept",
}


def write_index(layout: Layout, outcomes: Sequence[Outcome], knowledge: KnowledgeBase) -> None:
    """The metadata has each culture's attributes, so that the dataset needs no knowledge base beside it."""
    rows, numbers = [], dict[tuple[str, str], int]()
    for outcome in outcomes:
        for verdict in outcome.verdicts:
            assert outcome.record
            run = verdict.window.shard, verdict.window.run
            numbers[run] = numbers.get(run, -1) + 1
            source = {"source": outcome.source.name, "digest": outcome.source.digest, "kind": outcome.record.kind}
            place = {"split": outcome.split, "kept": not verdict.reason, "number": numbers[run]}
            rows.append(vars(verdict) | verdict.window.model_dump() | source | place)
    attributes = {culture: knowledge.vector(culture).tolist() for culture in sorted({row["culture"] for row in rows})}
    metadata = {
        "format_version": str(VERSION),
        "attributes": json.dumps(attributes),
        "vocabulary": json.dumps(knowledge.vocabulary),
    }
    schema = pa.schema([(name, kind) for kind, names in _COLUMNS.items() for name in names.split()], metadata)
    with atomic(layout.index) as partial, partial.open("wb") as file:
        pq.write_table(pa.Table.from_pylist(rows, schema), file)


def read_index(layout: Layout) -> tuple[list[dict[str, Any]], dict[str, list[float]]]:
    """The rows, and each culture's attributes."""
    layout.manifest()
    try:
        with layout.index.open("rb") as file:
            table = pq.ParquetFile(file).read()
        return table.to_pylist(), json.loads(table.schema.metadata[b"attributes"])
    except (FileNotFoundError, pa.ArrowInvalid, KeyError, TypeError) as error:
        raise DanceError(
            f"{layout.index}: it is missing or damaged. Run cafe-build-dataset again to finish it."
        ) from error
