import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from dance_core.audio.sound import Sound
from dance_core.audio.writing import write_audio
from dance_core.files import write_motion
from tests.motions import dance, rigged

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    pytest.param(code, id=page.name)
    for page in PAGES
    for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_each_example_runs_and_gives_something(code, video, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(video, "dance.mp4")
    write_motion(rigged(dance())[0], "take.bvh")
    write_audio(Sound(np.float32(np.arange(48_000) % 8000 < 40), 16_000), "song.mp3")
    exec(code, names := {})
    assert capsys.readouterr().out or len(list(tmp_path.iterdir())) > 3 or len(names["motion"])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
