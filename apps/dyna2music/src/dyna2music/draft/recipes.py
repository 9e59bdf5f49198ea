"""What each style is made of.

A groove has one mark for each sixteenth of a bar: X always plays, a digit is the chance in ten, and a dot never plays.
"""

from collections.abc import Mapping
from dataclasses import dataclass

MODES = {
    "major": (0, 2, 4, 5, 7, 9, 11),
    "mixolydian": (0, 2, 4, 5, 7, 9, 10),
    "dorian": (0, 2, 3, 5, 7, 9, 10),
    "minor": (0, 2, 3, 5, 7, 8, 10),
    "phrygian": (0, 1, 3, 5, 7, 8, 10),
}


@dataclass(frozen=True)
class Recipe:
    bpm: tuple[int, int]  # its usual range
    modes: tuple[str, ...]
    drums: Mapping[str, str]
    bass: str
    comping: str
    voices: Mapping[str, tuple[str, ...]]  # the patches that each part may have
    chord_sizes: tuple[int, ...] = (3, 4)
    swing: float = 0.0  # the most that an off sixteenth is late, in sixteenths
    boom: float = 0.12  # the kick's decay, in seconds
    pump: float = 0.2  # how far the chords duck under each beat


def _voices(bass: str, keys: str, pad: str, lead: str) -> dict[str, tuple[str, ...]]:
    return {
        part: tuple(names.split()) for part, names in {"bass": bass, "keys": keys, "pad": pad, "lead": lead}.items()
    }


_FOUR, _BACKBEAT = "X...X...X...X...", "....X.......X..."
RECIPES = {
    "chiptune": Recipe(
        (120, 170),
        ("major", "minor", "dorian", "mixolydian"),
        {"kick": "X..1..2.X.3...1.", "snare": "....X..1....X.12", "hat": "X.8.X.82X.8.X.83"},
        "X.72X.72X.72X.73",
        "6363636363636363",
        _voices("triangle square", "pulse square", "triangle pulse", "pulse square"),
        chord_sizes=(3,),
        boom=0.06,
        pump=0.0,
    ),
    "electro": Recipe(
        (115, 135),
        ("minor", "dorian", "phrygian"),
        {"kick": _FOUR, "clap": _BACKBEAT, "snare": "....X.......X..1", "hat": "X383X383X383X384"},
        "X.635.63X.635264",
        "7..52.6.3.52.5.2",
        _voices("saw acid", "pluck stab", "strings", "supersaw pluck square"),
        pump=0.6,
    ),
    "funk": Recipe(
        (95, 120),
        ("dorian", "mixolydian"),
        {
            "kick": "X.23..32X.42.12.",
            "snare": "....X..3.3..X..3",
            "hat": "X4X4X4X4X4X4X4X4",
            "open": "......2.......3.",
        },
        "X.251.54X24.3444",
        "4.257.43.42572.3",
        _voices("finger acid", "clavinet organ piano", "organ", "brass reed clavinet"),
        chord_sizes=(4, 5),
        swing=0.2,
        boom=0.08,
        pump=0.0,
    ),
    "hip-hop": Recipe(
        (80, 105),
        ("minor", "dorian", "phrygian"),
        {"kick": "X.12..236.72.121", "snare": _BACKBEAT, "hat": "X.X1X.X2X.X1X.X2", "open": "..............2."},
        "X..3..435.5..23.",
        "X..23.3.5.324.2.",
        _voices("finger sub", "piano tine pluck", "strings choir", "bell piano reed pluck"),
        swing=0.3,
        boom=0.16,
    ),
    "house": Recipe(
        (116, 130),
        ("minor", "dorian", "major"),
        {
            "kick": _FOUR,
            "clap": _BACKBEAT,
            "hat": "X2X3X2X3X2X3X2X4",
            "open": "..5...5...5...5.",
            "conga": "...2..2..2.2..2.",
        },
        "X.633.635.633.64",
        "8..63.6.3.52.5.2",
        _voices("finger organ saw", "piano organ stab", "strings choir", "pluck tine bell"),
        chord_sizes=(4, 5),
        swing=0.2,
        pump=0.5,
    ),
    "latin": Recipe(
        (90, 130),
        ("minor", "major", "mixolydian"),
        {"kick": _FOUR, "rim": "5..7..7.3.4.7.3.", "conga": "2.235.772.235.77", "shaker": "X5X5X5X5X5X5X5X5"},
        "X..62.6.X..62.6.",
        "X.537.5.625.7.53",
        _voices("finger", "piano pluck", "organ strings", "brass reed bell"),
        boom=0.09,
        pump=0.0,
    ),
    "lofi": Recipe(
        (68, 92),
        ("major", "dorian", "minor"),
        {"kick": "X..1..135.7..1..", "snare": _BACKBEAT, "hat": "X.8.X.82X.8.X.82", "rim": ".......1......11"},
        "X..1..336.3...3.",
        "X..12.3.5.2.3.1.",
        _voices("finger sub", "tine piano", "choir strings", "tine bell pluck piano"),
        chord_sizes=(4, 5),
        swing=0.35,
        pump=0.3,
    ),
    "pop": Recipe(
        (95, 135),
        ("major", "minor", "mixolydian"),
        {"kick": "X..15.3.X.3.5.1.", "snare": _BACKBEAT, "clap": _BACKBEAT, "hat": "X.X.X.X2X.X.X.X2"},
        "X.526.62X.526.52",
        "X.346.5.6.446.4.",
        _voices("finger saw", "piano pluck tine", "strings choir", "bell supersaw pluck reed"),
    ),
    "techno": Recipe(
        (124, 150),
        ("minor", "phrygian"),
        {"kick": _FOUR, "clap": "....7.......7...", "hat": "X6X6X6X6X6X6X6X6", "rim": ".1.3..3..2.3.2.1"},
        "X465446564654465",
        "6.353.5.4353.5.3",
        _voices("acid saw", "stab pluck", "strings", "acid supersaw pluck"),
        boom=0.15,
        pump=0.7,
    ),
    "trap": Recipe(
        (65, 85),
        ("minor", "phrygian"),
        {"kick": "X..4..525.5..32.", "clap": _BACKBEAT, "snare": "....X..2.2..X..2", "hat": "X9X9X9X9X9X9X9X9"},
        "X..4..5.4.5..32.",
        "X.4.5.425.4.5.42",
        _voices("sub", "bell piano pluck", "choir strings", "bell reed pluck"),
        chord_sizes=(3,),
        boom=0.22,
    ),
}
