"""Extracts many files: in this process, in several, or on a Dask cluster."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import torch

from cafedance.dataset.extraction import shared_extractor
from cafedance.dataset.layout import Layout, Options
from cafedance.dataset.survey import Source
from dance_core.errors import DanceError
from dance_core.progress import Progress

_CONNECTING_SECONDS = 10


def extract_here(sources: Sequence[Source], layout: Layout, options: Options, device: str, progress: Progress) -> None:
    extractor = shared_extractor(layout, options, device)
    for done, source in enumerate(sources):

        def told(_: str, share: float, done: int = done, name: str = source.name) -> None:
            progress(name, (done + share) / len(sources))

        told("", 0)
        extractor(source.path, source.digest, told)


def extract_on_dask(
    sources: Sequence[Source], layout: Layout, options: Options, device: str, cluster: int | str
) -> Iterator[Source]:
    """`cluster` is a number of local workers, or a scheduler's address. Gives each source as it ends.

    A file whose worker dies is given to another. One that kills several is left without a record.
    """
    from distributed import Client, KilledWorker, LocalCluster, as_completed

    with ExitStack() as stack:
        threads, address = None, cluster
        if isinstance(cluster, int):
            threads = max((os.cpu_count() or 1) // cluster, 1)
            local = LocalCluster(
                n_workers=cluster,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                memory_limit=None,
                silence_logs=logging.CRITICAL,
            )
            address = stack.enter_context(local).scheduler_address
        try:
            client = stack.enter_context(Client(address, timeout=_CONNECTING_SECONDS))
        except (OSError, ValueError) as error:
            raise DanceError(f"--scheduler {cluster}: no Dask scheduler answers there. Check the address.") from error
        largest_first = sorted(sources, key=lambda source: -source.path.stat().st_size)
        jobs = {
            client.submit(_extract, source.path, source.digest, layout, options, device, threads, pure=False): source
            for source in largest_first
        }
        for job in as_completed(jobs):
            if not isinstance(job.exception(), KilledWorker):
                job.result()
            yield jobs[job]


def _extract(path: Path, digest: str, layout: Layout, options: Options, device: str, threads: int | None) -> None:
    if not (layout.exists and path.exists()):
        raise DanceError(f"{path}: a worker cannot see this file or the dataset. Share both folders at the same paths.")
    if threads:
        torch.set_num_threads(threads)
    shared_extractor(layout, options, device)(path, digest)
