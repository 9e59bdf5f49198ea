"""Our .npz files: arrays and one JSON header, with a kind and a version, and no pickles."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from dance_core.atomic import atomic
from dance_core.errors import DanceError, require_file
from dance_core.limits import LARGEST_MOTION_BYTES

VERSION = 1


def write_archive(path: Path, kind: str, header: Mapping[str, object], arrays: Mapping[str, Any]) -> None:
    with atomic(path) as partial, partial.open("wb") as file:
        np.savez(file, kind=kind, format_version=VERSION, header=json.dumps(header), **arrays)


def read_archive(path: Path) -> tuple[str, dict[str, Any], dict[str, np.ndarray]]:
    """The kind, the header and the arrays."""
    require_file(path)
    try:
        with np.lib.npyio.NpzFile(str(path), allow_pickle=False) as archive:  # type: ignore[arg-type]
            if sum(member.file_size for member in archive.zip.infolist()) > LARGEST_MOTION_BYTES:
                raise DanceError(
                    f"{path}: it unpacks to over {LARGEST_MOTION_BYTES // 10**9} GB. Cut it into several takes."
                )
            if not {"kind", "format_version", "header"} <= set(archive):
                raise DanceError(f"{path}: this .npz was not written by this project. Give a .bvh, .pkl or video.")
            if (version := int(archive["format_version"])) != VERSION:
                raise DanceError(f"{path}: format {version} needs a newer release. Upgrade.")
            arrays = {name: np.asarray(values) for name, values in archive.items()}
        return str(arrays["kind"]), dict(json.loads(str(arrays["header"]))), arrays
    except (ValueError, TypeError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error) as error:
        raise DanceError(f"{path}: not an .npz of plain arrays, or one that is cut off. Copy it again.") from error
