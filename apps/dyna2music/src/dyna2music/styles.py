"""The shipped prior's styles, and the tempos that it can play. Light enough for `--help` to import."""

import math

from dance_core.errors import DanceError

STYLES = ("chiptune", "electro", "funk", "hip-hop", "house", "latin", "lofi", "pop", "techno", "trap")
SLOWEST_BPM, FASTEST_BPM = 50, 200
_STYLE_UP_TO_BPM = {90: "lofi", 105: "hip-hop", 118: "funk", 130: "electro", 145: "techno", math.inf: "chiptune"}


def style_for(bpm: float) -> str:
    return next(style for limit, style in _STYLE_UP_TO_BPM.items() if bpm < limit)


def require_playable(bpm: float) -> None:
    if not SLOWEST_BPM <= bpm <= FASTEST_BPM:
        raise DanceError(f"A tempo of {bpm:g} BPM is outside {SLOWEST_BPM} to {FASTEST_BPM}. Double or halve it.")
