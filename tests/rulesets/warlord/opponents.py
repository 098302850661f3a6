"""An opponent on a map that takes any legal move, and a count of the games that bots win against it."""

import random

from claysim import dice
from claysim.api import Decision
from claysim.engine.bots import play_unrecorded
from claysim.rulesets.warlord.sheet import Warlord
from claysim.rulesets.warlord.world import legal, moves
from tests.fights import start_of
from tests.playing import lineup


def random_move(state, choice, pick):
    """Any move with any legal detail, all equally likely, except the one that asks for the bot's help."""
    answers = []
    for move in choice.moves:
        if not move.blocked and move.id != moves.AUTO:
            answers += [move.id] if move.takes is None else [Decision(move.id, each) for each in _details(state, move)]
    return pick.choice(answers)


def _details(state, move):
    world = state.world
    if move.id == moves.ATTACK:
        return [moves.detail(world, pair) for pair in legal.attacks(world)]
    if move.id in (moves.PLACE, moves.FILL):
        regions = legal.places(world, state.fighters[world.up].hostages)
    elif move.id == moves.AIM:
        regions = legal.ready_missiles(world)
    elif move.id == moves.FIRE:
        regions = legal.in_range(world, world.aiming)
    else:
        return map(str, range(move.takes.low, move.takes.high + 1))
    return [moves.detail(world, [number]) for number in regions]


def wins_against_random_moves(games):
    """The bot goes first in every other game."""
    fight = lineup(Warlord(name="Red", armies=0), Warlord(name="Blue", armies=0), mode="map")
    won = 0
    for seed in range(games):
        pick, side = random.Random(seed), seed % 2

        def play(state, choice, face, pick=pick, side=side):
            return fight.ruleset.bot(state, choice, face) if choice.side == side else random_move(state, choice, pick)

        won += play_unrecorded(fight.ruleset, start_of(fight), dice.seeded(seed), play).winner == side
    return won
