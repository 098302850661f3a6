"""Small games with no code for odds, each of which is just a turn. A side with no lives has lost."""

from collections import defaultdict
from itertools import product

import msgspec

from claysim import dice
from claysim.api import Outcome, Table
from claysim.engine.table import RulesRunner
from tests.plugin.high_roll import HighRoll, Seated


class Duel(msgspec.Struct):
    fighters: list[Seated]
    round: int = 1
    count: int = 0
    note: str = ""
    stopped: bool = False


def game(turn, lives=(3, 3)):
    """Return a ruleset whose turn is `turn(state, first, second, table)`, and its first state."""

    class Rules(HighRoll):
        state = Duel

        async def turn(self, state, table):
            await turn(state, *state.fighters[:2], table)
            state.round += self.outcome(state) is None

        def outcome(self, state):
            for fighter in state.fighters:
                if fighter.lives <= 0:
                    return Outcome(1 - fighter.side, f"{fighter.name} falls in round {state.round}")
            return Outcome(None, "Stopped") if state.stopped else None

    return Rules(), Duel([Seated(name, side, n, n) for side, (name, n) in enumerate(zip("ABC", lives, strict=False))])


async def roll(table, by, notation="1d6"):
    return (await table.roll(notation, by=by, purpose="the round")).total


def by_brute_force(ruleset, start, rounds=150):
    """Return the first side's chance in a game without choices, from plain states that are never merged."""
    won, waiting = 0.0, {msgspec.json.encode(start): 1.0}

    def ways(encoded, throws=(), chance=1.0):
        state = msgspec.json.decode(encoded, type=ruleset.state)
        turn = RulesRunner(ruleset.turn(state, Table(listening=False)))
        for throw in throws:
            turn.answer(throw)
        if turn.asks is None:
            yield state, chance
            return
        expression = dice.parse(turn.asks.dice)
        every = list(product(*(range(1, pool.sides + 1) for pool in expression.pools for _ in range(pool.count))))
        for faces in every:
            yield from ways(encoded, (*throws, expression.roll(dice.scripted(faces))), chance / len(every))

    for _ in range(rounds):
        after = defaultdict(float)
        for encoded, share in waiting.items():
            for state, chance in ways(encoded):
                if (outcome := ruleset.outcome(state)) is None:
                    after[msgspec.json.encode(state)] += share * chance
                elif outcome.winner == 0:
                    won += share * chance
        waiting = {encoded: share for encoded, share in after.items() if share > 1e-13}
    return won
