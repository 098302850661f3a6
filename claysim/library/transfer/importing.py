"""Bringing rows from a file or a paste into a roster."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from claysim.errors import quoted
from claysim.library.rosters.edits import AnyEntry
from claysim.library.rosters.roster import Roster, free_name, name_key, new_id
from claysim.sheets import BadFields, Sheet
from claysim.store.rosters import Entry
from claysim.text import counted


class Existing(StrEnum):
    """What to do with a name that the roster already has."""

    SKIP = "skip"
    UPDATE = "update"
    KEEP = "keep"


@dataclass(frozen=True)
class Problem:
    row: int
    field: str
    message: str
    name: str = ""  # of the form, where the source has no rows to count

    def __str__(self) -> str:
        where = self.name[:60] or f"Row {self.row}"
        return f"{where}, {self.field}: {self.message}" if self.field else f"{where}: {self.message}"


@dataclass(frozen=True)
class Imported:
    entries: tuple[AnyEntry, ...]
    skipped: tuple[AnyEntry, ...]  # those already there
    problems: tuple[Problem, ...]
    remarks: tuple[str, ...] = ()  # what was guessed, or put somewhere else
    doubts: tuple[Problem, ...] = ()  # about rows that were imported all the same, and flagged
    rows: tuple[int, ...] = ()  # the one that each entry came from
    flags: tuple[Problem, ...] = ()  # the doubts, and whatever else the sheets ask to have checked


def apply_import(roster: Roster, imported: Imported) -> Imported:
    """Save a previewed import, as one edit."""
    roster.put(f"Import {counted(len(imported.entries), 'sheet')}", imported.entries)
    return imported


def plan_import(roster: Roster, rows: Iterable[tuple[int, Mapping[str, str]]], existing: Existing) -> Imported:
    """Work out what importing these numbered rows would do. Each bad cell is a problem."""
    known = roster.by_name()
    imported: dict[int, AnyEntry] = {}
    skipped: list[AnyEntry] = []
    problems: list[Problem] = []
    first_seen: dict[str, tuple[int, Mapping[str, str]]] = {}
    copies: Counter[str] = Counter()
    for row, cells in rows:
        name = name_key(cells.get("name", ""))
        twin = known.get(name)
        if name in first_seen and existing != Existing.KEEP:
            # A thread quotes a form word for word, but two different rows cannot both be right.
            if first_seen[name][1] != cells:
                problems.append(Problem(row, "name", f"{quoted(cells['name'])} is also in row {first_seen[name][0]}"))
            continue
        try:
            if twin is not None and existing == Existing.UPDATE:
                entry = twin.but(sheet=_updated(twin.sheet, cells))
            else:
                sheet = roster.ruleset.sheet.from_cells(cells)
                if twin is not None and existing == Existing.SKIP:
                    skipped.append(twin)
                    continue
                if twin is not None:
                    copies[name] += 1
                    sheet = sheet.but(name=free_name(sheet.name, known, copies[name] + 1))
                entry = Entry(new_id(), sheet)
        except BadFields as bad:
            problems += (Problem(row, key, message) for key, message in bad.problems.items())
            continue
        known[name_key(entry.sheet.name)] = imported[row] = entry
        first_seen[name] = row, cells
    return Imported(tuple(imported.values()), tuple(skipped), tuple(problems), rows=tuple(imported))


def _updated(sheet: Sheet, cells: Mapping[str, str]) -> Sheet:
    """Update a sheet from cells. Other fields stay, but a score given alone sets its initial value too."""
    kept = sheet.cells()
    for pair in sheet.ceilings().items():
        if any(cells.get(key, "").strip() for key in pair):
            kept |= dict.fromkeys(pair, "")
    return sheet.from_cells(kept | dict(cells))
