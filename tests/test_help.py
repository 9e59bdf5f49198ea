import subprocess
import sys
from importlib.metadata import distribution


def test_no_command_imports_anything_heavy_before_it_runs():
    packages = ("cafedance", "cyclestardance", "dance-core", "dyna2music")
    modules = {script.module for package in packages for script in distribution(package).entry_points}
    code = f"import sys, {', '.join(modules)}; print(*{{'torch', 'numpy', 'av'}} & set(sys.modules))"
    assert len(modules) == 11
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "\n"
