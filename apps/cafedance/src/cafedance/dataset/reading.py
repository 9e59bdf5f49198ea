"""A built dataset, as a torch Dataset of windows and as whole stretches of dance."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import torch
import torch.nn.functional as F
from safetensors import SafetensorError, safe_open
from torch import Tensor
from torch.utils.data import Dataset

from cafedance.dataset.index import read_index
from cafedance.dataset.layout import WINDOW, Layout
from dance_core.errors import DanceError
from dance_core.names import choose
from dance_core.pose.poses import RATE

_FRAME_SHAPES = {"landmarks": (33, 4), "rotations": (24, 4), "root": (3,), "audio": (35,)}


class DanceDataset(Dataset[dict[str, Any]]):
    """The kept windows of the `train` or `test` split, or of `all`. `rows` has each one's line of the index.

    Every item has the same keys and shapes, so the default DataLoader batches them. What a window lacks is zeros.
    """

    def __init__(self, folder: Path | str, split: str = "train", *, with_dropped: bool = False) -> None:
        self._layout, split = Layout(Path(folder)), choose("split", split, ("train", "test", "all"))
        rows, self._attributes = read_index(self._layout)
        self.cultures = sorted({row["culture"] for row in rows if row["kept"] or with_dropped})
        self.rows = [r for r in rows if r["frames"] and (r["kept"] or with_dropped) and split in (r["split"], "all")]
        videos = [row for row in self.rows if row["kind"] == "video"]
        self._no_appearance = (
            0 * self._arrays(videos[0], 0, 0).get("appearance", torch.zeros(0)) if videos else torch.zeros(0)
        )

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> dict[str, Any]:
        row = self.rows[index]
        arrays, frames = self._arrays(row, row["offset"], row["offset"] + row["frames"]), torch.arange(WINDOW)
        item: dict[str, Any] = {}
        for name, shape in _FRAME_SHAPES.items():
            values = arrays.get(name, torch.zeros(0, *shape))
            item[name] = F.pad(values, (0, 0) * len(shape) + (0, WINDOW - len(values)))
        item["mask"] = frames < row["frames"]
        item["beats"] = torch.isin(frames, (arrays["beats"] * RATE).round().long()) & item["mask"]
        item |= {"has_audio": "audio" in arrays, "appearance": arrays.get("appearance", self._no_appearance)}
        item |= {
            "label": self.cultures.index(row["culture"]),
            "attributes": torch.tensor(self._attributes[row["culture"]]),
        }
        return item | {name: row[name] for name in ("culture", "confidence", "source", "start", "dancers", "formation")}

    def stretches(self) -> Iterator[tuple[str, dict[str, Tensor]]]:
        """Each culture and the arrays of windows that touch, joined up again. `beats` is in seconds."""
        for _, group in groupby(self.rows, lambda row: (row["shard"], row["run"], row["culture"])):
            spans: list[list[int]] = []
            for row in group:
                if spans and row["offset"] <= spans[-1][1]:
                    spans[-1][1] = row["offset"] + row["frames"]
                else:
                    spans.append([row["offset"], row["offset"] + row["frames"]])
            yield from ((row["culture"], self._arrays(row, *span)) for span in spans)

    def _arrays(self, row: dict[str, Any], start: int, end: int) -> dict[str, Tensor]:
        path, run = self._layout.folder / "shards" / Path(row["shard"]).name, row["run"] + "/"
        try:
            with safe_open(path, "pt") as file:
                stored = {name.removeprefix(run): file.get_slice(name) for name in file.keys() if name.startswith(run)}  # noqa: SIM118
                arrays = {name: values[start:end].clone() for name, values in stored.items() if name in _FRAME_SHAPES}
                if "appearance" in stored:
                    arrays["appearance"] = stored["appearance"][row["number"]].clone()
                return arrays | {"beats": stored["beats"][:] - start / RATE}
        except (FileNotFoundError, SafetensorError, KeyError) as error:
            raise DanceError(
                f"{path}: it is missing or damaged. Remove it, and run cafe-build-dataset again."
            ) from error
