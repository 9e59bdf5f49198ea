from pathlib import Path

import pytest

from dance_core.cli.outputs import Outputs
from dance_core.errors import DanceError

INPUT = Path("in/a.b.mp4")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    INPUT.parent.mkdir()
    INPUT.write_text("video")


def claim(output=None, format=None, force=False, inputs=(INPUT,), count=1):
    outputs = Outputs(inputs, output, format, force, suffixes=[".mp4", ".wav"], tag="music")
    return [path.as_posix() for source in inputs for path in outputs.claim(source, ".mp4", count)]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["in/a.b-music.mp4"]),
        ({"format": ".WAV"}, ["in/a.b-music.wav"]),
        ({"output": "x.WAV"}, ["x.WAV"]),
        ({"output": "out/"}, ["out/a.b.mp4"]),
        ({"output": "in", "format": "wav"}, ["in/a.b.wav"]),
        ({"output": "x.wav", "count": 2}, ["x-1.wav", "x-2.wav"]),
        ({"output": "out/", "force": True, "inputs": [INPUT, Path("A.b.mov")]}, ["out/a.b.mp4", "out/A.b-2.mp4"]),
    ],
)
def test_paths(options, expected):
    assert claim(**options) == expected
    assert not Path("out").exists()


def test_the_default_is_always_a_new_file():
    (earlier := Path("in/a.b-music.mp4")).touch()
    assert claim() == ["in/a.b-music-2.mp4"]
    assert claim(force=True) == ["in/a.b-music.mp4"]
    assert claim(force=True, inputs=[INPUT, earlier])[0] == "in/a.b-music-2.mp4"


def test_a_named_file_is_replaced_only_by_force():
    Path("x.wav").touch()
    with pytest.raises(DanceError, match="--force"):
        claim("x.wav")
    assert claim("x.wav", force=True) == ["x.wav"]


@pytest.mark.parametrize("output", ["in/a.b.mp4", "in/", "link.mp4", "in/../in/a.b.mp4"])
def test_an_input_is_never_replaced(output):
    Path("link.mp4").hardlink_to(INPUT)
    with pytest.raises(DanceError, match="inputs are never replaced"):
        claim(output, force=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"output": "x.txt"}, "one of .mp4, .wav"),
        ({"format": "txt"}, "writes .mp4, .wav"),
        ({"output": "x.wav", "format": "mp4"}, "disagrees"),
        ({"output": "x.wav", "inputs": [INPUT, Path("b.mp4")]}, "Give a folder"),
        ({"output": "in/a.b.mp4/x.wav"}, "not a folder"),
    ],
)
def test_mistakes(options, message):
    with pytest.raises(DanceError, match=message):
        claim(**options)
