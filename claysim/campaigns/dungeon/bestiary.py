"""The Dungeon bestiary: the starter monsters, and rating a file of monsters."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from claysim.campaigns.dungeon import groups
from claysim.campaigns.dungeon.notebook import Group
from claysim.errors import Refused
from claysim.exchange import reading
from claysim.library import Library
from claysim.library.rosters.roster import name_key, new_id
from claysim.library.transfer import previews
from claysim.library.transfer.importing import Existing, Imported
from claysim.rulesets import ruleset_named
from claysim.rulesets.dungeon import Dungeon, starters
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.rulesets.dungeon.tables import Edition
from claysim.store.rosters import Entry


def rate_file(path: Path, encoding: str | None = None) -> Imported:
    """Return the monsters that importing this file would bring in. Nothing is saved."""
    try:
        source = reading.file_source(path, encoding)
        taken = previews.guessed(source, ruleset_named(Dungeon.id))
        with TemporaryDirectory() as nowhere, Library(Path(nowhere), read_only=True) as empty:
            imported = previews.preview(empty, source, taken, Existing.KEEP)
    except Refused as refusal:
        raise Refused(f"{path} was not rated. {refusal}") from None
    return replace(imported, entries=tuple(entry for entry in imported.entries if entry.sheet.is_monster))


def sheets(library: Library, in_use: Collection[str] = ()) -> list[StatBlock]:
    """Return the roster's sheets, with the starter monsters and party where it has none of its own."""
    own: list[StatBlock] = [entry.sheet for entry in library.roster(Dungeon.id).entries()]
    names = {name_key(sheet.name) for sheet in own}
    for samples in (starters.PARTY, starters.BESTIARY):
        shipped = {name_key(sheet.name) for sheet in samples}
        wanted = all(name_key(sheet.name) in shipped for sheet in own if sheet.is_monster == samples[0].is_monster)
        own += (sheet for sheet in samples if name_key(sheet.name) not in names and (wanted or sheet.name in in_use))
    return own


def add_starters(library: Library, only: str = "") -> int:
    """Copy the starter monsters that the roster lacks, or `only` one, into it. Return how many."""
    roster = library.roster(Dungeon.id)
    known = roster.by_name()
    lacking = [sheet for sheet in starters.BESTIARY if name_key(sheet.name) not in known and only in ("", sheet.name)]
    roster.put(f"Add {only or 'the starter bestiary'}", [Entry(new_id(), sheet) for sheet in lacking])
    return len(lacking)


def sheet_id(library: Library, name: str) -> str:
    """Return the id of a monster that `sheets` listed. A starter is copied into the roster first."""
    add_starters(library, name)
    return library.roster(Dungeon.id).by_name()[name_key(name)].id


def add_typed(library: Library, text: str, edition: Edition, face: Callable[[int], int]) -> list[Group]:
    """Put the monsters of stat lines into the roster, unless they are there as typed, and return them as groups.

    A number before the name is how many there are. Hit points that are listed belong to the group, not the sheet.
    """
    roster = library.roster(Dungeon.id)
    line, listed = groups.without_hit_points(text, single=False)
    if len(typed := roster.ruleset.read_typed(line)) > 1:
        typed, listed = roster.ruleset.read_typed(text), ""
    wanted = []
    for sheet in typed:
        name, amount = groups.without_count(sheet.name)
        if sheet.appearing and re.search(rf"[\d×x] ?{re.escape(name)}|{re.escape(name)} ?\([\dd+-]+\)", text):
            amount, sheet = sheet.appearing, sheet.but(appearing="")
        count = groups.counted(amount, listed, face)
        name = groups.singular(name) if amount not in ("", "1") or count > 1 else name
        sheet = sheet.but(name=name, edition=sheet.edition if sheet.is_basic else edition)
        wanted.append((sheet, count, groups.hit_points(listed, count)))
    known = [entry.sheet for entry in roster.entries()]
    return [
        Group((sheet if sheet in known else roster.add(sheet).sheet).name, count, points)
        for sheet, count, points in wanted
    ]
