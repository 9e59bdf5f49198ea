"""Builds the fingerprint index and the credits page: python -m dyna2music.training.fingerprints MUSIC FOLDER"""

from pathlib import Path

import numpy as np

from dance_core.audio.corpus import tracks
from dance_core.cli.running import new_app, run
from dance_core.metrics.likeness import Semitones
from dyna2music.credit import KIND, Work, save_index

app = new_app()

_CREDITS_HEAD = """\
# Credits

The codec and the prior were trained on the music below, trimmed, mixed to mono, levelled and re-encoded.
`fingerprints.safetensors` holds the pitch content of the mixes. Each source is a GitHub repository and a path in it.
Licence texts: [CC BY 4.0](https://creativecommons.org/licenses/by/4.0/),
[CC BY 3.0](https://creativecommons.org/licenses/by/3.0/), [CC0](https://creativecommons.org/publicdomain/zero/1.0/).
Where a row says only "CC BY", its source gives no version.

The prior was also trained on songs composed by this package, played in part on the FluidR3 GM soundfont (Frank Wen;
MIT licence).

Every network that reads motion was trained on AIST++ (Li, Yang, Ross and Kanazawa, 2021; CC BY 4.0), which is built on
the AIST Dance Video Database (Tsuchida, Fukayama, Hamasaki and Goto, 2019). The sample video is drawn from one of its
test dances.

| Kind | Title | Author | Licence | Source |
|---|---|---|---|---|
"""


@app.command()
def build(music: Path, folder: Path) -> None:
    """Index the mixes that MUSIC/tracks.csv lists, and write the index and CREDITS.md into FOLDER."""
    works, rolls, rows = [], [], ""
    for track in tracks(music):
        rows += f"| {track.kind} | {track.title} | {track.author} | {track.licence} | {track.source} |\n"
        if track.is_mix:
            sound = track.read()
            works.append(Work(track.title, track.author, track.licence, track.source))
            rolls.append(Semitones(sound).roll(np.arange(track.first_downbeat, sound.duration, 15 / track.bpm)))
    save_index(folder / f"{KIND}.safetensors", works, rolls)
    (folder / "CREDITS.md").write_text(_CREDITS_HEAD + rows, "utf-8")


if __name__ == "__main__":
    run(app)
