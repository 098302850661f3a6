"""Changing who is in a tournament that has begun. Each function returns the new entrants, or refuses."""

from msgspec.structs import replace

from claysim.errors import Refused, quoted
from claysim.library.rosters.roster import name_key
from claysim.library.tournaments.bouts import last_begun
from claysim.library.tournaments.entry import TournamentPlan, entered
from claysim.library.tournaments.view import TournamentView
from claysim.sheets import Sheet
from claysim.store.tournaments import Entered

NEEDS_WORD = "This tournament is sealed, and its draw needs a reader’s word first."


def entrant_named(view: TournamentView, name: str) -> int:
    keys = [name_key(each) for each in view.names]
    if name_key(name) not in keys:
        raise Refused(f"Nobody in this tournament is called {quoted(name)}.")
    return keys.index(name_key(name))


def with_late_entrant(view: TournamentView, sheet: Sheet, sheet_id: str | None) -> list[Entered]:
    """Add an entrant to a league from the next round that has not begun, or to a knockout's first round."""
    current, format = _round_to_change(view), view.head.format
    if len(view.entrants) == format.most_entrants:
        raise Refused(f"A {format} takes at most {format.most_entrants} entrants.")
    if name_key(sheet.name) in map(name_key, view.names):
        raise Refused(f"{sheet.name} is in this tournament already.")
    if view.knockout:
        _check_room(view, current)
    changes = (max(each.joined, each.left) for each in view.entrants)
    joined = 1 if view.knockout else max(current, last_begun(view.bouts) + 1, *changes)
    # It is checked against the first entrant, as those at the start were against each other.
    sheets, sealed = [sheet, *view.sheets([0])], view.head.seal is not None
    plan = TournamentPlan(view.installed(), sheets, format, options=view.options(), sheet_ids=[sheet_id], sealed=sealed)
    return [*view.entrants, replace(entered(plan, {}, 0)[0], joined=joined)]


def without(view: TournamentView, entrant: int) -> list[Entered]:
    """Withdraw an entrant. The bouts fought stand, and the rest become walkovers."""
    current, leaver = _round_to_change(view), view.entrants[entrant]
    own = [bout for bout in view.bouts if entrant in bout.pair]
    first_open = min((bout.round for bout in own if not bout.decided), default=None)
    if leaver.left or first_open is None:
        raise Refused(f"{leaver.name} has {'withdrawn already' if leaver.left else 'no bouts left to fight'}.")
    last_fought = max((bout.round for bout in own if bout.fought), default=0)
    if view.head.seal is not None and last_fought >= first_open:
        raise Refused(
            f"{leaver.name} has fought in round {last_fought}, so readers will expect all their bouts up to there. "
            "Settle those first."
        )
    if view.knockout:
        # A bye is no longer theirs if a late entrant takes it.
        return _changed(view, entrant, 1 if own[0].bye and (current, first_open) == (1, 2) else first_open)
    return _changed(view, entrant, min(first_open, max(current, last_fought + 1, leaver.joined)))


def reinstated(view: TournamentView, entrant: int) -> list[Entered]:
    """Bring a withdrawn entrant back, to fight the bouts that had become walkovers."""
    leaver = view.entrants[entrant]
    if not leaver.left:
        raise Refused(f"{leaver.name} has not withdrawn.")
    if view.head.seal is not None and view.reached >= leaver.left:
        raise Refused(f"Round {leaver.left} was sealed without {leaver.name}, and its post would no longer verify.")
    return _changed(view, entrant, 0)


def _changed(view: TournamentView, entrant: int, left: int) -> list[Entered]:
    return [replace(each, left=left) if at == entrant else each for at, each in enumerate(view.entrants)]


def _round_to_change(view: TournamentView) -> int:
    if view.awaits_word:
        raise Refused(NEEDS_WORD)
    if view.current_round is None:
        raise Refused("This tournament is over.")
    return view.current_round


def _check_room(view: TournamentView, current: int) -> None:
    """Refuse a late entrant for a knockout, unless there is a bye to take or the bracket can still be drawn again."""
    begun = last_begun(view.bouts)
    if current > 1 or begun > 1:
        raise Refused("A knockout takes late entrants only until its first round is over.")
    if begun and not any(bout.bye for bout in view.bouts):
        raise Refused("This knockout has begun, and has no bye for a late entrant to take.")
