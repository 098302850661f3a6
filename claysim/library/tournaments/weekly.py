"""The posts of a tournament that is run a round at a time: the first, each round's, and the end of the last.

A sealed tournament is checked against these sections, so a change of their wording would fail the posts made before.
"""

from collections.abc import Iterator

from claysim.engine.lines import Line, Strong, line
from claysim.exchange.posts import Section
from claysim.library.tournaments.seal import late_check, published
from claysim.library.tournaments.sections import Records, fights, marked_bouts, results, table_of
from claysim.library.tournaments.terms import TournamentTerms, write_sheet, write_terms
from claysim.library.tournaments.view import TournamentView
from claysim.store.tournaments import Seal

TERMS, DRAW, TITLE, ENDING = "Entrants and rules", "The draw", "The title", "The seal is opened"
NEXT, SO_FAR = "Next", "Standings so far"
SEAL, SECRET, WORD = "Seal (SHA-256)", "Secret", "Word for the dice"
LATE, WITHDRAWN = "Late entrant from round", "Withdrawn from round"

_INVITATION = (
    "The dice are sealed. Reply with any word: the first one counts.",
    "The draw and all dice will come from that word and a secret, which the last post reveals.",
    "So neither side can choose a die. To check that at the end, paste all the posts into Claysim’s Verify posts.",
)


def first_sections(view: TournamentView) -> Iterator[Section]:
    """Yield the entrants and the rules, with the seal and the draw if there are any."""
    if (seal := view.head.seal) is None:
        yield TERMS, [_labelled(*term.split(": ", 1)) for term in _terms(view)]
        return
    yield TERMS, [*(_labelled(*term.split(": ", 1)) for term in seal.terms), _labelled(SEAL, published(seal))]
    if view.awaits_word:
        yield "Name a word", [line(sentence) for sentence in _INVITATION]


def draw_sections(view: TournamentView) -> Iterator[Section]:
    if (seal := view.head.seal) is not None and seal.word:
        places = (_labelled(f"Place {at}", each.name) for at, each in enumerate(view.entrants, 1) if not each.joined)
        yield DRAW, [_labelled(WORD, seal.word), *places]


def round_sections(view: TournamentView, round: int, records: Records) -> Iterator[Section]:
    """Yield who came and went, the round's bouts, its results and the standings. The last round ends the tournament."""
    name, last = view.round_name(round), view.finished and round == view.reached
    if changes := list(_changes(view, round)):
        yield f"{name}: changes", changes
    for bout in view.rounds[round]:
        yield from fights(view, bout, records)
    complete = view.current_round is None or round < view.current_round
    yield f"{name}: results{'' if complete else ' so far'}", results(view, view.rounds[round], records)
    for later in (each for each in view.rounds if last and each > round):
        yield f"{view.round_name(later)}: results", results(view, view.rounds[later], records)
    then = view if last else view.after_round(round)
    yield f"Standings after round {round}" if complete else SO_FAR, table_of(then, ratings=False)
    if last:
        yield TITLE, [line(Strong(view.progress))]
        if view.head.seal is not None:
            yield ENDING, _ending(view, view.head.seal)


def earlier_marks(view: TournamentView, round: int, records: Records) -> Iterator[Section]:
    """Yield what was done by hand in earlier rounds, on which this round's standings rest."""
    return marked_bouts(view, (bout for bout in view.bouts if bout.round < round), records)


def pairings(view: TournamentView, round: int, records: Records) -> Iterator[Section]:
    """Yield who meets in the round after this one, without any result."""
    if round + 1 in view.rounds and not view.awaits_word and not (view.finished and round == view.reached):
        ahead = view.after_round(round + 1, results_until=round)
        if lines := results(ahead, ahead.rounds[round + 1], records):
            yield f"{NEXT}: {view.round_name(round + 1)}", lines


def _terms(view: TournamentView) -> list[str]:
    founders = [at for at, each in enumerate(view.entrants) if not each.joined]
    if view.ruleset is None:
        return [f"Entrant {at + 1}: {view.names[at]}" for at in founders]
    return write_terms(TournamentTerms(view.ruleset, view.head.format, view.options(), view.sheets(founders)))


def _changes(view: TournamentView, round: int) -> Iterator[Line]:
    for at, entrant in enumerate(view.entrants):
        if entrant.joined == round:
            sheet = entrant.name if view.ruleset is None else write_sheet(view.sheets([at])[0])
            check = "" if view.head.seal is None else f"; check: {late_check(view.head.seal, sheet)}"
            yield _labelled(f"{LATE} {round}", sheet + check)
        if entrant.left == round:
            yield _labelled(f"{WITHDRAWN} {round}", entrant.name)


def _ending(view: TournamentView, seal: Seal) -> list[Line]:
    changes = (change for round in view.rounds for change in _changes(view, round))
    return [_labelled(WORD, seal.word), *changes, _labelled(SECRET, seal.secret)]


def _labelled(label: str, text: str) -> Line:
    # The label's markup tells a reader's Claysim which format the rest of the line is in.
    return line(Strong(f"{label}:"), text)
