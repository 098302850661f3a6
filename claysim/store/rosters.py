"""Saves and loads a ruleset's roster, in files small enough that saving one edit stays cheap."""

import gc
import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec

from claysim.engine.lines import Line
from claysim.sheets import BadFields, Sheet
from claysim.sheets.difference import Difference
from claysim.store.document import Document, opened
from claysim.store.folder import Folder
from claysim.store.problems import FileProblem, ProblemKind
from claysim.text import name_key

SHEETS_IN_A_FILE = 200

S = TypeVar("S", bound=Sheet)


class Note(msgspec.Struct, frozen=True, omit_defaults=True):
    """An entry in a sheet's journal: a sheet action, or the result of a battle."""

    when: datetime
    lines: tuple[Line, ...]
    changes: Difference = ()  # as applied, which is what undo reverts
    battle: str | None = None
    owed: Difference = ()  # as the battle asked; by this it knows that its result has been written back
    rolls: int = 0


class SheetEvent(msgspec.Struct, frozen=True, omit_defaults=True):
    """A battle's result, or with no battle the owner's edits between two results."""

    changes: Difference
    battle: str | None = None
    undone: bool = False


class Timeline(msgspec.Struct, frozen=True):
    """The history of the fields that battles have changed. Replaying `events` on `start` gives `end`."""

    start: dict[str, Any]
    events: tuple[SheetEvent, ...]
    end: dict[str, Any]


class Entry(msgspec.Struct, Generic[S], frozen=True, omit_defaults=True):
    """A sheet as stored in a roster, with its id and journal."""

    id: str
    sheet: S
    journal: tuple[Note, ...] = ()
    deleted: bool = False
    binned: bool = False  # deleted, but to be kept; any other deleted sheet is only there for undo
    withdrawn: tuple[Note, ...] = ()  # results that were undone, kept for redo
    timeline: Timeline | None = None

    def but(self, **values: Any) -> "Entry[S]":
        return msgspec.structs.replace(self, **values)


@contextmanager
def _gc_paused() -> Iterator[None]:
    """Pause garbage collection. Loading makes no cycles, yet the collector would rescan all that is loaded so far."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


class RosterFiles(Generic[S]):
    def __init__(self, folder: Folder, ruleset: str, sheet: type[S]) -> None:
        self.entries: dict[str, Entry[S]] = {}
        self.revision = 0  # goes up with every change
        self.saves: dict[str, int] = {}  # how often each file has been saved, by which an older version is known
        self._folder = folder
        self._prefix = f"rosters/{ruleset}"
        self._locations: dict[str, tuple[Document, int]] = {}
        self._names = set(folder.fingerprints(self._prefix))
        self._last: tuple[Document, int] | None = None
        with _gc_paused():
            for name in sorted(self._names):
                if (document := opened(folder, name)) is not None:
                    self._load(document, Entry[sheet])  # type: ignore[valid-type]

    def put(self, entries: Iterable[Entry[S]]) -> None:
        """Save entries, with one write to each file that they fall in."""
        self.revision += 1
        by_file: dict[Document, dict[int, Entry[S]]] = defaultdict(dict)
        for entry in entries:
            if entry.id not in self._locations:
                self._locations[entry.id] = self._free_location()
            document, number = self._locations[entry.id]
            if "ids_by_name" in vars(self):
                if (old := self.entries.get(entry.id)) is not None:
                    self.ids_by_name[name_key(old.sheet.name)].discard(old.id)
                if not entry.deleted:
                    self.ids_by_name[name_key(entry.sheet.name)].add(entry.id)
            by_file[document][number] = self.entries[entry.id] = entry
        with self._folder.together():
            for document, numbered in by_file.items():
                self.saves[document.name] = self.saves.get(document.name, 0) + 1
                with document.saving():
                    document.put("sheets", numbered)
                    document.put("file", {1: {"saves": self.saves[document.name]}})

    @cached_property
    def ids_by_name(self) -> defaultdict[str, set[str]]:
        """The ids of the sheets that are not deleted, by `name_key`. Once built, it is kept up to date."""
        index = defaultdict(set)
        for entry in self.entries.values():
            if not entry.deleted:
                index[name_key(entry.sheet.name)].add(entry.id)
        return index

    def set_apart(self, sheet_id: str) -> None:
        """Reserve a new file for one entry. It takes the file's last number, so the file counts as full."""
        last, self._last = self._last, None
        self._locations[sheet_id] = self._free_location()[0], SHEETS_IN_A_FILE
        self._last = last

    def file_of(self, sheet_id: str) -> str:
        return self._locations[sheet_id][0].name if sheet_id in self._locations else ""

    def _load(self, document: Document, shape: type[Entry[S]]) -> None:
        numbered, saves = document.numbered("sheets"), document.numbered("file").get(1, {}).get("saves")
        self.saves[document.name] = saves if isinstance(saves, int) else 0
        for number, stored in sorted(numbered.items()):
            try:
                entry = msgspec.convert(stored, shape)
                entry.sheet.check_stored()
            except (msgspec.ValidationError, BadFields) as error:
                message = f"Sheet {number} of {document.name} cannot be read ({error}). It stays in the file."
                self._folder.report(FileProblem(ProblemKind.DAMAGED, document.name, message))
                continue
            if entry.deleted and not entry.binned:
                document.drop("sheets", [number])  # it leaves the file when that is next saved
                continue
            if entry.id in self.entries:
                name, entry = entry.sheet.name, self._told_apart(entry)
                if entry.sheet.name != name:
                    message = f"{document.name} holds {name} twice. The second is now called {entry.sheet.name}."
                    self._folder.report(FileProblem(ProblemKind.REPEATED, document.name, message))
                document.put("sheets", {number: entry})  # this too waits for the next save
            self.entries[entry.id] = entry
            self._locations[entry.id] = document, number
        self._last = document, max(numbered, default=0)

    def _told_apart(self, copy: Entry[S]) -> Entry[S]:
        """Give a line that was copied by hand its own id and name. They are the same each time that it is read."""
        id, name, number = copy.id, copy.sheet.name, 1
        while id in self.entries:
            id = hashlib.blake2s(id.encode(), digest_size=5).hexdigest()
        taken = {entry.sheet.name.casefold() for entry in self.entries.values()}
        while name.casefold() in taken:
            name = f"{copy.sheet.name[:110]} {(number := number + 1)}"
        return copy.but(id=id, sheet=copy.sheet.but(name=name))

    def _free_location(self) -> tuple[Document, int]:
        if self._last is None or self._last[1] >= SHEETS_IN_A_FILE:
            number = len(self._names) + 1
            while (name := f"{self._prefix}/{number:04}.json") in self._names:
                number += 1
            self._names.add(name)
            self._last = Document(self._folder, name), 0
        self._last = self._last[0], self._last[1] + 1
        return self._last
