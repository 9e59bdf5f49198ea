"""Builds a dataset from a folder, or brings one up to date."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cafedance.dataset.corrections import DROP, read_corrections, write_template
from cafedance.dataset.extraction import shared_extractor
from cafedance.dataset.index import write_index
from cafedance.dataset.labelling import STREET, Sight
from cafedance.dataset.layout import Layout, Manifest, Options
from cafedance.dataset.report import write_report
from cafedance.dataset.survey import Source, kind_of, survey
from cafedance.dataset.verdicts import Outcome, decide
from cafedance.dataset.weak_labels import weak_labels
from cafedance.dataset.workers import extract_here, extract_on_dask
from cafedance.knowledge.base import UNKNOWN, KnowledgeBase
from cafedance.settings import CONFIDENCE, VITS
from dance_core.errors import DanceError
from dance_core.learning.devices import pick_device
from dance_core.pretrained import fetch
from dance_core.progress import Progress, unreported


@dataclass(frozen=True)
class Built:
    folder: Path
    outcomes: list[Outcome]
    extracted: int  # the files that were new or changed


def build_dataset(
    folder: Path | str,
    output: Path | str,
    *,
    knowledge: Path | None = None,
    corrections: Path | None = None,
    confidence: float = CONFIDENCE,
    vit: str | None = "auto",
    max_dancers: int = 8,
    show_faces: bool = False,
    cluster: int | str | None = None,
    device: str = "auto",
    force: bool = False,
    progress: Progress = unreported,
    note: Callable[[str], None] = lambda text: None,
) -> Built:
    """`cluster` is a number of worker processes, or a Dask scheduler's address. Only new or changed files are read."""
    folder, layout, traditions = Path(folder), Layout(Path(output).absolute()), KnowledgeBase.load(knowledge)
    pick_device(device)
    earlier = _claim(layout, folder)
    sources = survey(folder, layout.folder, earlier, progress)
    if earlier.digests and not force and not {source.digest for source in sources} & set(earlier.digests.values()):
        raise DanceError(f"{output}: it is a dataset of other files. Choose another -o, or add --force to replace it.")
    names = [source.name for source in sources]
    named = dict(zip(names, weak_labels(names, folder.resolve().name, traditions), strict=True))
    known, sheet = [*traditions.names, *sorted(set(filter(None, named.values())))], corrections or layout.corrections
    corrected = read_corrections(sheet, names, known, traditions.aliases) if corrections or sheet.exists() else {}

    has_pictures = any(kind_of(source.path) != "motion" for source in sources)
    options = Options(
        vit=_choose_vit(vit, earlier, note) if has_pictures else None, max_dancers=max_dancers, show_faces=show_faces
    )
    manifest = earlier if earlier.vit == options.vit else Manifest(vit=options.vit)
    manifest.digests = {source.stamp: source.digest for source in sources if source.digest}
    layout.save_manifest(manifest)
    cultures = {*filter(None, named.values()), *corrected.values()} - {DROP, UNKNOWN}
    sight = _sight(layout, manifest, options, sorted(cultures), device)
    wanted = {s.digest: s for s in reversed(sources) if s.digest and corrected.get(s.name) != DROP}
    done = {digest: layout.record(digest, options) for digest in wanted}
    new = [source for digest, source in wanted.items() if not done[digest]][::-1]
    _extract(new, layout, options, device, cluster, progress)

    progress("labelling", 0)
    records = {digest: record for digest in wanted if (record := done[digest] or layout.record(digest, options))}
    outcomes = decide(layout, sources, records, named, corrected, traditions, sight, confidence)
    write_index(layout, outcomes, traditions)
    write_report(layout, outcomes, traditions, options, confidence)
    if not layout.corrections.exists():
        write_template(layout.corrections, names)
    layout.sweep(records)
    return Built(Path(output), outcomes, len(new))


def _claim(layout: Layout, folder: Path) -> Manifest:
    if folder.resolve().is_relative_to(layout.folder.resolve()):
        raise DanceError(
            f"{layout.folder}: the videos are in this folder, so it cannot be the dataset. Choose another -o."
        )
    if layout.exists:
        return layout.manifest()
    if layout.folder.exists() and (not layout.folder.is_dir() or any(layout.folder.glob("[!.]*"))):
        raise DanceError(f"{layout.folder}: it exists, and is not a dataset. Choose another -o.")
    return Manifest()


def _choose_vit(asked: str | None, earlier: Manifest, note: Callable[[str], None]) -> str | None:
    """`auto` is the dataset's own, or else the best that can be had."""
    if asked == "auto" and earlier.vit:
        return earlier.vit
    if asked is None:
        return None
    faults = []
    for name in VITS if asked == "auto" else [str(Path(asked).absolute()) if Path(asked).is_dir() else asked]:
        try:
            fetch(name)
        except DanceError as error:
            faults.append(str(error))
        else:
            if faults:
                note(f"{faults[0]} Using {name} instead.")
            return name
    raise DanceError(f"{faults[-1]} Go online once, give a copy as --vit FOLDER, or label by motion alone: --vit none.")


def _extract(
    sources: Sequence[Source],
    layout: Layout,
    options: Options,
    device: str,
    cluster: int | str | None,
    progress: Progress,
) -> None:
    if cluster in (None, 1) or not sources:
        extract_here(sources, layout, options, device, progress)
        return
    for done, source in enumerate(extract_on_dask(sources, layout, options, device, cluster), 1):
        progress(source.name, done / len(sources))


def _sight(layout: Layout, manifest: Manifest, options: Options, cultures: Sequence[str], device: str) -> Sight:
    """What the ViT says is kept in the manifest, so that a run with nothing new need not load it."""
    if not (options.vit and cultures):
        return Sight(1, {})
    unread = [dance for dance in (*cultures, *STREET) if dance not in manifest.descriptions]
    if manifest.alike is None or (unread and manifest.descriptions):
        appearance = shared_extractor(layout, options, device).appearance
        assert appearance
        manifest.alike = appearance.alike
        manifest.descriptions |= appearance.descriptions(unread)
        layout.save_manifest(manifest)
    return Sight.of(manifest.alike, manifest.descriptions)
