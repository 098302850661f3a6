"""Battles that play themselves."""

from collections.abc import Callable
from typing import Any

from claysim import dice
from claysim.engine.battle import Battle
from claysim.engine.odds import Bot
from claysim.engine.requests import Choice, Roll
from claysim.engine.ruleset import AnyRuleset, Outcome
from claysim.engine.solver.questions import Reply
from claysim.engine.solver.solution import GeneralSolution
from claysim.engine.steps import Seat
from claysim.engine.table import RulesRunner, Table

# More than the longest fight that can be won: 10,000 health on each side, lost one point at a time.
MOST_ROUNDS = 25_000
STALEMATE = f"Nobody has won in {MOST_ROUNDS:,} rounds"


def play_out(battle: Battle, face: Callable[[int], int] | None = None, *, actions: int | None = None) -> None:
    """Let bots take every seat until the battle ends, the given faces run out, or that many actions are played."""
    seats, played = battle.seats, 0
    battle.seats = (Seat(bot=True, own_dice=face is not None),) * len(seats)
    try:
        while battle.record.outcome is None and played != actions:
            asks = battle.record.asks
            if battle.record.state["round"] > MOST_ROUNDS:
                battle.call(reason=STALEMATE)
            elif face is not None and isinstance(asks, Roll):
                battle.roll(dice.parse(asks.dice).roll(face))
            else:
                battle.advance()
            played += 1
    except dice.OutOfDice:
        pass
    finally:
        battle.seats = seats


def play_unrecorded(
    ruleset: AnyRuleset, state: Any, face: Callable[[int], int], bot: Bot | GeneralSolution | None = None
) -> Outcome:
    """Play a battle to its end with bots and no record, for simulations. It changes `state`."""
    bot = bot or ruleset.best_bot(state)
    table = Table(listening=False, own_bot=bot == ruleset.bot)
    while (outcome := ruleset.outcome(state)) is None:
        if state.round > MOST_ROUNDS:
            return Outcome(None, STALEMATE)
        if isinstance(bot, GeneralSolution):
            _play_solved_turn(ruleset, state, face, bot)
            continue
        turn = ruleset.turn(state, table)
        try:
            asks = turn.send(None)
            while True:
                if isinstance(asks, Roll):
                    asks = turn.send(dice.parse(asks.dice).roll(face))
                else:
                    asks = turn.send(bot(state, asks, face) if isinstance(asks, Choice) else asks.default)
        except StopIteration:
            pass
    return outcome


def _play_solved_turn(ruleset: AnyRuleset, state: Any, face: Callable[[int], int], solution: GeneralSolution) -> None:
    node, replies = solution.node_of(state), list[Reply]()
    turn = RulesRunner(ruleset.turn(state, Table(listening=False)))
    while (asks := turn.asks) is not None:
        if isinstance(asks, Roll):
            replies.append(dice.parse(asks.dice).roll(face))
        else:
            odds = solution.in_turn(node, replies) if isinstance(asks, Choice) else None
            replies.append(asks.default if odds is None or odds.best is None else odds.best)
        turn.answer(replies[-1])
