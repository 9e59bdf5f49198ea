"""The `dance` command."""

from dance_core.cli.dance.beats import beats
from dance_core.cli.dance.convert import convert
from dance_core.cli.dance.metrics import metrics
from dance_core.cli.dance.pose import pose
from dance_core.cli.dance.preview import preview
from dance_core.cli.running import new_app, run

app = new_app("Track, convert, preview and measure dance.")
for command in (pose, convert, preview, beats, metrics):
    app.command()(command)


def main() -> None:
    run(app)
