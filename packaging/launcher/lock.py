"""Keeps two launches from setting up at once."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from launcher.console import say

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _taken(descriptor: int) -> bool:
    try:
        _take(descriptor)
    except (BlockingIOError, PermissionError):
        return False
    return True


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a file lock for the block. The system releases it if this process is killed, so it is never stale."""
    with path.open("a") as file:
        if not _taken(file.fileno()):
            say("Waiting for another launch to finish setting up...")
            while not _taken(file.fileno()):
                time.sleep(0.2)
        yield
