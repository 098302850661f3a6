"""Editing many sheets at once. Each function is one edit: all the sheets change or none does."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from claysim.engine.lines import Change, line
from claysim.errors import Refused, quoted
from claysim.library.rosters.edits import AnyEntry, Note
from claysim.library.rosters.roster import Roster, free_name, name_key, new_id
from claysim.library.undo import Edit
from claysim.sheets import BadFields, Number, Sheet
from claysim.sheets.difference import difference
from claysim.store.rosters import Entry

_SIGNED = re.compile(r"\s*([-+−–＋－])\s*(\d.*)")


def set_field(roster: Roster, ids: Sequence[str], key: str, text: str) -> Edit | None:
    """Set a field of each sheet. For a number, `+200` adds, `-200` subtracts, and `=-2` sets it below zero.

    Adding is play, so it goes in the journal. One sheet's field that may be negative, such as an armour class,
    takes a signed number as it stands.
    """
    if key == "name" and len(ids) > 1:
        raise Refused("Sheets cannot share a name.")
    if key == "name" and roster.is_taken(text, ids[0]):
        raise Refused(f"{quoted(text)} is already in the roster.")
    field = roster.ruleset.sheet.slots()[key].field
    if holds_a_number(roster.ruleset.blank_sheet, key):
        if (signed := _SIGNED.fullmatch(text)) and (len(ids) > 1 or (isinstance(field, Number) and field.low >= 0)):
            by = (Number(field.label, high=10**12).read(signed[2]) or 0) * (1 if signed[1] in "+＋" else -1)
            return _edit(roster, ids, f"{field.label} {by:+,} for", lambda sheet: _shifted(sheet, key, by), noted=key)
        text = text.strip().removeprefix("=")
    return _edit(roster, ids, "Edit", lambda sheet: sheet.edited(key, text))


def holds_a_number(sheet: Sheet, key: str) -> bool:
    return isinstance(sheet.slots()[key].field, Number) or type(getattr(sheet, key)) is int


def label(roster: Roster, ids: Sequence[str], key: str, text: str, *, on: bool = True) -> None:
    """Add a name to the sheets' `tags` or `parties`, or remove it."""

    def labelled(sheet: Sheet) -> Sheet:
        held = [each for each in getattr(sheet, key) if on or each.casefold() != text.casefold()]
        return sheet.edited(key, ";".join(held + ([text] if on else [])))

    _edit(roster, ids, "Tag" if key == "tags" else "Regroup", labelled)


def add(roster: Roster, sheets: Sequence[Sheet], verb: str = "Add") -> list[str]:
    entries = _named_apart(roster, [Entry(new_id(), sheet) for sheet in sheets])
    roster.put(f"{verb} {_named(entries)}", entries)
    return [entry.id for entry in entries]


def duplicate(roster: Roster, ids: Sequence[str]) -> list[str]:
    return add(roster, [roster.entry(each).sheet for each in ids])


def to_the_bin(roster: Roster, ids: Sequence[str]) -> tuple[str, Edit | None]:
    """Delete sheets, and return a name for them and the edit that undoes it."""
    entries = [roster.entry(each).but(deleted=True, binned=True) for each in ids]
    return _named(entries), roster.put(f"Delete {_named(entries)}", entries)


def restore(roster: Roster, ids: Sequence[str]) -> None:
    """Take sheets back from the bin. One whose name has been taken meanwhile is numbered."""
    entries = _named_apart(roster, [roster.entry(each).but(deleted=False, binned=False) for each in ids])
    roster.put(f"Restore {_named(entries)}", entries)


def discard(roster: Roster, ids: Sequence[str]) -> tuple[str, Edit | None]:
    """Remove sheets from the bin for good. Undo can bring them back until the library is closed."""
    entries = [roster.entry(each).but(binned=False) for each in ids]
    return _named(entries), roster.put(f"Discard {_named(entries)}", entries)


def _shifted(sheet: Sheet, key: str, by: int) -> Sheet:
    if (value := getattr(sheet, key)) is None:
        raise BadFields({key: "is empty, so nothing can be added to it"})
    return sheet.edited(key, str(value + by))


def _edit(
    roster: Roster, ids: Sequence[str], verb: str, edited: Callable[[Sheet], Sheet], noted: str = ""
) -> Edit | None:
    """Edit each sheet. With `noted`, the key of a number, its change is written in the journal."""
    changed = []
    for entry in map(roster.entry, ids):
        try:
            sheet = edited(entry.sheet)
        except BadFields as bad:
            problems = (f"{entry.sheet.name}, {entry.sheet.label(key)}: {why}." for key, why in bad.problems.items())
            raise Refused("\n".join(problems)) from None
        if sheet != entry.sheet:
            journal = entry.journal
            if noted:
                told = line(sheet.label(noted), Change(getattr(entry.sheet, noted), getattr(sheet, noted)))
                journal += (Note(datetime.now(UTC), (told,), difference(entry.sheet, sheet)),)
            changed.append(entry.but(sheet=sheet, journal=journal))
    return roster.put(f"{verb} {_named(changed)}", changed)


def _named_apart(roster: Roster, entries: Sequence[AnyEntry]) -> list[AnyEntry]:
    taken, named = set(roster.by_name()), []
    for entry in entries:
        named.append(entry.but(sheet=entry.sheet.but(name=free_name(entry.sheet.name, taken))))
        taken.add(name_key(named[-1].sheet.name))
    return named


def _named(entries: Sequence[AnyEntry]) -> str:
    return str(entries[0].sheet.name) if len(entries) == 1 else f"{len(entries):,} sheets"
