"""How often Warlord's bot wins on a map."""

from tests.benchmarks.clay_strength import WinRate
from tests.rulesets.warlord.opponents import wins_against_random_moves

_GAMES = 200


def figures():
    yield WinRate(
        "A Warlord bot on a map", "Random moves", wins_against_random_moves(_GAMES) / _GAMES, _GAMES, least=0.9
    )
