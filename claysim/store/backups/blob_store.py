"""Stores backups on disk. Each is a manifest of files, whose contents are stored once, as blobs named by digest."""

import gzip
import hashlib
import os
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec

from claysim.errors import Refused
from claysim.store.disk import write_atomically
from claysim.store.layout import is_user_file

FOLDER = "backups"
_TIME = "%Y%m%d-%H%M%S-%f"
_SUFFIX = ".json.gz"


class Reason(StrEnum):
    """Why a backup was made."""

    ROUTINE = "routine"
    ASKED = "asked"
    IMPORT = "import"
    RESTORE = "restore"
    MIGRATION = "migration"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Reason.ROUTINE: "Automatic",
    Reason.ASKED: "Made by you",
    Reason.IMPORT: "Before an import",
    Reason.RESTORE: "Before a restore",
    Reason.MIGRATION: "Before an update",
}
_MANIFEST = re.compile(rf"(\d{{8}}-\d{{6}}-\d{{6}})-({'|'.join(Reason)})(?:\.(\d+))?\.json\.gz")


@dataclass(frozen=True, order=True)
class Backup:
    """Backups sort in the order they were made, whatever the clock said."""

    number: int = field(default=0, kw_only=True)  # 0 in format 1, whose backups sort by time
    when: datetime
    reason: Reason

    @property
    def id(self) -> str:
        return f"{self.when.astimezone(UTC):{_TIME}}-{self.reason}"


class Copy(msgspec.Struct, frozen=True, array_like=True):
    """One file's entry in a backup's manifest."""

    digest: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]
    fingerprint: str  # of the original file; empty if that was too new for it to be trusted


class BadBackup(Refused):
    def __init__(self, what: str, *, transient: bool = False) -> None:
        super().__init__(f"That backup is damaged: {what} cannot be read. Nothing was changed. Try another backup.")
        self.transient = transient  # an I/O error, rather than corrupt content


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class BlobStore:
    def __init__(self, library: Path) -> None:
        self.root = library / FOLDER
        self._blobs = self.root / "files"

    def backups(self) -> list[Backup]:
        """Return every backup, newest first."""
        found = []
        with suppress(OSError):
            for match in filter(None, (_MANIFEST.fullmatch(path.name) for path in self.root.iterdir())):
                with suppress(ValueError):
                    when = datetime.fromisoformat(f"{match[1][:8]}T{match[1][9:15]}.{match[1][16:]}Z")
                    found.append(Backup(when, Reason(match[2]), number=int(match[3] or 0)))
        return sorted(found, reverse=True)

    def copies(self, backup: Backup) -> dict[str, Copy]:
        """Return a backup's manifest, keyed by the name of each file in the library."""
        try:
            copies = msgspec.json.decode(gzip.decompress(self._manifest(backup).read_bytes()), type=dict[str, Copy])
        except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError, UnicodeError):
            raise BadBackup("its list of files") from None
        except OSError:
            raise BadBackup("its list of files", transient=True) from None
        if any(".." in name.split("/") or name.startswith("/") for name in copies):
            raise BadBackup("its list of files")
        # The first release also backed up conflict copies, which must not be written again.
        return {name: copy for name, copy in copies.items() if is_user_file(name)}

    def content(self, name: str, copy: Copy) -> bytes:
        with suppress(OSError, EOFError, zlib.error):
            if digest_of(content := gzip.decompress(self._blob(copy.digest).read_bytes())) == copy.digest:
                return content
        raise BadBackup(f"its copy of {name}")

    def sizes(self) -> dict[str, int]:
        """Return the size on disk of each blob, by its digest."""
        try:
            with os.scandir(self._blobs) as files:
                return {file.name.removesuffix(_SUFFIX): file.stat().st_size for file in files}
        except FileNotFoundError:
            return {}

    def size(self, backup: Backup) -> int:
        """Return the size on disk of a backup's manifest."""
        return self._manifest(backup).stat().st_size

    def contains(self, digest: str) -> bool:
        with suppress(OSError):
            return self._blob(digest).stat().st_size > 0
        return False

    def store(self, content: bytes) -> str:
        """Save a blob and return its digest. An existing blob is verified, and rewritten if it is corrupt."""
        digest = digest_of(content)
        try:
            self.content("", Copy(digest, ""))
        except BadBackup:
            write_atomically(self._blob(digest), gzip.compress(content, 3, mtime=0))
        return digest

    def add(self, backup: Backup, copies: dict[str, Copy]) -> None:
        """Save a backup's manifest, which is what makes the backup exist."""
        write_atomically(self._manifest(backup), gzip.compress(msgspec.json.encode(copies), 3, mtime=0))

    def remove(self, backup: Backup) -> None:
        self._manifest(backup).unlink(missing_ok=True)

    def discard(self, digest: str) -> None:
        """Delete a blob, or the temporary file of an interrupted write, which `sizes` also lists."""
        self._blob(digest).unlink(missing_ok=True)
        if digest.endswith(".saving"):
            (self._blobs / digest).unlink(missing_ok=True)

    def _manifest(self, backup: Backup) -> Path:
        return self.root / f"{backup.id}{f'.{backup.number}' if backup.number else ''}{_SUFFIX}"

    def _blob(self, digest: str) -> Path:
        return self._blobs / f"{digest}{_SUFFIX}"
