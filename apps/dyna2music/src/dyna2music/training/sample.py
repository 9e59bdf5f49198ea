"""Draws the bundled sample video: python -m dyna2music.training.sample AISTPP FILE.mp4"""

from pathlib import Path

from dance_core.aist import Dance
from dance_core.cli.running import new_app, run
from dance_core.formats.aistpp import FPS
from dance_core.render.preview import write_preview

_TAKE, _START, _SECONDS = "gLO_sFM_cAll_d14_mLO2_ch10", 8, 10
_CREDIT = (
    f"Motion: {_TAKE} from AIST++ (Li, Yang, Ross and Kanazawa, 2021) and the AIST Dance Video Database, CC BY 4.0"
)

app = new_app()


@app.command()
def build(aistpp: Path, path: Path) -> None:
    """Render a few seconds of a test dance, which no shipped model has seen."""
    motion = Dance(aistpp / "motions" / f"{_TAKE}.pkl").read()[_START * FPS : (_START + _SECONDS) * FPS]
    write_preview([motion], path, labels=["Motion: AIST++, CC BY 4.0"], tags={"copyright": _CREDIT})


if __name__ == "__main__":
    run(app)
