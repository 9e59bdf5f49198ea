import json
from pathlib import Path

from dance_core.cli.console import Console, Report, print_error

REPORT = Report("Wrote [red]舞.mp4", {"output": Path("舞.mp4")}, when_quiet="credit")


def test_each_mode_prints_its_part(capsys):
    for console in (Console(), Console(quiet=True), Console(as_json=True)):
        console.print(REPORT)
    plain, quiet, as_json = capsys.readouterr().out.splitlines()
    assert (plain, quiet, json.loads(as_json)) == (REPORT.text, "credit", {"output": "舞.mp4"})


def test_a_name_cannot_steer_the_terminal(capsys):
    print_error("a\x1b[2J\udcff.mp4")
    assert capsys.readouterr().err == "error: a\\x1b[2J\\udcff.mp4\n"
