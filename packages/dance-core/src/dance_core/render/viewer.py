"""A single HTML file in which motions can be orbited and scrubbed, with their sound and without a network."""

import base64
import tempfile
from collections.abc import Sequence
from pathlib import Path

import jinja2
import numpy as np

from dance_core.atomic import atomic
from dance_core.audio.sound import Sound
from dance_core.audio.writing import write_audio
from dance_core.motion.motion import Motion
from dance_core.render.figure import SHIRTS, figure

_TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader("dance_core.render", "page"), autoescape=True)


def _encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _dancer(motion: Motion, label: str, number: int) -> dict[str, object]:
    body = figure(motion, SHIRTS[number % len(SHIRTS)])
    path = body.ends[:, 0, 0] * (1, 0, 1)
    # About the path, whole millimetres fit in 16 bits however far the dancer travels.
    millimetres = np.clip(np.rint((body.grounded - path[:, None, None]) * 1000), -32_000, 32_000).astype("<i2")
    return {
        "label": label,
        "path": _encoded(path[:, ::2].astype("<f4").tobytes()),
        "ends": _encoded(millimetres.tobytes()),
        "radii": body.radii.tolist(),
        "colours": body.colours.tolist(),
    }


def _mp3(sound: Sound) -> str:
    with tempfile.TemporaryDirectory() as folder:
        write_audio(sound, path := Path(folder, "sound.mp3"))
        return _encoded(path.read_bytes())


def write_viewer(motions: Sequence[Motion], path: Path, labels: Sequence[str], sound: Sound | None) -> None:
    """The motions have the same frames."""
    dancers = [_dancer(motion, labels[number], number) for number, motion in enumerate(motions)]
    page = _TEMPLATES.get_template("viewer.html").render(
        title=", ".join(filter(None, labels)) or "Dance",
        scene={"fps": motions[0].fps, "frames": len(motions[0]), "dancers": dancers},
        sound=sound and _mp3(sound),
    )
    with atomic(path) as partial:
        partial.write_text(page, "utf-8", "replace")
