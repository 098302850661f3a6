"""The turn being played: a coroutine of rules and the state that it changes."""

from typing import Any

import msgspec

from claysim.engine.lineup import load_entrant
from claysim.engine.record import Record
from claysim.engine.referee_actions import find_referee_action
from claysim.engine.requests import Choice, Decision, Kind, Move, Request, Roll, Ruling
from claysim.engine.ruleset import AnyRuleset
from claysim.engine.spots import read_spot
from claysim.engine.steps import Answer, Chose, Corrected, Intervened, Joined, Rolled, Ruled
from claysim.engine.table import RulesRunner, Table
from claysim.errors import Refused, quoted
from claysim.sheets import Number, Text

_LONGEST_DETAIL = 2_000  # characters


class TurnOutdated(Refused):
    def __init__(self) -> None:
        super().__init__(
            "This turn began under rules that have since been corrected. The record is safe. Restart the turn to go on."
        )


class LiveTurn:
    def __init__(self, ruleset: AnyRuleset, state: Any) -> None:
        self.state = state
        self.table = Table()
        self._ruleset = ruleset
        # Referee actions stack on top of the turn that they interrupt.
        self._turn = RulesRunner(ruleset.turn(state, self.table))
        self._turns = [self._turn]

    @classmethod
    def resumed(cls, ruleset: AnyRuleset, record: Record) -> "LiveTurn":
        """Rebuild the current turn from its recorded answers. Raise `TurnOutdated` if the rules now differ."""
        began, *since = record.this_turn()
        live = cls(ruleset, msgspec.convert(record.state_at(began), ruleset.state))
        for at in since:
            if not _same_question(live.asks, record.steps[at - 1].asks):
                raise TurnOutdated
            try:
                live.take(record.steps[at].answer)
            except Refused:
                raise TurnOutdated from None
        if not _same_question(live.asks, record.asks) or live.state != msgspec.convert(record.state, ruleset.state):
            raise TurnOutdated
        live.table.take_lines()
        return live

    @property
    def asks(self) -> Request | None:
        return self._turns[-1].asks if self._turns else None

    @property
    def in_referee_action(self) -> bool:
        """Whether the current question comes from a referee action."""
        return self.asks is not None and self._turns[-1] is not self._turn

    def take(self, answer: Answer) -> None:
        match answer, self.asks:
            case Rolled(throw), Roll():
                self._turns[-1].answer(throw)
            case Chose(move, detail=detail), Choice(moves=moves):
                offered = next((offered for offered in moves if offered.id == move), None)
                if offered is None:
                    raise Refused(f"{quoted(move)} is not among the moves.")
                if offered.blocked:
                    raise Refused(f"{offered.label}: {offered.blocked}.")
                self._turns[-1].answer(_checked_answer(offered, detail))
            case Ruled(value), Ruling(low=low, high=high):
                if not low <= value <= high:
                    raise Refused(f"{value} is not from {low} to {high}.")
                self._turns[-1].answer(value)
            case Corrected(fighter, key, value), _:
                setattr(self.state.fighters[fighter], key, value)
            case Intervened(), _:
                self._begin_referee_action(answer)
            case Joined(stored), _:
                self._ruleset.join(self.state, load_entrant(self._ruleset, stored))
            case _:
                raise Refused("That does not answer what the rules are asking.")
        while len(self._turns) > 1 and self.asks is None:
            self._turns.pop()
            if self._ruleset.outcome(self.state) is not None:
                self._turns.clear()

    def _begin_referee_action(self, done: Intervened) -> None:
        act = find_referee_action(self._ruleset.acts(self.state), done.act, done.fighter)
        try:
            form = msgspec.convert(done.form, type(act.form))
        except msgspec.ValidationError:
            raise TurnOutdated from None
        if done.interrupts:
            self._turns.clear()
        self._turns.append(RulesRunner(self._ruleset.intervene(self.state, act.id, done.fighter, form, self.table)))


def _checked_answer(move: Move, detail: str) -> str | Decision:
    if (takes := move.takes) is None:
        return move.id
    detail = detail or takes.default
    try:
        if takes.kind == Kind.NUMBER:
            return Decision(move.id, str(Number(takes.prompt, low=takes.low, high=takes.high).read(detail)))
        detail = Text(takes.prompt, most=_LONGEST_DETAIL).read(detail)
    except Refused as refusal:
        raise Refused(f"{move.label}: {refusal}.") from None
    if takes.kind == Kind.SPOT:
        read_spot(detail)
    return Decision(move.id, detail)


def _same_question(one: Request | None, other: Request | None) -> bool:
    """Return whether two requests take the same answers. Their wording may change between releases."""
    if one is None or other is None or type(one) is not type(other) or one.seat != other.seat:
        return False
    return not (isinstance(one, Roll) and isinstance(other, Roll)) or one.dice == other.dice
