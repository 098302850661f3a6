"""Clay-O-Rama games that start where a test wants them."""

from itertools import combinations
from math import dist, hypot

from claysim.rulesets.clay.power_names import PowerName
from claysim.rulesets.clay.samples import sculpted
from tests import playing

HIT, MISS, WORKS, FAILS = [4, 4], [1, 2], [4, 4], [3, 4]
# Everybody within reach of the first.
HUDDLE = ("0, 0", "0, 1.5", "1.5, 0", "-1.5, 0")


def lump(name, power=PowerName.NONE, limbs="normal x2", missiles="", legs=2, **more):
    """It has 50 hit points, whatever it throws."""
    return sculpted(name, "", legs, limbs, missiles, power).but(**{"share": 100} | more)


def melee(*sheets, spots=HUDDLE, **setup):
    """The creatures move in the order given. In the arena they stand at `spots`, or at their seats if it is empty."""
    initiative = [face for place in range(len(sheets)) for face in (6 - place,) * 3]
    game = playing.play(*sheets, dice=initiative, **setup)
    if setup.get("mode") != "table":
        for place, spot in zip(range(len(sheets)), spots, strict=False):
            game.battle.intervene("place", place, {"spot": spot})
    return game


def move(game, name):
    return next(move for move in game.asks.moves if move.id == name)


def who(game, name):
    return next(creature for creature in game.state.fighters if creature.name == name)


def chips(game, name):
    return [chip.text for chip in game.cards[name].chips]


def wait_for(game, name, round):
    """Everybody passes until that creature's move in that round."""
    while not (game.state.round == round and game.asks.name == name and game.state.counter is None):
        assert game.state.round <= round, game
        game.then("end")
    return game


def check_sound(state):
    for creature in state.fighters:
        body = creature.body
        assert 0 <= body.hit_points <= body.total
        assert min(body.legs, body.idle, body.spans) >= 0
        assert len(body.pool) <= len(body.strikes())
    assert state.go is None or state.go.throws >= 0
    if state.terms.mode == "arena":
        spots = [creature.body.spot for creature in state.fighters if creature.present and not creature.gone]
        assert all(hypot(*spot) < 5.52 for spot in spots)
        assert all(dist(*pair) >= 1 for pair in combinations(spots, 2))
