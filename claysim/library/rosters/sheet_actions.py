"""Sheet actions: what is done with a sheet between battles, and written in its journal."""

from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from zlib import crc32

from claysim import dice
from claysim.engine.requests import Roll
from claysim.engine.table import RulesRunner, Table
from claysim.library.rosters.edits import AnyEntry
from claysim.library.rosters.roster import Roster
from claysim.sheets.difference import difference
from claysim.store.rosters import Note

SheetRules = Callable[[Any, Table], Coroutine[Any, Any, Any]]


@dataclass(frozen=True)
class Done:
    entry: AnyEntry
    thrown: tuple[dice.Die, ...]


def do(roster: Roster, sheet_id: str, deed: str, detail: str = "", typed: Sequence[str] | None = None) -> Done | Roll:
    """Do a sheet action. With `typed`, real dice answer its rolls, and the next roll that they lack is returned."""
    return play(roster, sheet_id, lambda sheet, table: roster.ruleset.do(sheet, deed, detail, table), typed)


def play(roster: Roster, sheet_id: str, rules: SheetRules, typed: Sequence[str] | None = None) -> Done | Roll:
    """Run any rules that change a sheet, as `do` runs a sheet action."""
    entry, table = roster.entry(sheet_id), Table()
    turn = RulesRunner(rules(entry.sheet, table))
    # As in a battle, a roll's dice follow from its number, so undo does not reroll.
    seed, earlier = crc32(sheet_id.encode()), sum(note.rolls for note in entry.journal)
    throws: list[dice.Throw] = []
    while turn.asks is not None:
        assert isinstance(turn.asks, Roll), "a deed may only ask for rolls"
        expression = dice.parse(turn.asks.dice)
        if typed is None:
            throws.append(expression.roll(dice.seeded(seed, earlier + len(throws))))
        elif len(throws) < len(typed):
            throws.append(dice.read_throw(expression, typed[len(throws)], faces_matter=turn.asks.faces_matter))
        else:
            return turn.asks
        turn.answer(throws[-1])
    note = Note(datetime.now(UTC), table.take_lines(), difference(entry.sheet, turn.result), rolls=len(throws))
    entry = entry.but(sheet=turn.result, journal=(*entry.journal, note))
    roster.put(str(note.lines[0]), [entry])
    return Done(entry, tuple(die for throw in throws for die in throw.dice))
