"""Atomic file writes, so that neither a kill nor a power cut leaves half a file."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_REPLACE_WAITS = (0.01, 0.05, 0.1, 0.2, 0.4)


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_file(path) as file:
        file.write(content)


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """Open a temporary file that is flushed and renamed to `path` if the block succeeds, and removed if not."""
    temporary = path.with_name(f"{path.name}.saving")
    try:
        with temporary.open("wb") as file:
            yield file
            file.flush()
            _flush_to_disk(file.fileno())
        replace_file(temporary, path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Flush a folder to disk, where the file system can. Until then, a power cut could lose a rename in it."""
    if os.name == "posix":
        with suppress(OSError):
            folder = os.open(path, os.O_RDONLY)
            try:
                _flush_to_disk(folder)
            finally:
                os.close(folder)


def replace_file(source: Path, path: Path) -> None:
    # On Windows a virus scanner or a reader may hold the file for a moment.
    for wait in _REPLACE_WAITS:
        with suppress(PermissionError):
            source.replace(path)
            return
        time.sleep(wait)
    source.replace(path)


def _flush_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync leaves the data in the drive's own cache. Some network disks offer nothing stronger.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
