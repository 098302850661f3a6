"""Clay-O-Rama games between bots and scripted players, for the strength benchmark and the tests."""

import random

import msgspec

from claysim import dice
from claysim.engine.bots import play_unrecorded
from claysim.engine.requests import Decision
from claysim.engine.spots import spot_text
from claysim.rulesets import RULESETS
from claysim.rulesets.clay import arena
from claysim.rulesets.clay.melee import Melee
from tests.playing import lineup

CLAY = RULESETS["clay"]


def _offered(choice):
    return [move.id for move in choice.moves if not move.blocked]


def passer(state, choice, chance):
    """Does nothing until one enemy is left, and then plays as a steady bot."""
    enemies = {each.side for each in state.fighters if each.alive} - {choice.side}
    return "end" if len(enemies) > 1 and "end" in _offered(choice) else choice.default


def stander(state, choice, chance):
    """Never moves or starts a fight, and always counterattacks."""
    if "end" not in _offered(choice):
        return choice.default
    return "attack" if state.counter is not None and "attack" in _offered(choice) else "end"


def turret(state, choice, chance):
    """Never moves, but throws and attacks whatever it can."""
    return next((move for move in ("throw", "attack", "end") if move in _offered(choice)), choice.default)


def gambler(state, choice, chance):
    """Picks evenly among the moves on offer, and a spot or a number at random. It keeps its shape."""
    if "keep" in _offered(choice) and "limbs" in _offered(choice):
        return "keep"
    move = chance.choice([move for move in choice.moves if not move.blocked])
    if move.takes is None:
        return move.id
    if move.takes.kind == "number":
        return Decision(move.id, str(chance.randint(move.takes.low, move.takes.high)))
    me = next(creature for creature in state.fighters if creature.name == choice.name)
    wanted = arena.along(me.body.spot, chance.uniform(0, 6.28), chance.uniform(0, move.takes.high))
    taken = [other.body.spot for other in state.others(me)]
    return Decision(move.id, spot_text(arena.nearest_free(wanted, taken, me.body.spot, move.takes.high)))


def wins(hero, rivals, skill, against, seeds, player=None):
    """The share of games that `hero` wins, sitting in each seat in turn. `player` plays it in place of its bot."""
    tables, won = [], 0
    for seat in range(len(rivals) + 1):
        sheets = [*rivals[:seat], hero.but(name="Hero"), *rivals[seat:]]
        opening = lineup(*sheets, bots=against, options={"Hero.bots": skill}).opening(0)
        tables.append(opening.state)
    for seed in seeds:
        seat, chance = seed % len(tables), random.Random(seed)
        state = msgspec.convert(tables[seat], Melee)
        bot = CLAY.best_bot(state)

        def play(state, choice, face, seat=seat, bot=bot, chance=chance):
            return player(state, choice, chance) if player and choice.seat == seat else bot(state, choice, face)

        won += play_unrecorded(CLAY, state, dice.seeded(seed), play).winner == seat
    return won / len(seeds)
