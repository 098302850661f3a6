"""Problems with a library's files, which are collected for the user while the rest of the library keeps working."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Self


class ProblemKind(Enum):
    DAMAGED = auto()
    MISSING = auto()
    OUTDATED = auto()  # replaced with an older version of itself
    CONFLICT_COPY = auto()
    REPEATED = auto()  # a sheet's line is in a file twice
    TOO_NEW = auto()  # saved by a newer Claysim
    UNREADABLE = auto()  # the disk refused it, or it could not be upgraded
    NO_BACKUP = auto()

    @property
    def hides_data(self) -> bool:
        """Whether an export made now would lack something."""
        return self in (ProblemKind.DAMAGED, ProblemKind.MISSING, ProblemKind.TOO_NEW, ProblemKind.UNREADABLE)

    @property
    def restorable(self) -> bool:
        """Whether a backup might repair it."""
        return self in (ProblemKind.DAMAGED, ProblemKind.MISSING, ProblemKind.OUTDATED)


@dataclass(frozen=True)
class FileProblem:
    """What is wrong with one file or folder. `str()` gives the whole text to show."""

    kind: ProblemKind
    name: str  # its path inside the library
    message: str
    moved_to: Path | None = None  # where a damaged file was set aside
    original: str = ""  # the file that a conflict copy was made from

    @classmethod
    def conflict_copy(cls, name: str, original: str) -> Self:
        what = f"is a copy of {original}" if original else "is not one of the library's own files"
        message = f"{name} {what}, perhaps left by a sync tool. It is not used, and nothing has changed."
        return cls(ProblemKind.CONFLICT_COPY, name, message, original=original)

    def __str__(self) -> str:
        moved = f" It is kept as {self.moved_to}. Everything else is safe." if self.moved_to else ""
        return self.message + moved
