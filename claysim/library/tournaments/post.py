"""A tournament as a forum post."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import partial

from claysim.engine.record import Record
from claysim.errors import Refused
from claysim.exchange.posts import Post, Section
from claysim.library.battles.battles import Battles
from claysim.library.tournaments.explanations import introduction, notes
from claysim.library.tournaments.sections import Records, bracket_of, marked_bouts, marks_of, results, table_of
from claysim.library.tournaments.view import TournamentView
from claysim.library.tournaments.weekly import draw_sections, earlier_marks, first_sections, pairings, round_sections


class Coverage(StrEnum):
    RESULTS = "results"  # the bracket or the table, and who beat whom
    TABLE = "table"
    EVERYTHING = "everything"  # the first post and every round's, which is all that a reader needs to check it


def tournament_post(view: TournamentView, coverage: Coverage | int, battles: Battles) -> Post:
    """Build a post of the whole tournament, or with a number of that round. Round 0 is the first post."""
    records = partial(_record, battles)
    if isinstance(coverage, int):
        about = view.round_name(coverage) if coverage in view.rounds else "Entrants and rules"
        return _post(view, f"{view.game} · {view.head.format} · {about}", _round(view, coverage, records))
    if coverage == Coverage.EVERYTHING or view.awaits_word:
        return _post(view, view.about, _everything(view, records))
    return _post(view, f"{view.about} · {view.progress}", _summary(view, coverage, records))


def seal_warning(view: TournamentView) -> str:
    """Say which bout of a sealed tournament will not verify, and what to do. It is empty if all will."""
    for bout in view.bouts if view.head.seal is not None else ():
        if marks := marks_of(bout, lambda battle: None):
            return f"{view.bout_name(bout)} has {marks}, so it will not verify. Take it back and settle it again."
    return ""


def _post(view: TournamentView, subtitle: str, sections: Iterable[Section]) -> Post:
    return Post(view.head.name, subtitle, list(sections), "" if view.ruleset is None else view.ruleset.credit)


def _round(view: TournamentView, round: int, records: Records) -> Iterator[Section]:
    if not 0 <= round <= view.reached:
        latest = f"The latest is round {view.reached}" if view.reached else "No round has yet"
        raise Refused(f"Round {round} has no results to post. {latest}, and round 0 is the first post.")
    if round == 0:
        yield from introduction(view)
        yield from first_sections(view)
    if round <= 1:
        yield from draw_sections(view)
    if round > 0:
        yield from round_sections(view, round, records)
        yield from earlier_marks(view, round, records)
    yield from pairings(view, round, records)
    if not view.awaits_word:
        yield from notes(view, range(round, round + 2), scoring=round > 0)


def _everything(view: TournamentView, records: Records) -> Iterator[Section]:
    yield from introduction(view)
    yield from first_sections(view)
    yield from draw_sections(view)
    for round in range(1, view.reached + 1):
        yield from round_sections(view, round, records)
    yield from pairings(view, view.reached, records)
    if not view.awaits_word:
        yield from notes(view, range(view.reached + 2), scoring=False)


def _summary(view: TournamentView, coverage: Coverage, records: Records) -> Iterator[Section]:
    if view.knockout and coverage == Coverage.RESULTS:
        yield "Bracket", bracket_of(view, view.bouts[-1])
    else:
        yield "Standings", table_of(view)
    if coverage == Coverage.TABLE:
        yield from marked_bouts(view, view.bouts, records)
        return
    for round, bouts in view.rounds.items():
        if known := results(view, bouts, records):
            yield view.round_name(round), known


def _record(battles: Battles, battle: str) -> Record | None:
    try:
        return battles.open(battle).record
    except Refused:
        return None
