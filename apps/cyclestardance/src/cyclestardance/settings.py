"""StarDance, CycleDance, the baseline and the ablations, as settings of one code base. Light enough for `--help`."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Setting:
    shared: bool = True  # one generator for every style, with a domain classifier; or else one for each
    transformers: bool = True
    music: bool = True
    curriculum: bool = True
    # Ours: the generator edits its input, and is judged and held to the choreography on joint positions.
    guided: bool = False


_CYCLEDANCE = Setting(shared=False)
STAR_SETTINGS = {"stardance": Setting(guided=True), "stardance-paper": Setting()}
CYCLE_SETTINGS = {
    "cycledance": replace(_CYCLEDANCE, guided=True),
    "cycledance-paper": _CYCLEDANCE,
    "cyclecrosstransgan": replace(_CYCLEDANCE, curriculum=False),
    "cycletransgan-cl": replace(_CYCLEDANCE, music=False),
    "cycletransgan": replace(_CYCLEDANCE, music=False, curriculum=False),
    "cyclegan-vc2": replace(_CYCLEDANCE, music=False, curriculum=False, transformers=False),
}


def name_of(setting: Setting) -> str:
    return next((name for name, known in (STAR_SETTINGS | CYCLE_SETTINGS).items() if known == setting), "custom")
