"""The builder's defaults, and which of the paper's modules a model has. Light enough for `--help` to import."""

from dataclasses import dataclass

CONFIDENCE = 0.85  # the paper's tau
VITS = ("google/siglip-base-patch16-224", "facebook/dinov2-small")  # the better first


@dataclass(frozen=True)
class Setting:
    caam: bool = True
    tma: bool = True
    wsom: bool = True
    culture: bool = True  # the paper's "cultural prior": without it, the model is never told the culture


SETTINGS = {
    "full": Setting(),
    "no-caam": Setting(caam=False),
    "no-tma": Setting(tma=False),
    "no-wsom": Setting(wsom=False),
    "no-culture": Setting(culture=False),
}
