"""The sections that a tournament's posts are made of."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from claysim.engine.lines import Line, Strong, line
from claysim.engine.record import Record
from claysim.exchange.drawings import BracketNode, TextGrid
from claysim.exchange.posts import Section
from claysim.library.battles.by_hand import by_hand, in_words
from claysim.library.battles.post import story
from claysim.library.tournaments.bouts import Bout
from claysim.library.tournaments.standings import Standing, signed
from claysim.library.tournaments.view import TournamentView

Records = Callable[[str], Record | None]  # gives a battle's record by its id, or None if it cannot be read
ON_MARGIN = "tie broken on margin"


def table_of(view: TournamentView, *, ratings: bool = True) -> TextGrid:
    """Return the standings as a table. A column that does not apply is left out."""
    columns: dict[str, Callable[[Standing], object]] = {
        "#": lambda each: "" if view.knockout and each.place == 1 and not view.finished else each.place,
        "Name": lambda each: each.name,
        "Won": lambda each: each.won,
        "Drawn": lambda each: each.drawn,
        "Lost": lambda each: each.lost,
    }
    columns |= {"Reached": lambda each: each.fate} if view.knockout else {"Points": lambda each: each.points}
    if view.head.tiebreaks and not view.knockout:
        columns["Margin"] = lambda each: signed(each.margin)
    if ratings:
        columns |= {"Elo": lambda each: f"{each.rating:.0f}", "±": lambda each: signed(round(each.gain))}
    if any(each.note for each in view.standings):
        # The margin has a column of its own.
        columns["Placed"] = lambda each: ON_MARGIN if each.note.startswith("on margin") else each.note
    rows = [[str(cell(each)) for cell in columns.values()] for each in view.standings]
    words = tuple(at for at, heading in enumerate(columns) if heading in ("Name", "Reached", "Placed"))
    return TextGrid(tuple(columns), rows, words)


def bracket_of(view: TournamentView, bout: Bout, out: bool = False) -> BracketNode:
    name = "?" if bout.winner is None else view.names[bout.winner]
    if bout.bye:
        return BracketNode(name, out=out)
    lost = [entrant is not None and entrant == bout.loser for entrant in bout.pair]
    if not bout.feeders:
        return BracketNode(name, tuple(BracketNode(view.who(bout, place), out=lost[place]) for place in (0, 1)), out)
    return BracketNode(
        name, tuple(bracket_of(view, view.bouts[fed], lost[place]) for place, fed in enumerate(bout.feeders)), out
    )


def results(view: TournamentView, bouts: Iterable[Bout], records: Records) -> list[Line]:
    """Return a line for each bout whose entrants are known: its result with any marks, or who is to meet."""
    lines = []
    for bout in (bout for bout in bouts if bout.sides or bout.bye):
        one, verb, other, rest = view.parts(bout)
        won, marks = bout.winner is not None and not bout.bye, marks_of(bout, records)
        remarks = (f"({rest})" if rest else "", Strong(f"({marks})") if marks else "")
        lines.append(line(Strong(one) if won else one, verb, other, *remarks))
    return lines


def marks_of(bout: Bout, records: Records) -> str:
    """Say what was done by hand in a bout's finished fights. An older result does not have it, but its battle does."""
    counts = []
    for fight in bout.fights:
        if fight.result is not None and fight.result.by_hand is not None:
            counts.append(fight.result.by_hand)
        elif fight.result is not None and (record := records(fight.battle)) is not None:
            counts.append(by_hand(record))
    return in_words(*counts)


def marked_bouts(view: TournamentView, bouts: Iterable[Bout], records: Records) -> Iterator[Section]:
    """Yield a section that lists the bouts in which anything was done by hand, if there are any."""
    marked = ((bout, marks_of(bout, records)) for bout in bouts)
    if lines := [line(f"{bout_title(view, bout)}:", Strong(marks)) for bout, marks in marked if marks]:
        yield "Done by hand", lines


def fights(view: TournamentView, bout: Bout, records: Records) -> Iterator[Section]:
    """Yield each finished fight of a bout, move by move."""
    for draws, fight in enumerate(fight for fight in bout.fights if fight.result is not None):
        lines: Sequence[Line] = [line("The log of this bout cannot be read.")]
        if (record := records(fight.battle)) is not None:
            lines = [logged.line for logged in story(view.ruleset, record)]
        yield bout_title(view, bout, f", fight {draws + 1}" if draws else ""), lines


def bout_title(view: TournamentView, bout: Bout, again: str = "") -> str:
    return f"{view.bout_name(bout)}{again}: {' against '.join(view.names[entrant] for entrant in bout.sides)}"
