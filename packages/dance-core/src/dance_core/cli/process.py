"""Settings of the whole process, which are a command's to make and not a library's."""

import atexit
import gc

from dance_core.memory import reuse_memory


def tune_process() -> None:
    # Importing torch makes a million objects, which the collector would walk again and again, and once more at exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    reuse_memory()
