"""A dataset's folder, and what is recorded of each source file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from dance_core.atomic import atomic
from dance_core.errors import DanceError

VERSION = 1
WINDOW = 150  # frames at 30 Hz


class Options(BaseModel, frozen=True):
    """What decides a file's record. A record that was made with others is made again."""

    vit: str | None = None
    max_dancers: int = 8
    show_faces: bool = False


class Window(BaseModel):
    """Up to 5 s of one dancer in one shot. Its arrays are a slice of those of its `run` in its `shard`."""

    shard: str
    run: str
    offset: int = 0  # frames into the run
    frames: int = 0
    start: float = 0.0  # seconds into the source
    shot: int = 1
    dancer: int = 1
    dancers: int = 1
    formation: str = "solo"
    bpm: float | None = None
    beat_from: Literal["music", "motion"] | None = None
    fault: str = ""  # why it cannot be learnt from, whatever its label


class Record(BaseModel):
    """It is written after the file's shards, so a file that has one is done."""

    options: Options
    kind: Literal["video", "photo", "motion"] = "video"
    seconds: float = 0.0
    shots: int = 0
    windows: list[Window] = []
    thumbnails: list[str] = []
    glimpses: int = 0  # times that someone was in view too briefly for a window
    fault: str = ""
    is_broken: bool = False  # whether the fault is that it could not be read


class Manifest(BaseModel):
    format_version: int = VERSION
    digests: dict[str, str] = {}  # from a file's name, size and times to the hash of its contents
    vit: str | None = None
    alike: float | None = None  # these two are the ViT's own, as labelling.Sight has them
    descriptions: dict[str, list[float]] = {}


@dataclass(frozen=True)
class Layout:
    folder: Path

    @property
    def index(self) -> Path:
        return self.folder / "index.parquet"

    @property
    def report(self) -> Path:
        return self.folder / "report.html"

    @property
    def corrections(self) -> Path:
        return self.folder / "corrections.csv"

    @property
    def _manifest(self) -> Path:
        return self.folder / "dataset.json"

    @property
    def exists(self) -> bool:
        return self._manifest.is_file()

    def manifest(self) -> Manifest:
        try:
            manifest = Manifest.model_validate_json(self._manifest.read_bytes())
        except (FileNotFoundError, NotADirectoryError, ValidationError) as error:
            raise DanceError(f"{self.folder}: this is not a dataset. Make one with cafe-build-dataset.") from error
        if manifest.format_version != VERSION:
            raise DanceError(f"{self.folder}: dataset format {manifest.format_version} needs a newer release. Upgrade.")
        return manifest

    def save_manifest(self, manifest: Manifest) -> None:
        _save(self._manifest, manifest)

    def record(self, digest: str, options: Options) -> Record | None:
        """None if it is absent, spoilt or made with other options, or if any file that it names is absent."""
        try:
            record = Record.model_validate_json((self.folder / "records" / f"{digest}.json").read_bytes())
        except (FileNotFoundError, ValidationError):
            return None
        is_whole = all((self.folder / name).is_file() for name in _files_of(record))
        return record if is_whole and record.options == options else None

    def save_record(self, digest: str, record: Record) -> None:
        _save(self.folder / "records" / f"{digest}.json", record)

    def sweep(self, records: dict[str, Record]) -> None:
        """Remove what no source has any more, so that a video that is withdrawn leaves nothing behind."""
        wanted = {name for digest, record in records.items() for name in (f"records/{digest}.json", *_files_of(record))}
        for part, suffix in (("records", ".json"), ("shards", ".safetensors"), ("thumbnails", ".jpg")):
            for path in (self.folder / part).glob(f"*{suffix}"):
                if f"{part}/{path.name}" not in wanted:
                    path.unlink()


def _files_of(record: Record) -> set[str]:
    return {*record.thumbnails, *(window.shard for window in record.windows)}


def _save(path: Path, model: BaseModel) -> None:
    with atomic(path) as partial:
        partial.write_text(model.model_dump_json(), "utf-8")
