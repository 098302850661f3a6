"""A roster as the rows of a table. Each cell is computed on first use, and cached until its sheet changes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from claysim.engine.ruleset import AnyRuleset
from claysim.library.rosters.edits import AnyEntry
from claysim.sheets import Pick, Recorded, Rows, Sheet
from claysim.sheets.common_fields import Photo, Tags
from claysim.store.rosters import RosterFiles


@dataclass(frozen=True)
class Column:
    key: str
    label: str
    derived: bool = False
    bar: bool = False

    @property
    def short(self) -> str:
        """The heading: the key if that is the label's initials, such as AC, and otherwise the label."""
        initials = "".join(word[0] for word in self.label.split())
        return initials.upper() if len(initials) > 1 and initials.casefold() == self.key else self.label


@cache
def columns(ruleset: AnyRuleset) -> tuple[Column, ...]:
    sheet = ruleset.sheet
    fields = [Column(slot.key, slot.field.label) for slot in sheet.slots().values() if slot.field.listed]
    figures = [Column(figure.key, figure.label, True, figure.bar) for figure in sheet.figures()]
    return (*fields, *figures, Column("tags", "Tags"))


class Listed:
    """One sheet as a row, with cached cells. Any thread may read it."""

    __slots__ = ("_derived", "_labels", "_measures", "_sort_keys", "_words", "entry", "id")

    def __init__(self, entry: AnyEntry) -> None:
        self.entry, self.id = entry, entry.id
        self._derived: dict[str, str] | None = None
        self._measures: dict[str, float | None] = {}
        self._labels: dict[str, str] = {}
        self._sort_keys: dict[str, str] = {}
        self._words: str | None = None

    @property
    def words(self) -> str:
        """The text that a search for a word looks in."""
        if self._words is None:
            sheet = self.entry.sheet
            filled = (key for key in sheet.slots() if (value := getattr(sheet, key)) and not isinstance(value, int))
            self._words = "\n".join(map(self.cell, filled)).casefold()
        return self._words

    def labels(self, key: str) -> str:
        """Return its tags or parties in lower case, each between newlines, for quick matching."""
        if key not in self._labels:
            self._labels[key] = "\n".join(("", *getattr(self.entry.sheet, key), "")).casefold()
        return self._labels[key]

    def cell(self, key: str) -> str:
        """Return a field or a derived figure as a person would read it."""
        sheet: Sheet = self.entry.sheet
        if (slot := sheet.slots().get(key)) is None:
            if self._derived is None:
                self._derived = sheet.derived_as_shown()
            return self._derived.get(key, "")
        if isinstance(slot.field, Recorded | Photo) or not sheet.shows(key):
            return ""
        match slot.field, getattr(sheet, key):
            case Rows(), rows:
                return ", ".join(str(row.name) for row in rows)
            case Tags(), tags:
                return ", ".join(tags)
            case Pick(among=labels), picked:
                return labels.get(picked, "")
        return sheet.cell(key)

    def sort_key(self, key: str) -> str:
        """Return the cell's sort key among words, by which Orc 2 comes before Orc 10."""
        if key not in self._sort_keys:
            self._sort_keys[key] = re.sub(r"\d+", lambda digits: digits[0].zfill(12), self.cell(key).casefold())
        return self._sort_keys[key]

    def measure(self, key: str) -> float | None:
        """Return the cell as a number, if it is one."""
        if key not in self._measures:
            sheet: Sheet = self.entry.sheet
            slot = sheet.slots().get(key)
            measured = None if slot is None or not sheet.shows(key) else slot.field.measure(getattr(sheet, key))
            self._measures[key] = number_in(self.cell(key)) if measured is None else measured
        return self._measures[key]


def number_in(text: str) -> float | None:
    try:
        number = float(text.replace("−", "-").replace(",", "."))
    except ValueError:
        return None
    return number if abs(number) < 1e300 else None  # somebody may be called Nan, or Inf


@dataclass(frozen=True)
class RosterSnapshot:
    """An immutable snapshot of a whole roster."""

    rows: tuple[Listed, ...]
    binned: tuple[Listed, ...]
    labels: dict[str, dict[str, int]]  # the tags and the parties


class Listing:
    def __init__(self, files: RosterFiles[Any]) -> None:
        self._files = files
        self._rows: dict[str, Listed] = {}
        self._snapshot: tuple[int, RosterSnapshot] | None = None

    def row(self, entry: AnyEntry) -> Listed:
        row = self._rows.get(entry.id)
        if row is None or row.entry is not entry:
            row = self._rows[entry.id] = Listed(entry)
        return row

    def snapshot(self) -> RosterSnapshot:
        if self._snapshot is None or self._snapshot[0] != self._files.revision:
            entries = self._files.entries.values()
            kept = [entry for entry in entries if not entry.deleted]
            binned = tuple(self.row(entry) for entry in entries if entry.binned)
            found = {key: labels(kept, key) for key in ("tags", "parties")}
            self._snapshot = self._files.revision, RosterSnapshot(tuple(map(self.row, kept)), binned, found)
        return self._snapshot[1]


def labels(entries: Sequence[AnyEntry], key: str) -> dict[str, int]:
    """Count the `tags` or `parties` among these sheets, in alphabetical order."""
    held = [each for entry in entries for each in getattr(entry.sheet, key)]
    spelling, counts = {each.casefold(): each for each in reversed(held)}, Counter(map(str.casefold, held))
    return {spelling[each]: count for each, count in sorted(counts.items())}
