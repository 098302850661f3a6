"""Plays a sealed tournament again, in memory."""

from collections.abc import Sequence
from dataclasses import replace

from claysim.analysis.elo import FIRST_RATING
from claysim.engine import bots
from claysim.engine.battle import Battle
from claysim.engine.record import Record
from claysim.errors import Refused
from claysim.library.tournaments.bouts import bouts_of, next_ready, refreshed
from claysim.library.tournaments.results import result_of
from claysim.library.tournaments.sections import bout_title
from claysim.library.tournaments.view import TournamentView
from claysim.store.tournaments import BoutBattle, Entered, Tournament


def replayed(
    head: Tournament, entrants: Sequence[Entered], most_actions: int
) -> tuple[TournamentView, dict[str, Record]]:
    """Return the finished tournament and its battles' records by id. Refuse it if it takes more than so much play."""
    view = TournamentView(
        "", head, tuple(entrants), bouts_of(head.format, entrants, ()), (FIRST_RATING,) * len(entrants)
    )
    fights: list[BoutBattle] = []
    records: dict[str, Record] = {}
    while (bout := next_ready(view.bouts)) is not None:
        lineup, id = view.lineup(bout), str(len(fights))
        battle = Battle.begin(lineup.ruleset, lineup.opening(head.seed))
        bots.play_out(battle, actions=max(most_actions, 0))
        if (result := result_of(id, lineup.ruleset, battle.record)) is None:
            raise Refused(f"Most of the posts are missing: there are too few lines to reach {bout_title(view, bout)}.")
        most_actions -= battle.record.position
        records[id] = battle.record
        fights.append(BoutBattle(id, bout.number, bout.marks, result))
        view = replace(view, bouts=refreshed(view.bouts, {bout.number}, head.format, entrants, fights))
    return view, records
