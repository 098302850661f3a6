"""Playing a battle: each action runs the rules, and adds what they did to the record."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import msgspec

from claysim import dice
from claysim.engine.lines import Change, Line, Strong, line, secret, who
from claysim.engine.lineup import distinct_names, sheet_results
from claysim.engine.live import LiveTurn
from claysim.engine.patch import patches
from claysim.engine.record import Record
from claysim.engine.referee_actions import find_referee_action
from claysim.engine.requests import Choice, Decision, Request, Roll, Ruling
from claysim.engine.ruleset import AnyRuleset, Outcome
from claysim.engine.solver import Player, TurnSoFar, best_move
from claysim.engine.steps import (
    Answer,
    Called,
    Chose,
    Corrected,
    Intervened,
    Joined,
    Opening,
    Rewound,
    Rolled,
    Ruled,
    Seat,
    Step,
    StoredEntrant,
    TurnBegan,
    replies_in,
)
from claysim.engine.wording import wording
from claysim.errors import Refused, quoted
from claysim.sheets.difference import to_plain


class Battle:
    """A battle being played. Each public method is one action, which is atomic and is taken back by one undo."""

    def __init__(self, ruleset: AnyRuleset, record: Record, seats: Sequence[Seat] = ()) -> None:
        self.ruleset = ruleset
        self.record = record
        self.seats = tuple(seats) or (Seat(),) * len(record.opening.seats)
        self.bot: Player | None = None  # in place of `best_move`, as when its thinking is done elsewhere
        self._live: tuple[Step, LiveTurn] | None = None
        self._action_began = 0

    @classmethod
    def begin(cls, ruleset: AnyRuleset, opening: Opening, seats: Sequence[Seat] = ()) -> "Battle":
        battle = cls(ruleset, Record(opening), seats)
        battle._next_question()
        return battle

    def state(self) -> Any:
        """Return a typed copy of the current state."""
        return msgspec.convert(self.record.state, self.ruleset.state)

    def advance(self) -> None:
        """Answer with the app's dice, the bot's move or the default."""
        match self.record.asks:
            case Choice() as choice if self.seats[choice.seat].bot:
                # Negative numbers keep the bot's secret dice apart from the battle's.
                self._choose(Chose.by_bot(self._bots_move(choice, self._faces(-self.record.position))))
            case Choice(default=move):
                self.choose(move)
            case Ruling(default=value):
                self.rule(value)
            case _:
                self.roll()

    def choose(self, move: str, detail: str = "") -> None:
        """Answer with a move. One that takes a detail gets its default if none is given."""
        self._choose(Chose(move, detail=detail))

    def roll(self, typed: dice.Throw | None = None, *following: dice.Throw) -> None:
        with self._action():
            self._answer(self._seeded_roll() if typed is None else Rolled(typed, typed=True))
            for throw in following:
                self._answer(Rolled(throw, typed=True))
            self._finish_cast()

    def rule(self, value: int) -> None:
        with self._action():
            self._answer(Ruled(value))

    def correct(self, fighter: int, key: str, value: int) -> None:
        state = self.state()
        dial = next((dial for dial in self.ruleset.dials(state) if (dial.fighter, dial.key) == (fighter, key)), None)
        if dial is None:
            raise Refused(f"{quoted(key)} cannot be corrected.")
        if not dial.low <= value <= dial.high:
            raise Refused(f"{dial.label}: {value} is not from {dial.low:,} to {dial.high:,}.")
        told = line("Referee:", who(state.fighters[fighter]), dial.label, Change(dial.value, value))
        if self.ruleset.cards(state)[fighter].public is not None:
            told = secret(told)
        with self._action():
            self._amend(Corrected(fighter, key, value), told)

    def intervene(self, act: str, fighter: int | None = None, cells: Mapping[str, str] | None = None) -> None:
        """Perform a referee action. `cells` replace the defaults of its form."""
        offered = find_referee_action(self.ruleset.acts(self.state()), act, fighter)
        if unknown := (cells or {}).keys() - offered.form.slots().keys():
            raise Refused(f"{offered.label} has no field {quoted(min(unknown))}.")
        form = offered.form.from_cells({**offered.form.cells(), **cells}) if cells else offered.form
        with self._action():
            self._answer(Intervened(act, fighter, to_plain(form), offered.interrupts or self._turn_untouched()))
            if self._uses_seeded_dice(self.record.asks) and self._turn().in_referee_action:
                self._roll_cast()

    def join(self, newcomers: Sequence[StoredEntrant]) -> None:
        taken = [fighter.name for fighter in self.state().fighters]
        with self._action():
            for stored, name in zip(newcomers, distinct_names([new.name for new in newcomers], taken), strict=True):
                named = msgspec.structs.replace(stored, name=name)
                self._amend(Joined(named), line("Referee:", who(named), wording(self.ruleset).joins))

    def call(self, winner: int | None = None, reason: str = "The referee ends it") -> None:
        """End the battle now, with a winning side or as a draw."""
        usual = "a draw" if winner is None else f"{self.record.opening.sides[winner]} wins"
        verdict = self.ruleset.verdict(self.state(), winner) or usual
        text = f"{reason}: {verdict}" if self.record.opening.contested else reason
        with self._action():
            self._append_step(Called(), self.record.state, (), None, Outcome(winner, text))

    def reroll(self) -> None:
        """Throw the last cast again with new dice. The first throw stays in the log."""
        cast = self.record.last_cast(self.record.position)
        if not cast:
            raise Refused("Nothing has been rolled yet.")
        first, request, _ = cast[0]
        with self._action(after_the_end=True):
            self._rewind(first, "Referee: the roll is taken again", request)
            if not self.seats[request.seat].own_dice:
                self._roll_cast()

    def restart_turn(self) -> None:
        with self._action():
            self._rewind(self.record.this_turn()[0], "Referee: the turn starts again", None)

    @contextmanager
    def _action(self, *, after_the_end: bool = False) -> Iterator[None]:
        if self.record.outcome is not None and not after_the_end:
            raise Refused("This battle is over. Undo to play on.")
        self._action_began = self.record.position
        try:
            with self.record.atomic():
                yield
                self._next_question()
                # A turn whose first roll is `together` carries on the action, as in a run of days.
                while self.record.position > self._action_began and self._began_together():
                    self._finish_cast()
                    self._next_question()
        except BaseException:
            self._live = None
            raise

    def _choose(self, answer: Chose) -> None:
        with self._action():
            self._answer(answer)
            # Choosing to attack is choosing to roll: it would be a chore to ask twice.
            if self._uses_seeded_dice(self.record.asks):
                self._roll_cast()

    def _roll_cast(self) -> None:
        self._answer(self._seeded_roll())
        self._finish_cast()

    def _finish_cast(self) -> None:
        while isinstance(asks := self.record.asks, Roll) and asks.together and self._uses_seeded_dice(asks):
            self._answer(self._seeded_roll())

    def _began_together(self) -> bool:
        step = self.record.steps[self.record.position - 1]
        together = isinstance(step.answer, TurnBegan) and isinstance(step.asks, Roll) and step.asks.together
        return together and self._uses_seeded_dice(step.asks)

    def _uses_seeded_dice(self, request: Request | None) -> bool:
        return isinstance(request, Roll) and not self.seats[request.seat].own_dice

    def _seeded_roll(self) -> Rolled:
        if not isinstance(self.record.asks, Roll):
            raise Refused("The rules are not asking for a roll.")
        return Rolled(dice.parse(self.record.asks.dice).roll(self._faces(self.record.rolls)))

    def _faces(self, number: int) -> Callable[[int], int]:
        opening = self.record.opening
        return dice.hashed(opening.dice_key, number) if opening.dice_key else dice.seeded(opening.seed, number)

    def _bots_move(self, choice: Choice, face: Callable[[int], int]) -> str | Decision:
        # A sealed bout must play the same on a reader's computer, and a solver's near ties might not.
        if self.record.opening.dice_key:
            return self.ruleset.bot(self._turn().state, choice, face)
        began, *since = self.record.this_turn()
        replies = replies_in([self.record.steps[at].answer for at in since])
        so_far = TurnSoFar(self.record.opening.state, self.record.state_at(began), replies)
        return (self.bot or partial(best_move, self.ruleset))(self._turn().state, choice, face, so_far)

    def _turn(self) -> LiveTurn:
        if self._live is None or self._live[0] is not self.record.steps[self.record.position - 1]:
            self._live = self.record.steps[self.record.position - 1], LiveTurn.resumed(self.ruleset, self.record)
        return self._live[1]

    def _answer(self, answer: Answer) -> None:
        live = self._turn()
        live.take(answer)
        self._record_answer(answer, live, live.table.take_lines(), live.asks)

    def _turn_untouched(self) -> bool:
        began, *since = self.record.this_turn()
        return not since and not self.record.steps[began].changes and not self.record.steps[began].lines

    def _amend(self, answer: Answer, told: Line) -> None:
        self._next_question()
        untouched = self._turn_untouched()
        live = self._turn()
        live.take(answer)
        ask_afresh = untouched or self.ruleset.outcome(live.state) is not None
        self._record_answer(answer, live, (told,), None if ask_afresh else live.asks)

    def _rewind(self, to: int, words: str, asks: Request | None) -> None:
        state, round = self.record.state_at(to), self.record.steps[to].round
        self._append_step(Rewound(to), state, (line(words),), asks, None, round)

    def _next_question(self) -> None:
        while self.record.asks is None and self.record.outcome is None:
            live = LiveTurn(self.ruleset, self.state())
            self._record_answer(TurnBegan(), live, live.table.take_lines(), live.asks)

    def _record_answer(self, answer: Answer, live: LiveTurn, lines: tuple[Line, ...], asks: Request | None) -> None:
        outcome = self.ruleset.outcome(live.state) if asks is None else None
        self._live = self._append_step(answer, to_plain(live.state), lines, asks, outcome), live

    def _append_step(
        self,
        answer: Answer,
        state: dict[str, Any],
        lines: tuple[Line, ...],
        asks: Request | None,
        outcome: Outcome | None,
        round: int | None = None,
    ) -> Step:
        step = Step(
            answer,
            self.record.state["round"] if round is None else round,
            lines if outcome is None else (*lines, line(Strong(outcome.text))),
            tuple(patches(self.record.state, state)),
            asks,
            outcome,
            follows=self.record.position > self._action_began,
            results=None if outcome is None else sheet_results(self.ruleset, self.record.opening, state),
        )
        self.record.append(step)
        return step
