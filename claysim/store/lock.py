"""The lock that keeps a second Claysim from writing to a library."""

import errno
from pathlib import Path

from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout

from claysim.errors import Refused

# What a file system with no locks answers, such as some network shares. Windows's errors all become EINVAL.
_NO_LOCKS = {errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL}


class InUse(Refused):
    def __init__(self, root: Path, marker: Path | None = None) -> None:
        stale = "" if marker is None else f" If none is open, on any computer, delete {marker}."
        super().__init__(f"The library in {root} is in use. Close the other Claysim, and try again.{stale}")


class LibraryLock:
    """The system's file lock, or a marker file where the file system has no locks."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._lock: BaseFileLock = FileLock(root / "claysim.lock", timeout=0, thread_local=False)

    @property
    def held(self) -> bool:
        return self._lock.is_locked

    def acquire(self) -> None:
        """Take the lock if it is free. Raises `InUse`, or `OSError` if the folder cannot be written."""
        marker = Path(self._lock.lock_file) if isinstance(self._lock, SoftFileLock) else None
        try:
            self._lock.acquire()
        except Timeout:
            raise InUse(self._root, marker) from None
        except OSError as error:
            if error.errno not in _NO_LOCKS or marker is not None:
                raise
            # On Windows the first try only removes the marker of a program that crashed, so allow time for a second.
            self._lock = SoftFileLock(self._root / "claysim.in-use", timeout=0.25, thread_local=False)
            self.acquire()

    def release(self) -> None:
        self._lock.release(force=True)
