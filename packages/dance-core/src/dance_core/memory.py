"""The C library's allocator, where it is glibc's."""

import ctypes
import platform

_IS_GLIBC = platform.system() == "Linux" and platform.libc_ver()[0] == "glibc"
_TRIM_THRESHOLD, _TOP_PAD, _MMAP_THRESHOLD = -1, -2, -3  # glibc's names for them
_MEGABYTE = 2**20


def reuse_memory() -> None:
    """By default each large tensor is mapped afresh, and faults in page by page."""
    if _IS_GLIBC:
        for setting, megabytes in ((_MMAP_THRESHOLD, 32), (_TRIM_THRESHOLD, 128), (_TOP_PAD, 16)):
            ctypes.CDLL(None).mallopt(setting, megabytes * _MEGABYTE)


def release_memory() -> None:
    """Give back what one stage has freed, which the next one's far larger arrays could not reuse."""
    if _IS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)
