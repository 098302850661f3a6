"""What a tournament's posts explain to a reader who has never seen Claysim. None of it is checked against a seal."""

from collections.abc import Iterator

from claysim.engine.lines import line
from claysim.exchange.posts import Section
from claysim.library.tournaments.view import TournamentView
from claysim.store.tournaments import Format

INTRODUCTION, NOTES = "How it works", "Notes for readers"

_FORMATS = {
    Format.KNOCKOUT: "The winner of each bout goes through, and a draw is fought again.",
    Format.ROUND_ROBIN: "Everybody meets everybody once.",
    Format.DOUBLE_ROUND_ROBIN: "Everybody meets everybody twice, once from each side.",
}
_POINTS = "A win is 1 point, and a draw is ½."
_MARGIN = "Margin is the health that you had left less your opponent’s, added up over your bouts."
_TIES = "Those level on points are placed by their points against each other (head to head), and then by margin."
_BYE = "A bye is a free pass to the next round, when there is nobody to meet."
_WALKOVER = "A walkover is a win without a bout, because the opponent has withdrawn."
_SEAL = (
    "The seal is the fingerprint of a secret that fixes every die. The last post reveals the secret.",
    "The list below is part of what is sealed, so nobody can change it later.",
)
_CHECK = "copy all the posts, open Tournaments in Claysim, and press Verify posts."


def introduction(view: TournamentView) -> Iterator[Section]:
    """Yield what opens the first post."""
    founders = sum(not each.joined for each in view.entrants)
    sentences = [f"{founders} entrants play {view.game}. {_FORMATS[view.head.format]}", *_scoring(view)]
    if not view.knockout and founders % 2:
        sentences.append("With an odd number of entrants, one sits out each round and scores nothing.")
    sentences += _rules(view)
    yield INTRODUCTION, [line(each) for each in (*sentences, *(_SEAL if view.head.seal else ()))]


def notes(view: TournamentView, rounds: range, *, scoring: bool = True) -> Iterator[Section]:
    """Yield what a reader needs to follow a post of these rounds."""
    bouts = [bout for round in rounds for bout in view.rounds.get(round, ())]
    sentences = list(_scoring(view)) if scoring else []
    if not view.knockout and len(rounds) <= 2:
        sentences += (sentence for round in rounds for sentence in _resting(view, round))
    sentences += [_BYE] * any(bout.bye for bout in bouts) + [_WALKOVER] * any(bout.absent for bout in bouts)
    late = [each for each in view.entrants if 0 < each.joined < rounds.stop and not view.knockout]
    if late:
        who = ", ".join(f"{each.name} in round {each.joined}" for each in late[:5]) + ", …" * (len(late) > 5)
        sentences.append(f"Joined late: {who}. Late entrants meet everybody, so some fight more than once in a round.")
    if view.head.seal is not None:
        over = view.finished and view.reached < rounds.stop - 1
        sentences.append(f"To check the dice, {_CHECK}" if over else f"To check the dice after the last post, {_CHECK}")
    if sentences:
        yield NOTES, [line(each) for each in sentences]


def _scoring(view: TournamentView) -> Iterator[str]:
    if not view.knockout:
        yield from (f"{_POINTS} {_TIES}", _MARGIN) if view.head.tiebreaks else (_POINTS,)


def _resting(view: TournamentView, round: int) -> Iterator[str]:
    if round not in view.rounds or (view.finished and round > view.reached):
        return
    busy = {entrant for bout in view.rounds[round] for entrant in bout.sides}
    for at, entrant in enumerate(view.entrants):
        if at not in busy and entrant.joined <= round and not 0 < entrant.left <= round:
            yield f"{entrant.name} has no opponent in round {round}, and sits it out."


def _rules(view: TournamentView) -> Iterator[str]:
    if view.ruleset is None or not (slots := view.ruleset.options.slots()):
        return
    usual, ours = (view.ruleset.options.from_cells(cells).cells() for cells in ({}, view.options()))
    changed = [key for key in ours if ours[key] != usual[key]]
    yield from (f"House rule: {slots[key].field.label} is {ours[key] or 'not set'}." for key in changed)
    yield f"The {'other ' * bool(changed)}rules are the usual ones. The Rules lines below only list their figures."
    if key := next((key for key, slot in slots.items() if slot.field.section and ours[key]), None):
        field = slots[key].field
        yield f"For example, “{key.replace('_', ' ')}: {ours[key]}” is for {field.section}: {field.label}."
