"""Undo commands for a roster. They hold diffs, so undoing an edit never takes back a battle's wounds."""

from dataclasses import dataclass
from typing import Any, Self

from claysim.library.undo import Edit
from claysim.sheets.difference import Difference, apply, difference, revert
from claysim.store.rosters import Entry, Note, RosterFiles

__all__ = ["AnyEntry", "Entry", "Note", "RosterCommand", "SheetChange", "sheets_of"]

AnyEntry = Entry[Any]


@dataclass(frozen=True)
class SheetChange:
    """What one edit did to one sheet."""

    id: str
    changes: Difference = ()
    note: Note | None = None
    deleted: bool | None = None  # what it became, if that changed; a new sheet is one that stopped being deleted
    binned: bool | None = None
    journals: tuple[tuple[Note, ...], tuple[Note, ...]] | None = None  # before and after, if it was replaced whole

    @classmethod
    def between(cls, before: AnyEntry | None, after: AnyEntry) -> Self:
        if before is None:
            return cls(after.id, deleted=False)
        noted = len(after.journal) == len(before.journal) + 1 and after.journal[:-1] == before.journal
        return cls(
            after.id,
            difference(before.sheet, after.sheet),
            after.journal[-1] if noted else None,
            None if after.deleted == before.deleted else after.deleted,
            None if after.binned == before.binned else after.binned,
            None if noted or after.journal == before.journal else (before.journal, after.journal),
        )

    def apply(self, entry: AnyEntry) -> AnyEntry:
        if self.journals is not None:
            entry = entry.but(journal=_swapped(*self.journals, entry))
        return entry.but(
            sheet=apply(entry.sheet, self.changes),
            journal=entry.journal if self.note is None else (*entry.journal, self.note),
            deleted=entry.deleted if self.deleted is None else self.deleted,
            binned=entry.binned if self.binned is None else self.binned,
        )

    def revert(self, entry: AnyEntry) -> AnyEntry:
        if self.journals is not None:
            entry = entry.but(journal=_swapped(self.journals[1], self.journals[0], entry))
        return entry.but(
            sheet=revert(entry.sheet, self.changes),
            journal=tuple(note for note in entry.journal if note is not self.note),
            deleted=entry.deleted if self.deleted is None else not self.deleted,
            binned=entry.binned if self.binned is None else not self.binned,
        )


def _swapped(old: tuple[Note, ...], new: tuple[Note, ...], entry: AnyEntry) -> tuple[Note, ...]:
    """Replace journal `old` with `new`, keeping battle results that were added or withdrawn since."""
    taken_back = {note.battle for note in old if note not in entry.journal} - {None}
    since = (note for note in entry.journal if note not in old)
    return (*(note for note in new if note.battle not in taken_back), *since)


@dataclass(frozen=True)
class RosterCommand:
    """The undo command for an edit of one or more sheets."""

    files: RosterFiles[Any]
    changes: tuple[SheetChange, ...]

    def undo(self) -> None:
        self.files.put([change.revert(self.files.entries[change.id]) for change in self.changes])

    def redo(self) -> None:
        self.files.put([change.apply(self.files.entries[change.id]) for change in self.changes])

    def merged(self, later: Self) -> Self | None:
        # Each text that is typed starts again from the sheet as it was, so the later change is the whole change.
        return later if later.changes[0].changes else None


def sheets_of(edit: Edit | None) -> list[str]:
    """Return the ids of the sheets that an edit changed."""
    commands = () if edit is None else edit.commands
    return [change.id for each in commands if isinstance(each, RosterCommand) for change in each.changes]
