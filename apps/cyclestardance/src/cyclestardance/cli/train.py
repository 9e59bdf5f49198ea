"""The `stardance-train` and `cycledance-train` commands."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from cyclestardance.settings import CYCLE_SETTINGS, STAR_SETTINGS, Setting
from dance_core.cli import options, training
from dance_core.cli.console import Report
from dance_core.cli.running import new_app, run
from dance_core.errors import DanceError
from dance_core.learning.hardware import Hardware
from dance_core.names import choose


def _command(settings: Mapping[str, Setting], purpose: str, usual_steps: int) -> typer.Typer:
    app, usual = new_app(), next(iter(settings))

    @app.command(help=f"{purpose}\n\nRun the same command again to go on with a run that was stopped.")
    def train(
        data: Annotated[
            list[Path], typer.Argument(metavar="DATA...", help="AIST++, or a folder with a subfolder for each style.")
        ],
        output: training.Folder = Path("runs", usual),
        styles: Annotated[str | None, typer.Option(metavar="A,B", help="The styles to learn. Default: all.")] = None,
        setting: Annotated[str, typer.Option(metavar="NAME", help=f"{', '.join(settings)}.")] = usual,
        steps: Annotated[int, typer.Option(min=1, metavar="N")] = usual_steps,
        seed: training.Seed = 0,
        joint_map: options.JointMap = None,
        device: options.Device = "auto",
        devices: training.Devices = 1,
        nodes: training.Nodes = 1,
        precision: training.Precision = "32",
        force: training.Afresh = False,
        as_json: options.Json = False,
        quiet: options.Quiet = False,
    ) -> None:
        console, name = training.console(as_json, quiet), choose("setting", setting, settings)
        from cyclestardance.model.translator import Translator
        from cyclestardance.training.library import Library
        from cyclestardance.training.monitor import Monitor
        from cyclestardance.training.repertoire import Repertoire
        from cyclestardance.training.run import train_on
        from dance_core.learning.devices import pick_device
        from dance_core.learning.run_folder import RunFolder
        from dance_core.learning.training import Schedule

        pick_device(device)
        hardware = Hardware(device, devices, nodes, precision)
        library = Library(data, styles, joint_map)
        if len(library.styles) < 2 or (len(library.styles) > 2 and not settings[name].shared):
            wanted = "at least two styles" if settings[name].shared else "two styles, as in --styles locking,house"
            raise DanceError(f"Training needs {wanted}, but has: {', '.join(library.styles)}.")
        with console.progress(name) as progress:
            takes = library.takes("train", progress)
            repertoire = Repertoire(takes, library.styles)
        plan = {"setting": name, "styles": library.styles, "steps": steps, "seed": seed}
        plan |= {"frames": sum(len(take.body) for take in takes)}
        (folder := RunFolder(output, Translator.kind, plan, force)).claim()
        monitor = Monitor(library.takes("tune") or takes, library.styles, output)
        del takes

        def announce(facts: Mapping[str, float]) -> None:
            monitor.draw_curves()
            console.print(training.progress_report(facts))

        console.note(f"Training {name} for {steps} steps on: {', '.join(library.styles)}")
        train_on(repertoire, settings[name], Schedule(steps, seed=seed), output, monitor.score, announce, hardware)
        console.print(Report(f"Wrote: {folder.weights}", {"output": folder.weights}))

    return app


def main() -> None:
    run(_command(STAR_SETTINGS, "Train one model that turns any dance into any of the data's styles.", 4000))


def main_for_a_pair() -> None:
    run(_command(CYCLE_SETTINGS, "Train a model for one pair of styles, in both directions.", 1000))
