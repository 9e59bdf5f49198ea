import json
import shutil
import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from benchmarks import copies
from dance_core.audio.reading import read_audio
from dance_core.files import write_motion
from dance_core.video.clip import Clip
from dyna2music.checkpoints import weights_by_kind
from dyna2music.cli.generate import main
from tests.motions import dance


def test_the_readmes_first_command(tmp_path):
    program = shutil.which("d2m-generate", path=Path(sys.executable).parent)
    result = subprocess.run([program, "--seed", "1"], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert [path.name for path in tmp_path.iterdir()] == ["sample-music.mp4"]
    assert result.stdout.startswith("Tempo:  100.")
    assert result.stdout.endswith("Wrote:  sample-music.mp4\n")
    assert result.stderr.count("\n") == 1
    assert read_audio(tmp_path / "sample-music.mp4").samples.std() > 0.1
    with av.open(str(tmp_path / "sample-music.mp4")) as container:
        assert "seed 1" in container.metadata["comment"]
        assert container.metadata.get("copyright", "none owed").split(". Music")[0] in result.stdout


def test_motion_on_given_beats_with_markers_and_a_report(command):
    write_motion(dance(frames=75), "take.bvh")
    Path("taps.txt").write_text("0,3\n0,8\n1,3\n")
    status, out, err = command(main, "take.bvh", "--beats", "taps.txt", "--markers", "csv", "--report", "--json")
    facts = json.loads(out)
    assert (status, err, facts["output"], facts["beats"]) == (0, "", "take-music.mp4", [0.3, 0.8, 1.3, 1.8, 2.3])
    assert (Clip.open("take-music.mp4").duration, Clip.open("take-music.mp4").has_sound) == (pytest.approx(2.5), True)
    assert Path(facts["markers"]).read_text().splitlines()[-1] == "2.300,2,1"
    assert np.asarray(Image.open(facts["report"])).std() > 30
    assert "no picture to copy" in command(main, "take.bvh", "-o", "a.mov")[2]


def test_variations_differ_and_each_can_be_made_again(command, video):
    options = video, "--style", "Hip Hop", "--bpm", 160, "--json"
    status, out, err = command(main, *options, "-o", "a.wav", "--variations", 2, "--seed", 5)
    first, second = map(json.loads, out.splitlines())
    assert (status, err) == (0, "")
    assert [second[key] for key in ("output", "seed", "style", "bpm", "seconds")] == ["a-2.wav", 6, "hip-hop", 160, 4]
    assert first["beats"] == second["beats"]
    command(main, *options, "-o", "b.wav", "--seed", 6, "--checkpoint", weights_by_kind()["prior"])
    assert Path("b.wav").read_bytes() == Path("a-2.wav").read_bytes()
    assert not np.allclose(read_audio("a-1.wav").samples, read_audio("a-2.wav").samples, atol=0.1)


def test_bad_inputs_are_named_leave_nothing_and_stop_nothing(command, video, shots, tmp_path):
    Path("empty.mp4").touch()
    Path("text.mp4").write_text("not a film")
    Path("cut.mp4").write_bytes(video.read_bytes()[:20_000])
    copies.save(shots[:45], tmp_path / "short.mp4")
    copies.save([(time, image * 0) for time, image in shots[:70]], tmp_path / "dark.mp4")
    causes = {
        "absent.mp4": "no such file",
        "empty.mp4": "empty",
        "text.mp4": "not a video",
        "cut.mp4": "cut off",
        "short.mp4": "too short",
        "dark.mp4": "nobody",
    }
    before = set(tmp_path.iterdir())
    status, out, err = command(main, *causes, "-o", "out/")
    assert (status, out, set(tmp_path.iterdir())) == (1, "", before)
    for line, (name, cause) in zip(err.splitlines(), causes.items(), strict=True):
        assert line.startswith(f"error: {name}: ")
        assert cause in line
    assert command(main, "text.mp4", video, "-o", "out/", "--format", "flac", "--bpm", 200)[0] == 1
    assert [path.name for path in Path("out").iterdir()] == ["dance.flac"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--style", "tekno"], "Did you mean 'techno'?"),
        (["--bpm", "0"], "outside 50 to 200"),
        (["--bpm", "nan"], "outside 50 to 200"),
        (["--variations", "0"], "--variations"),
        (["--device", "abacus"], "no device 'abacus'"),
        (["--checkpoint", "absent"], "absent: no such file"),
        (["-o", "a.webm"], "cannot be copied"),
        (["--loud"], "--loud"),
    ],
)
def test_a_mistaken_option_is_one_line(command, video, tmp_path, options, message):
    status, out, err = command(main, video, *options)
    assert status != 0
    assert message in err
    assert (out, err.count("\n"), list(tmp_path.iterdir())) == ("", 1, [])
