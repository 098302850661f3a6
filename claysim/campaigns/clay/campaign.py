"""The standings, the shelf of statues, and starting the next game."""

from dataclasses import dataclass, replace

import msgspec

from claysim.engine.steps import StoredEntrant
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.battles import Summary
from claysim.library.battles.lineup import Lineup, LineupEntry
from claysim.library.rosters.edits import AnyEntry
from claysim.library.rosters.roster import Roster, free_name, name_key, new_id
from claysim.library.undo import Edit
from claysim.rulesets.clay import ClayORama
from claysim.rulesets.clay.sheet import Claydonian
from claysim.rulesets.clay.terms import Terms


@dataclass(frozen=True)
class Campaign:
    standings: list[AnyEntry]  # the creatures that have a record and can still fight, the best first
    statues: list[AnyEntry]
    last_game: Summary | None


def read_campaign(library: Library) -> Campaign:
    entries = library.roster(ClayORama.id).entries()
    entries.sort(key=lambda entry: (-entry.sheet.wins, -entry.sheet.kills, entry.sheet.games))
    return Campaign(
        [entry for entry in entries if (entry.sheet.games or entry.sheet.kills) and not entry.sheet.statue],
        [entry for entry in entries if entry.sheet.statue],
        next((game for game in library.listed_battles() if game.ruleset == ClayORama.id), None),
    )


def why_not_dried(sheet: Claydonian) -> str:
    """Return why a creature cannot be dried into a statue, or an empty string."""
    return "" if sheet.fallen else f"{sheet.name} was not destroyed in its last game. Only the fallen are dried."


def set_statue(library: Library, sheet_id: str, statue: bool) -> Edit | None:
    """Dry a fallen creature into a statue, or soften a statue so that it can fight again."""
    roster = library.roster(ClayORama.id)
    entry = roster.entry(sheet_id)
    if statue and (why := why_not_dried(entry.sheet)):
        raise Refused(why)
    label = f"{'Dry' if statue else 'Soften'} {entry.sheet.name}"
    return roster.put(label, [entry.but(sheet=entry.sheet.but(statue=statue))])


def enrolled(library: Library, lineup: Lineup) -> Lineup:
    """Return a line-up in which, if it is a campaign game, creatures without sheets get them when it starts."""
    if not Terms.from_cells({"campaign": lineup.options.get("campaign", "")}).campaign:
        return lineup
    taken = {*library.roster(ClayORama.id).by_name(), *(name_key(e.sheet.name) for e in lineup.entries if e.sheet_id)}
    entries = []
    for entry in lineup.entries:
        name = entry.sheet.name if entry.sheet_id else free_name(entry.sheet.name, taken)
        taken.add(name_key(name))
        entries.append(entry if entry.sheet_id else LineupEntry(entry.sheet.but(name=name), entry.side, new_id(), True))
    return replace(lineup, entries=tuple(entries))


def next_game(library: Library, battle: str) -> str:
    """Start a campaign game with another game's seats and rules, and the sheets as they now stand. Return its id.

    Statues and deleted creatures sit out. A creature that had no sheet is added to the roster.
    """
    last, roster = library.battles.open(battle), library.roster(ClayORama.id)
    opening = last.record.opening
    options = msgspec.convert(opening.options, Terms).but(campaign=True).cells()
    playing = []
    for entrant, seat in zip(opening.entrants, last.seats, strict=True):
        if (entry := _as_it_stands(roster, entrant)) is not None:
            playing.append((entry, seat, msgspec.convert(entrant.options, Terms).bots))
    sides = list(dict.fromkeys(entry.side for entry, _, _ in playing))
    if len(sides) < 2:
        raise Refused(
            "Too few of the last game's creatures can still fight. Choose New line-up on the campaign's page."
        )
    entries = tuple(replace(entry, side=sides.index(entry.side)) for entry, _, _ in playing)
    lineup = enrolled(library, Lineup(roster.ruleset, entries))
    options |= {
        f"{name}.bots": skill
        for name, (_, _, skill) in zip(lineup.names, playing, strict=True)
        if skill != options["bots"]
    }
    return library.battles.start(replace(lineup, options=options), seats=[seat for _, seat, _ in playing]).id


def _as_it_stands(roster: Roster, entrant: StoredEntrant) -> LineupEntry | None:
    """Return an entrant's present sheet, or its own if the roster has none, or None if it sits out."""
    sheet = msgspec.convert(entrant.sheet, Claydonian)
    if sheet_id := entrant.sheet_id or entrant.copy_of:
        entry = next((entry for entry in roster.entries() if entry.id == sheet_id), None)
    elif sheet not in ClayORama.sample_sheets or (entry := roster.by_name().get(name_key(sheet.name))) is None:
        return LineupEntry(sheet, entrant.side)
    return None if entry is None or entry.sheet.statue else LineupEntry(entry.sheet, entrant.side, entry.id)
