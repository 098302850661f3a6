"""The one thread that owns the library. It runs rules and saves, in the order they were asked for."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from claysim.library import Library
from claysim.library.problems import FileProblem

T = TypeVar("T")


@dataclass(frozen=True)
class SaveStatus:
    """Whether the library is saved, and which of its files have problems."""

    trouble: str = ""  # why something is not saved yet
    problems: tuple[FileProblem, ...] = ()
    damaged: tuple[str, ...] = ()  # the names of the files that a backup might mend


class LibraryThread:
    def __init__(self, path: Path | None) -> None:
        """Open the library, or raise `Refused`."""
        self.save_status = SaveStatus()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="library")
        self._library = self._thread.submit(Library, path).result()
        self.root = self._library.folder.root

    def submit(self, work: Callable[[Library], T], changes: set[str] | None = None) -> Future[T]:
        """Queue work. By the time it ends, the topics that it changed have been added to `changes`."""
        return self._thread.submit(self._run, work, set() if changes is None else changes)

    def close(self) -> None:
        """Finish the queued work, and close the library."""
        self.submit(Library.close).result()
        self._thread.shutdown()

    def _run(self, work: Callable[[Library], T], changes: set[str]) -> T:
        folder = self._library.folder
        try:
            with self._library.reporting_damage():
                return work(self._library)
        finally:
            changes |= self._library.take_changes()
            self.save_status = SaveStatus(folder.save_error, tuple(folder.problems), tuple(folder.damaged))
