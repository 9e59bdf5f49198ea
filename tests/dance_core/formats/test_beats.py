import numpy as np
import pytest

from dance_core.errors import DanceError
from dance_core.formats.beats import read_beats, write_markers
from dance_core.rhythm.beats import Beats


def read(tmp_path, text):
    (path := tmp_path / "beats.txt").write_bytes(text.encode())
    return read_beats(path)


@pytest.mark.parametrize(
    "text",
    [
        "0.25\n0.75\n1.25",
        "\ufeffseconds\r\n0,25\r\n\r\n0,75\r\n1,25\r\n",
        '"Seconds";"Note"\n"0,25";a\n0,75;\n1,25;b\n;\n',
        "# tapped\n0.250000\t0.250000\tx\n0.750000\t0.750000\t\n1.250000\t1.250000\t\n",
        "0.25, 0.75, 1.25",
        "bar,beat,seconds\n1,1,0.25\n1,2,0.75\n1,3,1.25",
        "[0.25, 0.75, 1.25]",
        '{"bpm": 120, "beats": [0.25, 0.75, 1.25]}',
    ],
)
def test_beats_are_read_however_they_were_saved(tmp_path, text):
    assert read(tmp_path, text).within(2).tolist() == [0.25, 0.75, 1.25]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1\n0:02", "line 2"),
        ("1\n3\n2", "must rise"),
        ("1.5", "fewer than two"),
        ("1\nnan", "line 2"),
        ("[1, 1e30]", "hours"),
        ("{}", "JSON"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(DanceError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize("suffix", [".csv", ".txt", ".json"])
def test_markers_come_back_with_their_bars(tmp_path, suffix):
    beats = Beats(np.arange(-0.4, 6, 0.5), downbeat=3)
    write_markers(beats, 5, path := tmp_path / f"a{suffix}")
    assert read_beats(path).bar_time(np.array([0, 4])) == pytest.approx([1.6, 3.6])


def test_numbers_that_were_saved_as_text_still_give_the_bar(tmp_path):
    assert read(tmp_path, '{"beats": ["0.25", "0.75", "1.25"], "downbeats": ["0.75"]}').downbeat == 1


def test_a_marker_in_an_edl_is_at_its_frame(tmp_path):
    write_markers(Beats.steady(60, 0.5, 70), 70, tmp_path / "a.edl")
    assert "01:01:00:15 01:01:00:16\n |C:ResolveColorRed |M:16.1 |D:1" in (tmp_path / "a.edl").read_text()
