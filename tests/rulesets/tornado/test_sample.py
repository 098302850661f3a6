from dataclasses import replace

import msgspec

from claysim import dice
from claysim.engine.bots import play_unrecorded
from claysim.library.battles.folding import folded
from claysim.library.battles.lineup import sample
from claysim.library.battles.views import log
from tests.playing import Game


def test_a_piece_is_struck_in_most_months_of_the_sample(library):
    lineup = sample(library.roster("tornado"))
    start, struck = lineup.opening(1).state, 0
    for seed in range(100):
        grid = msgspec.convert(start, lineup.ruleset.state)
        play_unrecorded(lineup.ruleset, grid, dice.seeded(seed))
        struck += any(piece.struck for piece in grid.fighters)
    assert (grid.weather.roll_wind, grid.round) == (True, 30)
    assert struck >= 60


def test_quiet_days_fold_and_other_days_do_not(library):
    gale, tornado, windy = [6, 2], [6, 1, 3, 4], [1]
    game = Game(sample(library.roster("tornado"))).then(dice=[*gale * 3, *tornado, *gale, *windy, 3, 3, 3])
    shown = [(logged.heading, str(logged.line)) for logged in folded(log(game.record), keep_latest=True)]
    assert shown[0] == ("Days 1 to 3", "3 quiet days")
    assert ("Day 4", "Dorothy goes to Limbo and loses points 55 → 40") in shown
    assert list(dict(shown)) == ["Days 1 to 3", "Day 4", "Day 5", "Day 6", "Days 7 to 8", "Day 9"]


def test_next_tornado_plays_until_one_forms(library):
    windy, still_windy, gale, tornado = [1], [3], [6, 2], [6, 1, 3, 4]
    game = Game(sample(library.roster("tornado"))).then("wait", dice=[*windy, *still_windy, *gale, *tornado])
    assert (game.state.round, game.state.tornadoes, game.asks.prompt) == (4, [(3, 4)], "Day 5: the wind is rolled")
    game.then(("days", "2"), dice=[6, 1, 1, 2, 2, *gale])
    assert (game.state.round, len(game.state.tornadoes)) == (6, 2)


def test_next_tornado_is_not_offered_in_a_fixed_calm(library):
    calm = replace(sample(library.roster("tornado")), options={"wind": "calm"})
    assert next(move.blocked for move in Game(calm).asks.moves if move.id == "wait") == "None can form"
