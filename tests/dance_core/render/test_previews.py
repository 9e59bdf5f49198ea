import os
import shutil

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

from dance_core.audio.reading import read_audio
from dance_core.audio.sound import Sound
from dance_core.render.figure import SHIRTS
from dance_core.render.preview import write_preview
from dance_core.video.clip import Clip
from dance_core.video.frames import read_frames
from tests.motions import dance

TONE = Sound(np.float32(0.3 * np.sin(np.arange(80_000) / 9)), 16_000)


def test_a_preview_shows_each_dancer_and_lasts_as_long_as_the_longest(tmp_path):
    write_preview(
        [dance(frames=15), dance(1, 60, 60)], path := tmp_path / "a.mp4", labels=["a", "舞\udcff"], sound=TONE
    )
    frames = list(read_frames(Clip.open(path)))
    assert (len(frames), read_audio(path).duration) == (30, pytest.approx(1, abs=0.03))
    for panel, shirt in zip(np.split(frames[-1].image, 2, axis=1), SHIRTS, strict=False):
        assert (np.abs(panel - 0.8 * np.array(shirt)).max(-1) < 30).sum() > 3000


def test_the_viewer_in_a_browser(tmp_path):
    browser = (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or pytest.skip("put chromium on PATH, or set CHROMIUM")
    )
    label = "</script><img src=x onerror='window.ran=1'>"
    write_preview([dance(frames=120), dance(1)], path := tmp_path / "a.html", labels=[label, "b"], sound=TONE)
    with sync_playwright() as playwright:
        page, errors, requests = playwright.chromium.launch(executable_path=browser).new_page(offline=True), [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        pictures = [page.locator("#stage").screenshot()]

        def assert_the_picture_changed():
            pictures.append(page.locator("#stage").screenshot())
            assert pictures[-1] != pictures[-2]

        page.locator("#scrub").fill("30")
        assert_the_picture_changed()
        assert (page.inner_text("#time"), page.evaluate("sound.currentTime")) == ("1.00 / 4.00 s", 1)
        page.locator("#stage").drag_to(page.locator("#stage"), target_position={"x": 300, "y": 400})
        assert_the_picture_changed()
        page.mouse.wheel(0, 300)
        page.wait_for_function("() => camera.distance > 5")
        assert_the_picture_changed()
        page.keyboard.press("Space")
        page.wait_for_function("() => !sound.paused && scrub.value > 40")
        page.click("#play")
        assert page.evaluate("sound.paused && Math.abs(sound.currentTime - scrub.value / 30) < 0.5")
        assert (page.title(), page.evaluate("window.ran"), errors) == (f"{label}, b", None, [])
        assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
