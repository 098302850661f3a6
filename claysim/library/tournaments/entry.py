"""Setting up a tournament: checking and seeding its entrants."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from claysim.analysis.elo import FIRST_RATING
from claysim.engine.lineup import distinct_names
from claysim.engine.ruleset import AnyRuleset
from claysim.errors import Refused, quoted
from claysim.library.battles.lineup import Lineup, LineupEntry, find
from claysim.library.rosters.roster import Roster, name_key
from claysim.library.tournaments.terms import read_sheet, write_sheet
from claysim.sheets import Sheet, Text
from claysim.sheets.difference import to_plain
from claysim.store.tournaments import Entered, Format

_NAME = Text("Name", most=80)


class Seeding(StrEnum):
    DRAWN = "drawn"
    LISTED = "listed"
    RATED = "rated"


@dataclass(frozen=True)
class TournamentPlan:
    ruleset: AnyRuleset
    sheets: Sequence[Sheet]
    format: Format = Format.KNOCKOUT
    seeding: Seeding = Seeding.LISTED
    name: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    sheet_ids: Sequence[str | None] = ()  # for each sheet that is in the roster
    sealed: bool = False  # then the draw comes from the seal, whatever the seeding


def read_name(text: str) -> str:
    try:
        return _NAME.read(text)
    except Refused as refusal:
        raise Refused(f"The name {refusal}.") from None


def entered(plan: TournamentPlan, ratings: Mapping[str, float], seed: int) -> list[Entered]:
    """Return the entrants in seeded order. Any who could not fight are refused now, not in the final."""
    ruleset, count = plan.ruleset, len(plan.sheets)
    if not ruleset.duels:
        raise Refused(f"{ruleset.name} has no duels, so it has no tournaments.")
    if not 2 <= count <= plan.format.most_entrants:
        raise Refused(f"A {plan.format} takes from 2 to {plan.format.most_entrants} entrants, not {count:,}.")
    if unknown := plan.options.keys() - ruleset.options.slots().keys():
        raise Refused(f"{ruleset.name} has no option called {min(unknown)} for a whole tournament.")
    names = distinct_names([sheet.name for sheet in plan.sheets])
    sheets = [_rested(sheet).but(name=name) for sheet, name in zip(plan.sheets, names, strict=True)]
    if plan.sealed:
        sheets = [_as_posted(ruleset, sheet) for sheet in sheets]
        names = [sheet.name for sheet in sheets]
        if len(set(map(name_key, names))) < count:
            raise Refused("Two entrants have names that look the same in a post. Rename one.")
    for first, second in zip(sheets, [*sheets[1:], sheets[0]], strict=True):
        Lineup(ruleset, (LineupEntry(first, 0), LineupEntry(second, 1)), plan.options).opening(seed)
    ids = dict(zip(names, plan.sheet_ids, strict=False))
    seeding = Seeding.LISTED if plan.sealed else plan.seeding
    if seeding == Seeding.DRAWN:
        random.Random(seed).shuffle(sheets)
    elif seeding == Seeding.RATED:
        sheets.sort(key=lambda sheet: -ratings.get(name_key(sheet.name), FIRST_RATING))
    return [Entered(sheet.name, to_plain(sheet), ids.get(sheet.name)) for sheet in sheets]


def sheets_named(roster: Roster, names: Sequence[str]) -> tuple[list[Sheet], list[str | None]]:
    """Look up entrants by name. Return their sheets, and the id of each that is in the roster."""
    found = find(roster, names)
    return [each.sheet for each in found], [None if each.sample else each.sheet_id for each in found]


def sheet_named(roster: Roster, name: str) -> tuple[Sheet, str | None]:
    sheets, ids = sheets_named(roster, [name])
    if len(sheets) != 1:
        raise Refused(f"Name one entrant. {quoted(name)} stands for {len(sheets)}.")
    return sheets[0], ids[0]


def _as_posted(ruleset: AnyRuleset, sheet: Sheet) -> Sheet:
    """Return a sheet as a reader will have it, so that nothing which is not posted can sway a sealed bout."""
    return read_sheet(ruleset, write_sheet(sheet)).but(photo=sheet.photo)


def _rested(sheet: Sheet) -> Sheet:
    return sheet.but(**{current: getattr(sheet, initial) for current, initial in sheet.ceilings().items()})
