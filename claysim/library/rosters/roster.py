"""One ruleset's sheets: adding and editing them, and writing battles' results to them."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from claysim.engine.ruleset import AnyRuleset
from claysim.errors import Refused, quoted
from claysim.library.changes import roster_topic
from claysim.library.rosters.edits import AnyEntry, RosterCommand, SheetChange
from claysim.library.rosters.listing import Listing
from claysim.library.rosters.results import with_summaries
from claysim.library.undo import Edit, UndoLabels, UndoStack
from claysim.rulesets import ruleset_named
from claysim.sheets import BadFields, Sheet, Text
from claysim.sheets.difference import DoesNotFit, difference, revert
from claysim.store.battles import Summary
from claysim.store.folder import Folder
from claysim.store.index import Index
from claysim.store.problems import FileProblem, ProblemKind
from claysim.store.rosters import Entry, RosterFiles
from claysim.text import name_key

__all__ = ["Roster", "Rosters", "free_name", "name_key", "new_id"]


def new_id() -> str:
    return secrets.token_hex(5)


def free_name(name: str, taken: Collection[str], number: int = 2) -> str:
    """Return the name, or if its key is taken, the name with the first free number from `number` on."""
    field = Sheet.slots()["name"].field
    assert isinstance(field, Text)
    free = name
    while name_key(free) in taken:
        free, number = f"{name[: field.most - 8].rstrip()} {number}", number + 1
    return free


class Roster:
    def __init__(self, folder: Folder, ruleset: AnyRuleset, undo: UndoStack) -> None:
        self.ruleset, self.topic, self._undo = ruleset, roster_topic(ruleset.id), undo
        self._folder, self._files = folder, RosterFiles(folder, ruleset.id, ruleset.sheet)
        self.listing, self.saves = Listing(self._files), self._files.saves
        self.outdated: dict[str, int] = {}  # the count of saves of each file that was older than expected

    def entries(self) -> list[AnyEntry]:
        """Return the sheets that are not deleted, in the order they were added."""
        return [entry for entry in self._files.entries.values() if not entry.deleted]

    def bin(self) -> list[AnyEntry]:
        return [entry for entry in self._files.entries.values() if entry.binned]

    def by_name(self) -> dict[str, AnyEntry]:
        return {name_key(entry.sheet.name): entry for entry in self.entries()}

    def is_taken(self, name: str, by_other_than: str) -> bool:
        """Return whether a sheet other than the one with this id has a name."""
        return bool(self._files.ids_by_name[name_key(name)] - {by_other_than})

    def entry(self, sheet_id: str) -> AnyEntry:
        if sheet_id not in self._files.entries:
            raise Refused("That sheet is no longer in the roster.")
        return self._files.entries[sheet_id]

    def file_of(self, sheet_id: str) -> str:
        """Return the name of the file that holds a sheet, or "" if none does."""
        return self._files.file_of(sheet_id)

    def set_apart(self, sheet_id: str) -> None:
        """Give a new sheet a file of its own, so that its long journal never slows the saving of another."""
        self._files.set_apart(sheet_id)

    def add(self, sheet: Sheet | None = None) -> AnyEntry:
        sheet = self.ruleset.blank_sheet if sheet is None else sheet
        entry = Entry(new_id(), sheet.but(name=free_name(sheet.name, self.by_name())))
        self.put(f"Add {entry.sheet.name}", [entry])
        return entry

    def edit(self, sheet_id: str, key: str, text: str, merge_key: object = None) -> AnyEntry:
        """Set one field from typed text.

        Texts with one merge key each start from the sheet as it was before the first, so `1` on the way to `16` leaves
        no mark. A bad text is refused, and the field goes back to that first value.
        """
        entry = self.entry(sheet_id)
        sheet = entry.sheet
        typing = self._undo.mergeable(self.topic, merge_key)
        if isinstance(typing, RosterCommand) and typing.changes[0].id == sheet_id:
            sheet = revert(sheet, typing.changes[0].changes)
        elif typing is not None:
            typing = merge_key = None
        edited = sheet
        try:
            typed = sheet.edited(key, text)
            if key == "name" and self.is_taken(typed.name, sheet_id):
                raise BadFields({key: f"{quoted(typed.name)} is already in the roster"})
            edited = typed
        finally:
            if edited != entry.sheet:
                self._files.put([entry.but(sheet=edited)])
            if edited != sheet or typing is not None:
                command = RosterCommand(self._files, (SheetChange(sheet_id, difference(sheet, edited)),))
                self._undo.push(self.topic, f"Edit {sheet.name}", command, merge_key)
        return self.entry(sheet_id)

    def put(self, label: str, entries: Sequence[AnyEntry]) -> Edit | None:
        """Save new or changed entries as one edit."""
        if not entries:
            return None
        changes = tuple(SheetChange.between(self._files.entries.get(entry.id), entry) for entry in entries)
        self._files.put(entries)
        return self._undo.push(self.topic, label, RosterCommand(self._files, changes))

    def put_without_undo(self, entries: Sequence[AnyEntry]) -> None:
        """Save entries as part of a larger change, which must not be undone for the sheets alone."""
        self._files.put(entries)

    def undo_labels(self, sheet_id: str | None = None) -> UndoLabels:
        return self._undo.labels(self.topic, self.last_note(sheet_id))

    def undo(self, sheet_id: str | None = None) -> Edit | None:
        """Undo the latest edit. When this run has none left, undo goes on through the given sheet's journal."""
        return self._undo.undo(self.topic, self.last_note(sheet_id))

    def redo(self) -> Edit | None:
        return self._undo.redo(self.topic)

    def write_back(self, summaries: Iterable[Summary]) -> list[AnyEntry]:
        """Put each battle's result on its sheets exactly once, or take off one that was undone.

        Idempotent. Return the entries that changed.
        """
        fought: dict[str, list[Summary]] = defaultdict(list)
        for summary in sorted((each for each in summaries if each.results), key=lambda each: each.played):
            for sheet_id in summary.results.keys() & self._files.entries.keys():
                fought[sheet_id].append(summary)
        entries = (self._with_results(self.entry(sheet_id), own) for sheet_id, own in fought.items())
        if changed := [entry for entry in entries if entry is not self.entry(entry.id)]:
            self._files.put(changed)
        return changed

    def _with_results(self, entry: AnyEntry, summaries: Iterable[Summary]) -> AnyEntry:
        try:
            return with_summaries(entry, summaries)
        except DoesNotFit as refusal:
            message = f"A battle's result could not be written to {entry.sheet.name}, who stays as before. {refusal}"
            self._folder.report(FileProblem(ProblemKind.DAMAGED, self.file_of(entry.id), message))
            return entry

    def last_note(self, sheet_id: str | None) -> Edit | None:
        """Return an edit that takes back the sheet action at the end of a journal."""
        entry = self._files.entries.get(sheet_id or "")
        if entry is None or not entry.journal or (note := entry.journal[-1]).battle is not None:
            return None
        command = RosterCommand(self._files, (SheetChange(entry.id, note.changes, note),))
        return Edit(str(note.lines[0]), {self.topic}, [command], made=note.when)


class Rosters:
    """The rosters of a library. Each is read when it is first wanted, and checked against the battles' results."""

    def __init__(self, folder: Folder, undo: UndoStack, index: Index) -> None:
        self._folder, self._undo, self._index = folder, undo, index
        self._read: dict[str, Roster] = {}

    def __getitem__(self, name: str) -> Roster:
        ruleset = ruleset_named(name)
        if ruleset.id not in self._read:
            roster = self._read[ruleset.id] = Roster(self._folder, ruleset, self._undo)
            sound = ((file, saves) for file, saves in roster.saves.items() if file not in self._folder.damaged)
            roster.outdated = {file: saves for file, saves in sound if saves < self._index.saves_of(file)}
            roster.write_back(self._index.summaries.values())
            for file in roster.outdated:
                message = f"{file} has been replaced with an older version. The battles here have been applied again, "
                message += "but later edits are missing. A backup may have them."
                self._folder.report(FileProblem(ProblemKind.OUTDATED, file, message))
        return self._read[ruleset.id]

    def saves(self) -> dict[str, int]:
        """Return how often each roster file that has been read was saved."""
        return {name: saves for roster in self._read.values() for name, saves in roster.saves.items()}
