"""Batches of features, cut at random from dances."""

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from cyclestardance.features import COUNT, MUSIC_COUNT, mirrored, motion_features
from cyclestardance.model.timing import held_share, wrists
from cyclestardance.model.translator import WINDOW
from cyclestardance.training.library import Take
from dance_core.learning.randomness import chance, per_row


class Repertoire:
    def __init__(self, takes: list[Take], styles: list[str]) -> None:
        self.styles, rows = styles, []
        for take in takes:
            motion = motion_features(take.body[:])
            music = np.full((len(motion), MUSIC_COUNT), np.nan, np.float32)
            if take.music is not None:
                music[: len(take.music)] = take.music[: len(music)]
            row = np.hstack([motion, music])
            rows.append(np.pad(row, ((0, max(WINDOW - len(row), 0)), (0, 0)), "reflect"))
        self._frames, self._length = torch.tensor(np.concatenate(rows)), torch.tensor([len(row) for row in rows])
        self._start = self._length.cumsum(0) - self._length
        self._takes_of = F.one_hot(torch.tensor([styles.index(take.style) for take in takes]), len(styles)).T
        self.mean = self._frames.nanmean(0).nan_to_num()
        self.spread = (self._frames - self.mean).square().nanmean(0).sqrt().nan_to_num(1).clamp_min(0.02)
        self._frames = torch.where(self._frames.isnan(), self.mean, self._frames)

    def holds(self) -> list[float]:
        """For each style, the share of its dancing in which the wrists are held."""
        shares = []
        for takes in self._takes_of.bool():
            spans = zip(self._start[takes].tolist(), self._length[takes].tolist(), strict=True)
            windows = torch.cat([self._frames[at : at + n, :COUNT].unfold(0, WINDOW, WINDOW).mT for at, n in spans])
            shares.append(round(float(held_share(wrists(windows)).mean()), 3))
        return shares

    def cut(self, style: Tensor, frames: int) -> tuple[Tensor, Tensor]:
        """Motion and music features for one random excerpt of each of these styles. A few are mirrored."""
        take = torch.multinomial(self._takes_of[style] * self._length.float(), 1)
        start = self._start[take] + (per_row(take, 0, 1) * (self._length[take] - frames + 1)).long()
        motion, music = self._frames[start + torch.arange(frames)].split([COUNT, MUSIC_COUNT], -1)
        return torch.where(chance(motion, 0.1), mirrored(motion), motion), music
