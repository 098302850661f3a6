"""Copies a library's files for a backup as they stood at one moment, while saves go on (copy-on-write)."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from claysim.store.backups.blob_store import Backup, BadBackup, BlobStore, Copy
from claysim.store.layout import files_in, is_user_file

# Some disks keep times only to two seconds, so a file that new may change again and keep its fingerprint.
_TOO_NEW = 3 * 10**9


def fingerprint_of(path: Path) -> str:
    """Return a string that changes whenever the file does, or "" if the file is too new to be sure."""
    stat = path.stat()
    settled = time.time_ns() - max(stat.st_mtime_ns, stat.st_ctime_ns) > _TOO_NEW
    return f"{stat.st_mtime_ns}:{stat.st_ctime_ns}:{stat.st_size}" if settled else ""


class Snapshot:
    def __init__(self, root: Path, blob_store: BlobStore, backup: Backup) -> None:
        self.backup = backup
        self.copies: dict[str, Copy] = {}
        self.last: dict[str, Copy] = {}  # the copies in the previous backup
        self._root, self._blob_store = root, blob_store
        self._seen: set[str] = set()
        self._preserved: dict[str, bytes] = {}

    def preserve(self, name: str) -> None:
        """Keep a file's content in memory, because it is about to be written or removed."""
        if name not in self._seen and is_user_file(name):
            self._seen.add(name)
            with suppress(OSError):
                self._preserved[name] = (self._root / name).read_bytes()

    def copy_files(self) -> Iterator[None]:
        """Copy the files, yielding after each. One that cannot be read is left out; a failed store raises `OSError`."""
        for before in self._blob_store.backups()[:1]:
            with suppress(BadBackup):
                self.last = self._blob_store.copies(before)
        for name in files_in(self._root):
            if name not in self._seen:
                self._seen.add(name)
                self._copy(name)
                yield
        while self._preserved:
            name, content = self._preserved.popitem()
            self.copies[name] = Copy(self._blob_store.store(content), "")
            yield

    def _copy(self, name: str) -> None:
        last = self.last.get(name)
        try:
            fingerprint = fingerprint_of(self._root / name)
            if last and fingerprint and last.fingerprint == fingerprint and self._blob_store.contains(last.digest):
                self.copies[name] = last
                return
            content = (self._root / name).read_bytes()
        except OSError:
            return
        self.copies[name] = Copy(self._blob_store.store(content), fingerprint)
