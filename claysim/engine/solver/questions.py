"""Every answer to a question of the rules."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from claysim import dice
from claysim.engine.odds import Unsolved
from claysim.engine.requests import Choice, Decision, Kind, Move, Request, Roll
from claysim.engine.solver.budget import MOST_ANSWERS, Declined
from claysim.errors import Refused

Reply = dice.Throw | str | Decision | int  # an answer as the rules receive it


class NeedsFaces(BaseException):
    """The rules read the faces of a roll that did not say that they matter."""


class _TotalOnly(dice.Throw, frozen=True):
    @property
    def faces(self) -> tuple[int, ...]:
        raise NeedsFaces


class ListedQuestion(NamedTuple):
    replies: tuple[Reply, ...]  # a choice's default comes first
    chances: tuple[float, ...] = ()  # none for a choice
    side: int = 0  # that chooses

    def place_of(self, reply: Reply) -> int | None:
        """Return the index of the reply that stands for one given in a real battle, if there is one."""
        if isinstance(reply, dice.Throw) and type(self.replies[0]) is _TotalOnly:
            reply = _TotalOnly(reply.total)
        elif isinstance(reply, dice.Throw) and not reply.dice:
            typed = [n for n, throw in enumerate(self.replies) if getattr(throw, "total", None) == reply.total]
            return typed[0] if len(typed) == 1 else None
        elif isinstance(reply, str) and not self.chances:  # a move that takes a detail has its default first
            return next((n for n, each in enumerate(self.replies) if getattr(each, "move", each) == reply), None)
        return self.replies.index(reply) if reply in self.replies else None


def question_of(asks: Request, *, all_faces: bool = False) -> ListedQuestion:
    """List the answers to a request. A ruling has one, its default."""
    if asks.secret:
        raise Declined(Unsolved.SECRETS)
    if isinstance(asks, Roll):
        return _throws(asks.dice, bool(asks.faces_matter) or all_faces)
    if not isinstance(asks, Choice):
        return ListedQuestion((int(asks.default),), (1.0,))
    if asks.blind:
        raise Declined(Unsolved.SECRETS)
    replies: list[Reply] = []
    for move in asks.moves:
        if not move.blocked:
            place = 0 if move.id == asks.default else len(replies)
            replies[place:place] = (move.id,) if move.takes is None else _decisions(move)
    return ListedQuestion(tuple(replies), (), int(asks.side))


def _decisions(move: Move) -> Iterator[Decision]:
    if move.takes is None or move.takes.kind != Kind.NUMBER:
        raise Declined(Unsolved.FREE_MOVES)
    numbers = range(move.takes.low, move.takes.high + 1)
    if len(numbers) > MOST_ANSWERS:
        raise Declined(Unsolved.TOO_LARGE)
    for number in sorted(map(str, numbers), key=move.takes.default.__ne__):
        yield Decision(move.id, number)


@lru_cache(maxsize=256)
def _throws(notation: str, faces_matter: bool) -> ListedQuestion:
    expression = dice.parse(notation)
    if faces_matter or (expression.count == 1 and expression.high is not None):
        sides = [pool.sides for pool in expression.pools for _ in range(pool.count)]
        if expression.high is None or (ways := prod(sides)) > MOST_ANSWERS:
            raise Declined(Unsolved.TOO_LARGE)
        every = product(*(range(1, most + 1) for most in sides))
        return ListedQuestion(tuple(expression.roll(dice.scripted(faces)) for faces in every), (1 / ways,) * ways)
    try:
        odds = dice.distribution(expression).odds
    except Refused:
        raise Declined(Unsolved.TOO_LARGE) from None
    return ListedQuestion(tuple(map(_TotalOnly, odds)), tuple(odds.values()))
