"""Says whether a sealed tournament's posts stand."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from claysim.errors import Refused
from claysim.exchange.encoding import decoded
from claysim.exchange.posts import readings
from claysim.library.tournaments import weekly
from claysim.library.tournaments.sections import fights
from claysim.library.tournaments.view import TournamentView
from claysim.library.verifying import pairings
from claysim.library.verifying.claims import CannotCheck, Pasted, claimed
from claysim.library.verifying.comparing import Expected, compare
from claysim.library.verifying.replay import replayed
from claysim.text import counted

MOST_CHARACTERS = 30_000_000
_LONGEST_LINE = 50_000
# Play is limited by the length of the posts, so that a few lines cannot ask for hours of it.
_ACTIONS_FOR_A_LINE, _SPARE_ACTIONS = 10, 20_000


@dataclass(frozen=True)
class Verification:
    problems: tuple[str, ...]  # in the order of play
    bouts: tuple[tuple[str, bool], ...] = ()  # each fight's title, and whether it stands
    summary: str = ""  # of the tournament as it was played again
    changes: tuple[str, ...] = ()  # withdrawals and late entries, for which no seal can vouch
    undecided: str = ""  # the verdict, where the posts could not be checked

    @property
    def stands(self) -> bool:
        return not self.problems

    @property
    def verdict(self) -> str:
        return self.undecided or ("Every bout stands" if self.stands else "It does not stand")


def read_posts(path: Path) -> str:
    """Return the text of a file of posts."""
    try:
        with path.open("rb") as file:
            content = file.read(4 * MOST_CHARACTERS + 1)
        return decoded(content)[0]
    except OSError as error:
        raise Refused(f"{path} could not be read: {error.strerror or error}.") from None
    except Refused as refusal:
        raise Refused(f"{path} could not be read. {refusal}") from None


def verify(text: str) -> Verification:
    """Play a tournament again from its posts, in any formats and among any replies, and compare every line."""
    if len(text) > MOST_CHARACTERS:
        return Verification((f"The posts are longer than {MOST_CHARACTERS:,} characters.",))
    try:
        return _verified([readings(line[:_LONGEST_LINE]) for line in text.splitlines()])
    except CannotCheck as refusal:
        return Verification((str(refusal),), undecided=refusal.verdict)
    except Refused as refusal:
        return Verification((" ".join(str(refusal).splitlines()),))


def _verified(pasted: Pasted) -> Verification:
    view, records = replayed(*claimed(pasted), _ACTIONS_FOR_A_LINE * len(pasted) + _SPARE_ACTIONS)
    expected = list(map(Expected.of, (*weekly.first_sections(view), *weekly.draw_sections(view))))
    optional: set[str] = set()  # a round with nothing but walkovers need not be posted
    for round in range(1, view.reached + 1):
        expected += (sections := list(map(Expected.of, weekly.round_sections(view, round, records.get))))
        if round < view.reached and not any(bout.fought for bout in view.rounds[round]):
            optional |= {section.heading for section in sections}
    compare(pasted, expected, view.names)
    expected = [each for each in expected if each.posted or each.heading not in optional]
    fought = {heading for bout in view.bouts for heading, _ in fights(view, bout, lambda battle: None)}
    problems = {each.heading: each.problem if each.posted else "it is not in the posts" for each in expected}
    for heading, fault in pairings.faults(pasted, view, set(problems)):
        problems.setdefault(heading, fault)
    seal = view.head.seal
    assert seal is not None
    told = [f"{heading} does not stand: {problem}." for heading, problem in problems.items() if problem]
    false = sum(bool(each.false) for each in expected if each.heading in {*fought, weekly.DRAW})
    if false > 1 and all(problems[heading] for heading in fought):
        told.insert(0, f"No bout follows from the word “{seal.word}”. Is that the word which the reader named?")
    return Verification(
        tuple(told),
        tuple((heading, not problem) for heading, problem in problems.items() if heading in fought),
        f"{view.about}, {counted(view.played, 'bout')}, with the word “{seal.word}”. {view.progress}.",
        tuple(_changes(view)),
    )


def _changes(view: TournamentView) -> Iterator[str]:
    joined = [(each.joined, f"{each.name} joined late") for each in view.entrants if each.joined]
    left = [(each.left, f"{each.name} withdrew") for each in view.entrants if each.left]
    yield from (f"{change}, from round {round}." for round, change in sorted(joined + left))
    if joined or left:
        yield "The seal cannot show that the players asked for that. Look for it in the thread."
