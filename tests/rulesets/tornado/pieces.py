from claysim.rulesets import RULESETS
from claysim.rulesets.tornado.grid import OFFSETS
from claysim.rulesets.tornado.sheet import PieceKind, PieceSheet
from tests.playing import Game, lineup

TORNADO = RULESETS["tornado"]


def piece(name, kind="other", at=(10, 10), **more):
    return PieceSheet(name=name, kind=PieceKind(kind), x=at[0], y=at[1], **more)


def grid(*pieces, **options):
    return Game(lineup(*pieces, ruleset=TORNADO, **options))


def by(across, up):
    """The face of the d120 that flings a piece so far."""
    return OFFSETS.index((across, up)) + 1


def places(game):
    return {each.name: each.square or each.place for each in game.state.fighters}


def do(game, act, fighter=None, **cells):
    game.battle.intervene(act, fighter, {key: str(value) for key, value in cells.items()})
    return game
