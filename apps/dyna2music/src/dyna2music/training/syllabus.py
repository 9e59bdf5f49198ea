"""The examples for one run of the generator. They are kept in its folder, since they take minutes to make."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import torch

from dance_core.atomic import atomic
from dance_core.learning.hardware import is_follower
from dance_core.progress import Progress
from dyna2music.model.codec import Codec
from dyna2music.settings import GeneratorSetting
from dyna2music.styles import STYLES
from dyna2music.training.examples import Example, Studio
from dyna2music.training.excerpts import Excerpts
from dyna2music.training.filming import Filming
from dyna2music.training.soundfont import Soundfont
from dyna2music.training.sources import Sources

_REMIXES_A_MINUTE, _FEWEST_REMIXES = 3, 0.6  # the second is a share of the composed songs, for a small library


def examples_for(
    sources: Sources, setting: GeneratorSetting, codec: Codec, seed: int, cache: Path, progress: Progress
) -> list[Example]:
    recipe = str([sources.digest, float(codec.squeeze.weight.sum()), setting.songs, setting.soundfont, seed])
    if cache.exists():
        made_by, rows = torch.load(cache, weights_only=True)
        if made_by == recipe:
            return [Example(*row) for row in rows]
    examples = list(make_examples(sources, setting, codec, seed, progress))
    if not is_follower():
        with atomic(cache) as partial_file:
            torch.save((recipe, [tuple(example) for example in examples]), partial_file)
    return examples


def make_examples(
    sources: Sources, setting: GeneratorSetting, codec: Codec, seed: int, progress: Progress
) -> Iterator[Example]:
    font, dances = Soundfont(setting.soundfont) if setting.soundfont else None, sources.dances("train")
    mixes, loops = ([r for r in sources.recordings if r.is_mix == wanted] for wanted in (True, False))
    studio = Studio(codec, Filming(dances) if dances else None, Excerpts(loops) if loops else None, font)
    jobs: list[Callable[[], Example]] = [
        partial(studio.composed, STYLES[n % len(STYLES)]) for n in range(setting.songs)
    ]
    if mixes:
        by_length = _REMIXES_A_MINUTE * sum(recording.sound.duration for recording in mixes) / 60
        jobs += [partial(studio.remixed, Excerpts(mixes))] * round(
            max(by_length, min(setting.songs, 100) * _FEWEST_REMIXES, 1)
        )
    for number, job in enumerate(jobs):
        progress("making examples", number / len(jobs))
        torch.manual_seed(seed << 32 | number)
        yield job()
    for recording in sources.filmed:
        yield from studio.filmed(recording)
