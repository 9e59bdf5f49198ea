"""Cuts the bundled sample: python -m cyclestardance.training.sample AISTPP FILE.npz"""

from pathlib import Path

from dance_core.aist import Dance
from dance_core.cli.running import new_app, run
from dance_core.files import write_motion
from dance_core.motion.contacts import on_the_floor

_TAKE = "gMH_sFM_cAll_d23_mMH3_ch11"

app = new_app()


@app.command()
def build(aistpp: Path, path: Path) -> None:
    """Write 6 s of a test dance, which no shipped model has seen."""
    motion = Dance(aistpp / "motions" / f"{_TAKE}.pkl").read()[480:840:2]
    write_motion(on_the_floor(motion), path)


if __name__ == "__main__":
    run(app)
