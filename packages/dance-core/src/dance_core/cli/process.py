"""Settings of the whole process, which are a command's to make and not a library's."""

import atexit
import ctypes
import gc
import platform

_TRIM_THRESHOLD, _TOP_PAD, _MMAP_THRESHOLD = -1, -2, -3  # glibc's names for them
_MEGABYTE = 2**20


def tune_process() -> None:
    # Importing torch makes a million objects, which the collector would walk again and again, and once more at exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if platform.system() == "Linux" and platform.libc_ver()[0] == "glibc":
        # By default each large tensor is mapped afresh and faults in page by page.
        for setting, megabytes in ((_MMAP_THRESHOLD, 32), (_TRIM_THRESHOLD, 128), (_TOP_PAD, 16)):
            ctypes.CDLL(None).mallopt(setting, megabytes * _MEGABYTE)
