"""`Table`, through which rules ask questions and write the log, and a runner for rules."""

import types
from collections.abc import Callable, Coroutine, Generator, Sequence
from typing import Any, Generic, ParamSpec, TypeVar

from claysim.dice import Throw
from claysim.engine.lines import Actor, Line
from claysim.engine.requests import Choice, Decision, Move, Request, Roll, Ruling

P = ParamSpec("P")
R = TypeVar("R")


class Table:
    """The rules' way to ask for rolls and choices, and to log events. They never learn who or what answers."""

    def __init__(self, *, listening: bool = True, own_bot: bool = False) -> None:
        self.own_bot = own_bot  # the ruleset's `bot` makes every choice, so the rules may skip asking it
        self.listening = listening  # False in a simulation, where nobody reads the log or the questions
        self._lines: list[Line] = []

    @types.coroutine
    def roll(
        self,
        dice: str,
        *,
        by: Actor,
        purpose: str,
        faces_matter: bool = False,
        together: bool = False,
        routine: bool = False,
        secret: bool = False,
        following: int = 0,
    ) -> Generator[Request, Throw, Throw]:
        """Ask for a roll of `dice`, such as "2d6", and return the throw."""
        how = faces_matter, together, routine, following
        return (yield Roll(by.side, by.name, dice, purpose, *how, own_seat=_seat(by), secret=secret))

    @types.coroutine
    def choose(
        self,
        moves: Sequence[Move],
        *,
        by: Actor,
        prompt: str,
        default: str = "",
        note: str = "",
        secret: bool = False,
        blind: bool = False,
    ) -> Generator[Request, str, str]:
        """Ask for a move and return its id. If `default` is not on offer, the first that is stands in."""
        return (yield _choice(moves, by, prompt, default, note, secret, blind))

    @types.coroutine
    def decide(
        self, moves: Sequence[Move], *, by: Actor, prompt: str, default: str = "", note: str = "", secret: bool = False
    ) -> Generator[Request, str | Decision, Decision]:
        """Ask for a move and its detail. To turn a detail down, raise `Refused`: nothing will have changed."""
        answer = yield _choice(moves, by, prompt, default, note, secret)
        if isinstance(answer, Decision):
            return answer
        takes = next(move.takes for move in moves if move.id == answer)
        return Decision(answer, "" if takes is None else takes.default)

    @types.coroutine
    def rule(self, prompt: str, *, about: Actor, default: int, low: int, high: int) -> Generator[Request, int, int]:
        return (yield Ruling(about.side, about.name, prompt, default, low, high, own_seat=_seat(about)))

    def tell(self, event: Callable[P, Line], *args: P.args, **kwargs: P.kwargs) -> None:
        """Log an event. Its line is only worded if somebody is listening, which keeps simulations quick."""
        if self.listening:
            self._lines.append(event(*args, **kwargs))

    def take_lines(self) -> tuple[Line, ...]:
        lines, self._lines = tuple(self._lines), []
        return lines


def _seat(actor: Actor) -> int | None:
    return getattr(actor, "seat", None)


def _choice(
    moves: Sequence[Move], by: Actor, prompt: str, default: str, note: str, secret: bool, blind: bool = False
) -> Choice:
    offered = [move.id for move in moves if not move.blocked]
    default = default if default in offered else offered[0]
    return Choice(by.side, by.name, prompt, tuple(moves), default, note, blind, own_seat=_seat(by), secret=secret)


class RulesRunner(Generic[R]):
    """Runs a coroutine of rules one answer at a time. It holds the current question, or the final result."""

    result: R

    def __init__(self, rules: Coroutine[Any, Any, R]) -> None:
        self._rules = rules
        self.asks: Request | None = None
        self.answer(None)

    def answer(self, value: Throw | str | Decision | int | None) -> None:
        try:
            self.asks = self._rules.send(value)
        except StopIteration as end:
            self.asks, self.result = None, end.value
