from pathlib import Path

import numpy as np
import pytest

from dance_core.audio.sound import Sound
from dance_core.rhythm.beats import Beats
from dyna2music.credit import Match, Work
from dyna2music.soundtrack import Soundtrack
from dyna2music.summary import summarise

CREDIT = 'Music adapted from "Song" by Ann (CC BY 4.0, https://creativecommons.org/licenses/by/4.0/)'


@pytest.mark.parametrize(
    ("licence", "likeness", "owed"), [("CC BY 4.0", 0.6, True), ("CC BY 4.0", 0.59, False), ("CC0", 0.9, False)]
)
def test_credit_is_owed_only_for_a_close_match_whose_licence_asks(licence, likeness, owed):
    matches = [Match(Work("Free", "Bo", "Public domain", ""), 0.95), Match(Work("Song", "Ann", licence, ""), likeness)]
    track = Soundtrack(Sound(np.zeros(9), 9), Beats.steady(120, 0, 1), "funk", 1, matches)
    report = summarise(Path("a.mp4"), Path("b.mp4"), track)
    assert report.facts["credits"] == [CREDIT] * owed
    for text in (report.text, report.when_quiet, track.tags["comment"], track.tags.get("copyright", "")):
        assert (CREDIT in text) == owed
