"""Following the sheets that encounters name when those sheets are renamed."""

from typing import Protocol, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from claysim.campaigns.dungeon.notebook import Encounter
from claysim.library import Library
from claysim.rulesets.dungeon import Dungeon


class HasEncounters(Protocol):
    @property
    def encounters(self) -> tuple[Encounter, ...]: ...
    @property
    def sheets(self) -> dict[str, str]: ...


T = TypeVar("T", bound=HasEncounters)


def names_in(holder: HasEncounters) -> set[str]:
    return {name for encounter in holder.encounters for name in encounter.names}


def with_ids(library: Library, holder: T) -> T:
    """Return a value as it is saved, with the id of each sheet that it names."""
    named, entries = names_in(holder), library.roster(Dungeon.id).entries()
    sheets = {entry.sheet.name: entry.id for entry in entries if entry.sheet.name in named}
    return cast(T, replace(cast(Struct, holder), sheets=sheets))


def with_current_names(library: Library, holder: T) -> T:
    """Return a saved value with each sheet under the name that it has now."""
    now = {entry.id: entry.sheet.name for entry in library.roster(Dungeon.id).entries()}
    names = {name: now[sheet_id] for name, sheet_id in holder.sheets.items() if sheet_id in now}
    encounters = tuple(each.renamed(names) for each in holder.encounters)
    return cast(T, replace(cast(Struct, holder), encounters=encounters, sheets={}))
