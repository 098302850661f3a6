"""Makes backups incrementally, and restores one atomically."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from claysim.errors import Refused, quoted
from claysim.store import transaction
from claysim.store.backups.blob_store import FOLDER, Backup, BlobStore, Copy, Reason, digest_of
from claysim.store.backups.retention import prune
from claysim.store.backups.snapshot import Snapshot, fingerprint_of
from claysim.store.folder import Folder
from claysim.store.layout import INDEX, files_in, is_user_file
from claysim.store.problems import FileProblem, ProblemKind

__all__ = ["EVERY", "Backup", "Backups", "Reason"]

EVERY = timedelta(minutes=10)
_SETTINGS = "settings.json"  # changes whenever another page is opened, which is no reason for a backup


class Backups:
    """The backups of one library: lists, makes and restores them."""

    def __init__(self, folder: Folder) -> None:
        self.blob_store = BlobStore(folder.root)
        self.behind = False  # whether anything has been saved since the last backup began, while `watch`ing
        self.made: Backup | None = None  # the result of the last backup
        self._folder = folder
        self._snapshot: Snapshot | None = None
        self._steps: Iterator[None] | None = None
        self._changed: Callable[[], object] | None = None
        self._began_at: datetime | None = None
        self._restoring: tuple[Backup, ...] = ()
        folder.before_change = self._before_change

    def all(self) -> list[Backup]:
        """Return every backup, newest first."""
        return self.blob_store.backups()

    def named(self, id: str) -> Backup:
        """Return the one backup whose id starts with `id`."""
        matches = [backup for backup in self.all() if id and backup.id.startswith(id)]
        if len(matches) != 1:
            raise Refused(f"{'More than one' if matches else 'No'} backup has the id {quoted(id)}.")
        return matches[0]

    def watch(self, changed: Callable[[], object] | None = lambda: None) -> None:
        """Turn on automatic backups: the first save after a pause begins a backup of the state before it.

        `changed` is called when `behind` becomes true. The caller must keep calling `work`. None turns them off.
        """
        self._changed = changed

    def begin(self, reason: Reason = Reason.ROUTINE) -> None:
        """Start a backup of the library as it is now. Nothing is copied until `work` is called."""
        self._began_at, self.behind, self.made = datetime.now(UTC), False, None
        backup = Backup(self._began_at, reason, number=max((each.number for each in self.all()), default=0) + 1)
        self._snapshot = Snapshot(self._folder.root, self.blob_store, backup)
        self._steps = self._backup_steps(self._snapshot)

    def work(self, seconds: float = math.inf) -> bool:
        """Continue the backup in progress for about `seconds`. Return whether it is done."""
        until = time.monotonic() + seconds
        try:
            for _ in self._steps or ():
                if time.monotonic() >= until:
                    return False
        except OSError as error:
            self._snapshot = self._steps = None
            raise Refused(f"No backup could be made in {self.blob_store.root}: {error.strerror or error}.") from None
        self._snapshot = self._steps = None
        return True

    def report_failure(self, refusal: Refused) -> None:
        """Report that a background backup failed, unless a failed save is already being reported."""
        if not self._folder.save_error:
            self._folder.report(FileProblem(ProblemKind.NO_BACKUP, FOLDER, f"{refusal} The library itself is saved."))

    def make(self, reason: Reason) -> Backup:
        """Make a whole backup now. A failure raises `Refused`, which stops whatever the backup was to precede."""
        self._folder.flush()
        if self._folder.save_error or self._folder.read_only:
            why = self._folder.save_error or "The library is open only to be read."
            raise Refused(f"No backup could be made. {why}")
        with suppress(Refused):
            self.work()
        self.begin(reason)
        self.work()
        assert self.made is not None
        return self.made

    def differing(self, copies: dict[str, Copy]) -> list[str]:
        """Return the names of the files that differ from a backup, including those that only one side has."""
        names = {*files_in(self._folder.root), *self._folder.unsaved, *copies}
        return sorted(name for name in names if is_user_file(name) and not self._matches(name, copies.get(name)))

    def before_migrating(self) -> Backup:
        return self.make(Reason.MIGRATION)

    def before_restoring(self, backup: Backup) -> Backup:
        """Back up the present state, without pruning the backup that is about to be restored."""
        self._restoring = (backup,)
        return self.make(Reason.RESTORE)

    def restore(self, backup: Backup) -> Backup:
        """Replace the library's files with a backup's, and return a backup of what was replaced.

        The folder is then read-only, and must be opened again.
        """
        root, wanted = self._folder.root, self.blob_store.copies(backup)
        before = self.before_restoring(backup)
        present = self.blob_store.copies(before)
        arriving = [name for name in wanted if name not in present or present[name].digest != wanted[name].digest]
        leaving = [name for name in present if name not in wanted and self._is_ours(name)]
        try:
            for name in (*arriving, *leaving):
                if name in present:
                    # A shared blob may have gone bad since it was stored.
                    self.blob_store.store((root / name).read_bytes())
                elif (root / name).exists():
                    raise Refused(f"{name} cannot be read, so it was not replaced. Nothing was changed.")
            files = ((name, self.blob_store.content(name, wanted[name])) for name in arriving)
            transaction.commit(root, files, [*leaving, INDEX])  # which would call the restored rosters outdated
        except OSError as error:
            raise Refused(f"The backup was not restored: {error.strerror or error}. Nothing was changed.") from None
        self._folder.read_only = True
        with suppress(Refused):  # opening it again tries once more, and says what is wrong
            transaction.finish(root)
        return before

    def _backup_steps(self, snapshot: Snapshot) -> Iterator[None]:
        self._folder.lock()
        yield from snapshot.copy_files()
        self._snapshot = None
        backup, latest = snapshot.backup, next(iter(self.all()), None)
        now, last = _digests(snapshot.copies), _digests(snapshot.last)
        if backup.reason == Reason.ROUTINE and now | {_SETTINGS: ""} == last | {_SETTINGS: ""}:
            return
        if now == last and latest is not None and latest.reason == backup.reason:
            self.made = latest
            return
        self.blob_store.add(backup, snapshot.copies)
        self.made = backup
        with suppress(OSError):
            yield from prune(self.blob_store, backup, self._restoring)

    def _before_change(self, name: str) -> None:
        if self._changed is not None and not self.behind and name != _SETTINGS and is_user_file(name):
            if self._steps is None and self._is_due():
                self.begin()
            self.behind = True
            self._changed()
        if self._snapshot is not None:
            self._snapshot.preserve(name)

    def _is_due(self) -> bool:
        last = self._began_at or next((backup.when for backup in self.all()), None)
        return last is None or abs(datetime.now(UTC) - last) >= EVERY

    def _matches(self, name: str, copy: Copy | None) -> bool:
        with suppress(OSError):
            if copy is not None and copy.fingerprint and copy.fingerprint == fingerprint_of(self._folder.root / name):
                return name not in self._folder.unsaved
        with suppress(OSError):
            return copy is not None and digest_of(self._folder.read(name) or b"") == copy.digest
        return False

    def _is_ours(self, name: str) -> bool:
        """Return whether Claysim wrote a file. A library's folder may hold other JSON files too."""
        return "/" in name or b'"claysim"' in (self._folder.read(name) or b"")


def _digests(copies: dict[str, Copy]) -> dict[str, str]:
    return {name: copy.digest for name, copy in copies.items()}
