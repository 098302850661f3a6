"""Guesses a table's header row, its ruleset, and the sheet field of each column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from claysim.engine.ruleset import AnyRuleset
from claysim.errors import Refused, quoted
from claysim.exchange.table import HEADER_WITHIN, CellTable, TableRow, check_rows
from claysim.rulesets import RULESETS, ruleset_named
from claysim.sheets import Sheet, fold_label
from claysim.sheets.common_fields import PHOTO_PREFIX

_BRACKETED = re.compile(r"([^(\[]+)[(\[]([^)\]]*)[)\]]\s*")
_LONGEST_HEADING = 60


class NoHeader(Refused):
    """The table has no header row that names a sheet's fields."""


@dataclass(frozen=True)
class Columns:
    """A mapping from a table's columns to a ruleset's fields. The user may change it before the rows are read."""

    ruleset: AnyRuleset
    header: int  # an index into the table's rows
    headings: tuple[str, ...]
    keys: tuple[str | None, ...]  # the field of each column, if it has one

    @property
    def found(self) -> set[str]:
        return {key for key in self.keys if key is not None}

    @property
    def missing(self) -> list[str]:
        """The fields that a new sheet needs and no column gives. A score and its initial value stand for each other."""
        sheet = self.ruleset.sheet
        given = self.found | {current for current, initial in sheet.ceilings().items() if initial in self.found}
        needed = (key for key, slot in sheet.slots().items() if slot.required and key not in sheet.ceilings().values())
        return [key for key in needed if key not in given]

    @property
    def unknown(self) -> list[int]:
        """The columns that are neither fields nor figures derived from them."""
        derived = set(map(fold_label, self.ruleset.blank_sheet.derived()))
        return [at for at, key in enumerate(self.keys) if key is None and fold_label(self.headings[at]) not in derived]


@lru_cache(maxsize=4096)
def is_heading(text: str) -> bool:
    return any(_key(ruleset.sheet, text) for ruleset in RULESETS.values())


def guess(table: CellTable, ruleset: AnyRuleset | None = None) -> Columns:
    if table.ruleset is not None:
        declared = ruleset_named(table.ruleset)
        if ruleset is not None and ruleset.id != declared.id:
            raise Refused(f"It holds sheets for {declared.name}, not {ruleset.name}.")
        ruleset = declared
    if ruleset is not None and not table.rows:
        return columns_at(CellTable((TableRow(0, tuple(ruleset.sheet.slots())),)), 0, ruleset)
    candidates = [
        max((columns_at(table, at, each) for at in range(min(len(table.rows), HEADER_WITHIN))), key=_score)
        for each in (RULESETS.values() if ruleset is None else [ruleset])
        if table.rows
    ]
    best = max(candidates, key=_score, default=None)
    if best is None or not best.found or (len(best.found) == 1 and best.found != {"name"}):
        example = ", ".join(list((ruleset or next(iter(RULESETS.values()))).sheet.slots())[:4])
        raise NoHeader(f"No row names the columns. Put a header above the sheets, such as: {example}.")
    rivals = [each.ruleset.id for each in candidates if _score(each) == _score(best)]
    if ruleset is None and (len(rivals) > 1 or len(best.found) == 1):
        named = quoted(", ".join(filter(None, best.headings)), 80)
        among = ", ".join(rivals if len(rivals) > 1 else RULESETS)
        raise Refused(f"Its columns, {named}, do not tell which ruleset it is for. Choose one of: {among}.")
    check_rows(len(table.rows) - best.header - 1)
    return _without_false_matches(best, table.rows[best.header + 1 :])


def columns_at(table: CellTable, header: int, ruleset: AnyRuleset) -> Columns:
    row = table.rows[header]
    headings = [" ".join(row.text(at).split()) for at in range(len(row.cells))]
    while headings and not headings[-1]:
        headings.pop()
    # A column of derived hit points is not the field that has "hp" among its other names.
    derived = set(map(fold_label, ruleset.blank_sheet.derived()))
    keys = (None if fold_label(heading) in derived else _key(ruleset.sheet, heading) for heading in headings)
    return Columns(ruleset, header, tuple(headings), tuple(keys))


def _score(columns: Columns) -> tuple[int, bool, int]:
    derived = columns.keys.count(None) - len(columns.unknown)
    return len(columns.found), not columns.missing, derived


def _key(sheet: type[Sheet], heading: str) -> str | None:
    return _known_key(sheet, heading) if len(heading) <= _LONGEST_HEADING and fold_label(heading) else None


@lru_cache(maxsize=4096)
def _known_key(sheet: type[Sheet], heading: str) -> str | None:
    spellings = [heading]
    if bracketed := _BRACKETED.fullmatch(heading):
        # "Skill (initial)" is the initial skill, and "Health (HP)" is health.
        spellings += [f"{bracketed[2]} {bracketed[1]}", bracketed[1]]
    return next(filter(None, map(sheet.key_for, spellings)), None)


def _without_false_matches(columns: Columns, rows: Sequence[TableRow]) -> Columns:
    """Unmap columns that matched a field by name but hold something else.

    Examples: `hero` beside a `name` column with different text, and `photo` holding the names of files.
    """
    exact = {
        key: at for at, key in enumerate(columns.keys) if key and fold_label(columns.headings[at]) == fold_label(key)
    }
    keys = list(columns.keys)
    for at, key in enumerate(columns.keys):
        if key == "photo" and (texts := [row.text(at) for row in rows if row.text(at)]):
            keys[at] = key if any(text.startswith(PHOTO_PREFIX) for text in texts) else None
        if key in exact and fold_label(columns.headings[at]) != fold_label(key):
            pairs = ((row.text(at), row.text(exact[key])) for row in rows)
            if any(ours and theirs and ours != theirs for ours, theirs in pairs):
                keys[at] = None
    return Columns(columns.ruleset, columns.header, columns.headings, tuple(keys))
