"""The library's folder: its lock, and atomic writes that are kept in memory and retried if they fail."""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from claysim.errors import Refused
from claysim.store import transaction
from claysim.store.disk import write_atomically
from claysim.store.layout import is_user_file
from claysim.store.lock import LibraryLock
from claysim.store.problems import FileProblem, ProblemKind


class Folder:
    """Reads and writes a library's files, each named by its relative path with forward slashes."""

    def __init__(self, root: Path, *, read_only: bool = False) -> None:
        self.root = root
        self.read_only = read_only
        self.save_error = ""  # why the last save failed; empty when everything is saved
        self.problems: list[FileProblem] = []
        self.before_change: Callable[[str], None] = lambda name: None
        self.written: set[str] = set()  # every file saved or removed, until somebody empties the set
        self._pending: dict[str, bytes | None] = {}
        self._held: set[str] | None = None  # the files written so far inside `together`
        self._all_or_none = False  # the pending writes must be saved as one transaction
        self._lock = LibraryLock(root)
        if root.exists() and not root.is_dir():
            raise Refused(f"{root} is a file. A library is a folder.")
        if not read_only:
            # A folder that cannot be written still opens; the first save says what is wrong.
            with suppress(OSError):
                self.lock()
        if not self.is_locked and transaction.is_committed(root):
            raise Refused(f"The files of the library in {root} are being replaced. Open it in Claysim to finish that.")

    @property
    def is_locked(self) -> bool:
        return self._lock.held

    def close(self) -> None:
        self.flush()
        self._lock.release()

    def read(self, name: str) -> bytes | None:
        if name in self._pending:
            return self._pending[name]
        try:
            return (self.root / name).read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None

    def fingerprints(self, folder: str) -> dict[str, str]:
        """Return the name of each user file in a subfolder, with a string that changes when the file does."""
        try:
            with os.scandir(self.root / folder) as files:
                named = ((f"{folder}/{file.name}", file) for file in files)
                found = {name: file.stat() for name, file in named if is_user_file(name) and file.is_file()}
        except (FileNotFoundError, NotADirectoryError):
            found = {}
        except OSError as error:
            message = f"{folder} could not be read ({error.strerror}), and was left as it is."
            self.report(FileProblem(ProblemKind.UNREADABLE, folder, message))
            return {}
        on_disk = {name: f"{stat.st_mtime_ns}:{stat.st_size}" for name, stat in found.items()}
        unsaved = {
            name: f"unsaved:{hash(new)}" for name, new in self._pending.items() if name.rpartition("/")[0] == folder
        }
        return {name: stamp for name, stamp in (on_disk | unsaved).items() if self._pending.get(name, b"") is not None}

    def folders(self, folder: str) -> list[str]:
        found = {name.rpartition("/")[0] for name in self._pending if name.startswith(f"{folder}/")} - {folder}
        with suppress(OSError):
            found |= {f"{folder}/{each.name}" for each in (self.root / folder).iterdir() if each.is_dir()}
        return sorted(found)

    @property
    def unsaved(self) -> list[str]:
        """The files that so far are only in memory."""
        return list(self._pending)

    def write(self, name: str, content: bytes | None) -> None:
        """Save a file, or remove it with None. What cannot be saved now waits, in order, for the next flush."""
        self._pending.pop(name, None)
        self._pending[name] = content
        self.written.add(name)
        if self._held is not None:
            self._held.add(name)
        self.flush()

    @contextmanager
    def together(self) -> Iterator[None]:
        """Save all the writes made in the block as one transaction, which not even a kill can split."""
        if self._held is not None:
            yield
            return
        self._held = set()
        try:
            yield
        finally:
            self._all_or_none |= len(self._held) > 1
            self._held = None
            self.flush()

    def flush(self) -> None:
        """Try the pending writes. A failure is recorded in `save_error`, not raised."""
        if self.read_only or self._held is not None:
            return
        try:
            if self._all_or_none:
                self._commit_pending()
            # Removals come last: until its new main file is on disk, a battle needs its old chunks.
            for name, content in sorted(self._pending.items(), key=lambda write: write[1] is None):
                self.lock()
                self.before_change(name)
                if content is None:
                    (self.root / name).unlink(missing_ok=True)
                else:
                    write_atomically(self.root / name, content)
                del self._pending[name]
        except OSError as error:
            self.save_error = f"Could not save to {self.root}: {error.strerror or error}."
        except Refused as refusal:
            self.save_error = str(refusal)
        else:
            self.save_error = ""

    def set_aside(self, name: str, why: str) -> bool:
        """Move a damaged file to `damaged/` and report it. Return whether its name is free again."""
        message = f"{name} is damaged ({why})"
        with suppress(OSError):
            if not self.read_only:
                self.report(FileProblem(ProblemKind.DAMAGED, name, f"{message}.", self.move_to("damaged", name)))
                return True
        message += ", and was left as it is. Everything else is safe."
        self.report(FileProblem(ProblemKind.DAMAGED, name, message))
        return False

    def move_to(self, subfolder: str, name: str) -> Path:
        """Move a file, unchanged, to a subfolder that the library does not read. Return its new path."""
        aside = self.root / subfolder / f"{datetime.now():%Y%m%d-%H%M%S-%f}-{name.replace('/', '-')}"
        aside.parent.mkdir(exist_ok=True)
        return (self.root / name).rename(aside)

    def report(self, problem: FileProblem) -> None:
        if problem not in self.problems:
            self.problems.append(problem)

    def dismiss(self, names: Collection[str]) -> None:
        """Drop the problems of these files, which have been mended or which the user has accepted."""
        self.problems = [problem for problem in self.problems if problem.name not in names]

    @property
    def damaged(self) -> list[str]:
        """The names of the files that a backup might repair."""
        return list(dict.fromkeys(problem.name for problem in self.problems if problem.kind.restorable))

    def lock(self) -> None:
        """Take the lock, and finish any transaction that its last holder left incomplete."""
        if not self._lock.held:
            self.root.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            try:
                transaction.finish(self.root)
            except Refused:
                self._lock.release()
                raise

    def _commit_pending(self) -> None:
        self.lock()
        transaction.finish(self.root)  # an earlier try may have been committed, and must not be staged over
        for name in self._pending:
            self.before_change(name)
        arriving = [(name, content) for name, content in self._pending.items() if content is not None]
        transaction.commit(self.root, arriving, (name for name, content in self._pending.items() if content is None))
        transaction.finish(self.root)
        self._pending.clear()
        self._all_or_none = False
