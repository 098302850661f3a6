"""Snapshots of a battle between actions, each with all that the coach needs in another process."""

import copy
from dataclasses import dataclass
from typing import Any

import msgspec

from claysim.engine.live import LiveTurn
from claysim.engine.record import Record
from claysim.engine.requests import Request, Roll
from claysim.engine.ruleset import AnyRuleset, Outcome
from claysim.engine.steps import Answer


@dataclass(frozen=True)
class Moment:
    position: int
    began: dict[str, Any]  # the state as its turn began
    answers: tuple[Answer, ...]  # those given since
    asks: Request | None
    outcome: Outcome | None
    cause: Answer  # the first answer of the action that led here
    round: int  # in which that was given
    opening: dict[str, Any]  # the battle's first state

    @property
    def amid_dice(self) -> bool:
        """Whether a turn is under way, and waits for a roll."""
        return bool(self.answers) and isinstance(self.asks, Roll)

    def replayed(self, ruleset: AnyRuleset, *more: Answer) -> LiveTurn:
        live = LiveTurn(ruleset, msgspec.convert(self.began, ruleset.state))
        for answer in (*self.answers, *more):
            live.take(answer)
        return live


def moments(record: Record, after: int = 0) -> list[Moment]:
    """Return the moments after a position, up to the record's current one."""
    walker, found = copy.copy(record), []
    while after < record.position:
        first = record.steps[after]
        walker.seek(after := min(record.action_end(after + 1), record.position))
        began, *since = walker.this_turn()
        answers = tuple(record.steps[at].answer for at in since)
        turn = walker.state_at(began), answers, walker.asks, walker.outcome
        found.append(Moment(after, *turn, first.answer, first.round, record.opening.state))
    return found
