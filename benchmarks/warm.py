"""The seconds that each API call takes in a warm process. Run it on an idle computer."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import torch
from torch import nn

from benchmarks import inputs
from benchmarks.tables import data_folder, print_head, print_row
from benchmarks.timing import warm
from cafedance import CafeDance
from cyclestardance import StarDance
from dance_core.audio.beats import BeatTracker
from dance_core.files import read_motion, write_motion
from dance_core.metrics.scorecard import Scorecard
from dance_core.motion.retarget import to_body
from dyna2music import Dyna2Music

_EDGE_STEPS, _EDGE_WINDOWS, _EDGE_FRAMES = 50, 11, 150  # 30 s, in windows of 5 s that overlap by half


@torch.inference_mode()
def _edge_seconds() -> float:
    """A network of EDGE's size, with guidance. One step is timed, and Jukebox's features are taken as free."""
    sizes = {"d_model": 512, "nhead": 8, "dim_feedforward": 1024, "batch_first": True}
    network = nn.Transformer(num_encoder_layers=2, num_decoder_layers=8, **sizes).eval()  # type: ignore[arg-type]
    hear, music = nn.Linear(4800, 512), torch.randn(2 * _EDGE_WINDOWS, _EDGE_FRAMES, 4800)
    return _EDGE_STEPS * warm(lambda: network(hear(music), music[..., :512]))


def main(data: Path) -> None:
    cafe, star, music, tracker, card = CafeDance(), StarDance(), Dyna2Music(), BeatTracker(), Scorecard()

    def calls(seconds: int, path: Path) -> dict[str, Callable[[], object]]:
        take, song = inputs.motion(data, seconds), inputs.song(data, seconds)
        dancer = music.watch(take)
        return {
            "`CafeDance.generate`": lambda: cafe.generate(song, "locking"),
            "`Dyna2Music.generate`, from poses": lambda: music.generate(dancer),
            "`StarDance.transfer`": lambda: star.transfer(take[:], "pop"),
            "`BeatTracker`": lambda: tracker(song),
            "`write_motion`, BVH": lambda: write_motion(take, path),
            "`read_motion`, BVH": lambda: read_motion(path),
            "`to_body`": lambda: to_body(take[:]),
            "`Scorecard.of_motion`": lambda: card.of_motion(take[:]),
        }

    with tempfile.TemporaryDirectory() as scratch:
        short, long = ({name: warm(call) for name, call in calls(s, Path(scratch, "a.bvh")).items()} for s in (30, 120))
    print_head("Call", "30 s", "120 s")
    for name in short:
        print_row([name, short[name], long[name]])
    print_row(["A network of EDGE's size", _edge_seconds(), ""])


if __name__ == "__main__":
    main(data_folder(__doc__))
