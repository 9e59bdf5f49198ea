"""The AIST++ data set: a folder with `motions/NAME.pkl` and `splits/{train,test}.txt`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from dance_core.errors import DanceError
from dance_core.formats.aistpp import read_aistpp
from dance_core.motion.motion import Motion

STYLES = {
    "BR": "breaking",
    "PO": "popping",
    "LO": "locking",
    "MH": "middle-hip-hop",
    "LH": "la-hip-hop",
    "HO": "house",
    "WA": "waacking",
    "KR": "krump",
    "JS": "street-jazz",
    "JB": "ballet-jazz",
}
Split = Literal["train", "tune", "test"]
_LATE_MUSIC = "mLH1"


@dataclass(frozen=True)
class Dance:
    """One take. Its name, such as gLO_sFM_cAll_d13_mLO2_ch03, is the data set's own record of its labels."""

    path: Path

    def read(self) -> Motion:
        return read_aistpp(self.path)

    @property
    def style(self) -> str:
        return STYLES[self.path.stem[1:3]]

    @property
    def is_freestyle(self) -> bool:
        return "_sFM_" in self.path.stem

    @property
    def music(self) -> str:
        return self.path.stem.split("_")[4]

    @property
    def bpm(self) -> int:
        return 110 + 5 * int(self.music[3]) if self.music.startswith("mHO") else 80 + 10 * int(self.music[3])

    @property
    def first_beat(self) -> float:
        return 0.22 if self.music == _LATE_MUSIC else 0.025


def is_aistpp(folder: Path) -> bool:
    return (folder / "splits" / "train.txt").is_file()


def music_features(folder: Path) -> dict[str, np.ndarray]:
    """(frames, 35) at 60 fps for each piece, if the folder has them."""
    listing = folder / "music_features.npz"
    return dict(np.load(listing)) if listing.exists() else {}


def dances(folder: Path, split: Split) -> list[Dance]:
    """`tune` is one in 14 of the official training split's freestyles, and `train` is the rest of that split."""
    listing = folder / "splits" / ("test.txt" if split == "test" else "train.txt")
    if not listing.is_file():
        raise DanceError(f"{listing}: no such file. Give the AIST++ folder, which holds motions/ and splits/.")
    listed = [Dance(folder / "motions" / f"{name}.pkl") for name in listing.read_text("utf-8-sig").split()]
    if split == "test":
        return listed
    aside = [dance for dance in listed if dance.is_freestyle][::14]
    return aside if split == "tune" else [dance for dance in listed if dance not in aside]
