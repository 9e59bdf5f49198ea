"""The options that this app's commands share."""

from pathlib import Path
from typing import Annotated

import typer

Knowledge = Annotated[Path | None, typer.Option(metavar="FILE", help="Your own copy of the knowledge base, in TOML.")]
