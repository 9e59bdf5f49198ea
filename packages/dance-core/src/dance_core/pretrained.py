"""Other people's models, from Hugging Face or from a folder. One that was downloaded once needs no network again."""

import sys
from pathlib import Path
from typing import Any

from dance_core.errors import DanceError

_WANTED = ["*.json", "*.model", "model.safetensors"]


def fetch(name: str) -> Path:
    """The model's folder."""
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import snapshot_download, try_to_load_from_cache
    from huggingface_hub.utils import disable_progress_bars, logging

    logging.set_verbosity_error()
    try:
        weights, config = (try_to_load_from_cache(name, file) for file in ("model.safetensors", "config.json"))
        if isinstance(weights, str) and isinstance(config, str):
            return Path(weights).parent
        if not sys.stderr.isatty():
            disable_progress_bars()
        return Path(snapshot_download(name, allow_patterns=_WANTED))
    except Exception as error:  # the hub's client raises its own errors, and those of its HTTP library
        raise DanceError(f"{name}: no such folder, and it could not be fetched from huggingface.co.") from error


def load_pretrained(name: str, kind: str = "AutoModel", **options: Any) -> Any:
    """`kind` is the class of transformers that reads it."""
    folder = fetch(name)
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return getattr(transformers, kind).from_pretrained(folder, local_files_only=True, **options)
    except (OSError, ValueError) as error:
        raise DanceError(f"{name}: this is not a whole model in the transformers format. Download it again.") from error
