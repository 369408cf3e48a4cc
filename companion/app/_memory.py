"""Keeps the table's processes small, for a Pi with little memory."""

import ctypes
import gc
import os
from contextlib import suppress
from multiprocessing import resource_tracker

M_ARENA_MAX, _M_MMAP_THRESHOLD, _M_TRIM_THRESHOLD = -8, -3, -1  # as in malloc.h


def _ask_glibc(function: str, *arguments: int) -> None:
    with suppress(AttributeError, OSError, TypeError):  # other C libraries
        getattr(ctypes.CDLL(None), function)(*arguments)


def limit_heaps() -> None:
    """glibc gives busy threads a heap each, and every heap keeps the most that it ever held."""
    _ask_glibc("mallopt", M_ARENA_MAX, 1)


def keep_nothing_over(size: int) -> None:
    """Has blocks of so many bytes given back as they are freed. Taking one again costs time."""
    _ask_glibc("mallopt", _M_MMAP_THRESHOLD, size)
    _ask_glibc("mallopt", _M_TRIM_THRESHOLD, size)


def as_variables(size: int) -> dict[str, str]:
    """What `limit_heaps` and `keep_nothing_over` ask, for the environment of a new process."""
    sizes = {"MALLOC_MMAP_THRESHOLD_": str(size), "MALLOC_TRIM_THRESHOLD_": str(size)}
    return {"MALLOC_ARENA_MAX": "1", **sizes}


def give_back() -> None:
    """glibc keeps what has been freed, unless it is asked for it."""
    _ask_glibc("malloc_trim", 0)


def exempt_from_collection() -> None:
    """For all that has been loaded. Python lets garbage grow to a quarter of what it looks over."""
    gc.collect()
    gc.freeze()


def forgo_resource_tracker() -> None:
    """It is a process of 6 MB that cleans up shared memory and semaphores, and we use neither.

    multiprocessing starts one unless it has a file to report to.
    """
    tracker = vars(resource_tracker._resource_tracker)
    tracker["_fd"] = tracker.get("_fd") or os.open(os.devnull, os.O_WRONLY)
