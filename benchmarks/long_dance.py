"""Whether three minutes of generated dance freeze, drift, or jump where one window joins the next."""

from pathlib import Path

import numpy as np

from benchmarks.tables import data_folder, print_head, print_row
from cafedance import CafeDance
from dance_core.rhythm.beats import Beats

_SECONDS, _BPM, _BEATS_A_WINDOW = 180, 108, 8


def main(_: Path) -> None:
    model, beats = CafeDance(), Beats.steady(_BPM, 0, _SECONDS)
    print_head(
        "Culture",
        "Speed, first minute, m/s",
        "Last minute",
        "Stillest 5 s",
        "Furthest from the middle, m",
        "Acceleration at joins over elsewhere",
    )
    for culture in model.cultures:
        motion = model.dance_to(beats, _SECONDS, culture, seed=0).motion
        speed = np.linalg.norm(np.gradient(motion.positions, axis=0), axis=-1).mean(1) * motion.fps
        acceleration = np.linalg.norm(np.diff(motion.positions, 2, axis=0), axis=-1).mean(1)
        # Each window's own frames begin two beats in, after a beat of fading.
        is_join = (beats.place(np.arange(1, len(motion) - 1) / motion.fps) - 1.5) % _BEATS_A_WINDOW < 1
        minutes, furthest = speed.reshape(3, -1).mean(1), np.linalg.norm(motion.root[:, ::2], axis=1).max()
        at_joins = acceleration[is_join].mean() / acceleration[~is_join].mean()
        print_row(
            [
                culture,
                *map(
                    float, (minutes[0], minutes[2], speed.reshape(_SECONDS // 5, -1).mean(1).min(), furthest, at_joins)
                ),
            ]
        )


if __name__ == "__main__":
    main(data_folder(__doc__))
