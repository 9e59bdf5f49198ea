"""Where each of the app's weights files is."""

from pathlib import Path

from dance_core.errors import DanceError
from dance_core.learning.weights import kind_of

_SHIPPED = Path(__file__).parent / "weights"
_KINDS = ("pulse", "groove", "periodicity", "bars", "prior", "codec", "motion", "fingerprints")


def weights_by_kind(checkpoint: Path | str | None = None) -> dict[str, Path]:
    """The shipped files, less those that `checkpoint`, a file or a folder of them, replaces."""
    shipped = {kind: _SHIPPED / f"{kind}.safetensors" for kind in _KINDS}
    if checkpoint is None:
        return shipped
    checkpoint = Path(checkpoint)
    given: dict[str, Path] = {}
    for path in sorted(checkpoint.glob("[!.]*.safetensors")) if checkpoint.is_dir() else [checkpoint]:
        if (kind := kind_of(path)) not in _KINDS:
            raise DanceError(f"{path}: this holds a {kind} model. Dyna2Music uses: {', '.join(_KINDS)}.")
        if kind in given:
            raise DanceError(f"{checkpoint}: {given[kind].name} and {path.name} are both a {kind} model. Name one.")
        given[kind] = path
    if not given:
        raise DanceError(f"{checkpoint}: there is no .safetensors file in this folder.")
    return shipped | given
