"""The game on a map, row by row of its rules. Most tests play on a strip of regions, each bordering the next."""

import random

import msgspec
import pytest

from claysim import dice
from claysim.api import Decision, Refused
from claysim.engine.battle import Battle
from claysim.engine.bots import play_unrecorded
from claysim.rulesets import RULESETS
from claysim.rulesets.warlord.sheet import Colour, Warlord
from claysim.rulesets.warlord.world import legal, moves
from claysim.rulesets.warlord.world.blast import blast
from claysim.rulesets.warlord.world.board import Land, Phase, Region, World
from claysim.rulesets.warlord.world.generation import generate
from tests.conformance import Conformance
from tests.fights import start_of
from tests.playing import Game, lineup
from tests.rulesets.warlord.opponents import random_move, wins_against_random_moves

WARLORD = RULESETS["warlord"]
LANDS = {"#": Land.CITY, "=": Land.URBAN, ".": Land.RURAL, "^": Land.MOUNTAIN, "_": Land.WASTE}


def on_a_map(players=2, **options):
    sheets = [Warlord(name=colour.capitalize(), armies=0) for colour in list(Colour)[:players]]
    return lineup(*sheets, mode="map", **options)


def strip(text, phase=Phase.BEGIN, players=2, round=1):
    """Regions a, b, c… Each word is a land, then R, B or G with armies, then a ! for each stage. ~ is a sea."""
    regions, by_sea = [], False
    for word in text.split():
        if word != "~":
            number, held = len(regions), word[1:].rstrip("!")
            region = Region(chr(97 + number), LANDS[word[0]], (number, 0), (), stages=word.count("!"))
            region.hold("RBG".index(held[0]) if held else None, int(held[1:] or 0))
            region.ready = region.stages > 0 and region.owner == 0
            for one, other in ((region, number - 1), (regions[-1], number)) if regions else ():
                one.borders += (other,)
                one.by_sea += (other,) if by_sea else ()
            regions.append(region)
        by_sea = word == "~"
    game, fight = Game(on_a_map(players)), on_a_map(players)
    state = start_of(fight)
    state.world, state.round = World(20, regions, "1111", phase=phase), round
    state.world.left_with = [tuple(state.world.held_by(side)) for side in range(players)]
    opening = msgspec.structs.replace(fight.opening(1), state=msgspec.json.decode(msgspec.json.encode(state)))
    game.battle = Battle.begin(WARLORD, opening, game.battle.seats)
    game.record = game.battle.record
    return game


def picture(game):
    def word(region):
        held = "" if region.owner is None else f"{'RBG'[region.owner]}{region.armies}"
        land = next(mark for mark, land in LANDS.items() if land == region.land)
        return "X" if region.radioactive else land + held + "!" * region.stages

    return " ".join(map(word, game.state.world.regions))


@pytest.mark.parametrize("players", range(2, 7))
def test_the_board_is_connected_and_its_cities_are_dealt_evenly(players):
    for number in ("1111", "2536", "6666", "4141"):
        world = World(20, generate(number, players))
        regions = world.regions
        assert len(world.steps_from(0)) == len({region.name for region in regions}) == 15 * players
        assert {region.land for region in regions} == set(Land)
        assert any(region.by_sea for region in regions)
        assert all(n in regions[other].borders for n, region in enumerate(regions) for other in region.borders)
        held = sorted((region.owner, region.land, region.armies) for region in regions if region.armies)
        assert held == [(side, Land.CITY, 1) for side in range(players) for _ in range(2)]
        assert sum(region.land == Land.CITY for region in regions) == 2 * players


def test_the_map_comes_from_the_seed_or_from_real_dice():
    def regions(seed):
        battle = Battle.begin(WARLORD, on_a_map().opening(seed))
        battle.advance()
        return battle.state().world.regions

    assert regions(1) == regions(1) != regions(2)
    assert Game(on_a_map()).then(dice=[2, 5, 3, 6]).state.world.regions == generate("2536", 2)


@pytest.mark.parametrize(
    ("empires", "due"),
    [
        ("#R1", [2]),
        ("#R1 #R1 =R1 =R1 =R1 .R1 .R1 .R1 .R1 .R1 ^R1 _R1", [6]),
        ("=R1 .R1 .R1 ^R9", [1]),
        ("#R1 . =R1 ~ =R1 =R1 =R1 . _R1", [2, 2, 1]),
    ],
)
def test_each_connected_empire_is_reinforced(empires, due):
    assert [levy.armies for levy in strip(f"{empires} . #B1").state.world.levies] == due


def test_new_armies_go_in_and_around_their_own_empire():
    game = strip("#R1 . . . _R1 .B1 #B1").then(("place", "B"))
    for where, why in (("c", "not in or beside"), ("f", "not yours"), ("z", "No region"), ("a, b", "Name 1 region")):
        with pytest.raises(Refused, match=why):
            game.then(("place", where))
    game.then(("fill", "a"))
    with pytest.raises(Refused, match="still has armies"):
        game.then(("place", "a"))
    assert picture(game.then(("place", "d"))) == "#R2 .R1 . .R1 _R1 .B1 #B1"


def test_assaults_go_on_until_the_picked_number_moves_in():
    game = strip(".R7 .B2 .B1 #B1", Phase.ATTACK).then(("attack", "a, b"))
    assert game.log == ["Red attacks Blue in b from a: 7 against 2, 95% to take it"]
    game.then(("hide", "1"), "1", ("hide", "2"), "3", ("hide", "4"), "5")
    assert picture(game) == ".R2 .R4 .B1 #B1"
    game.then(("attack", "b, c"), ("hide", "4"), "1")
    assert (picture(game), game.state.fighters[0].hostages) == (".R2 . .R4 #B1", 3)
    with pytest.raises(Refused, match="a cannot assault d"):
        game.then(("attack", "a, d"))


def test_the_ground_of_an_assault_is_that_of_its_target():
    game = strip("^B1 .R6 ~ #B1", Phase.ATTACK)
    mountains = game.then(("attack", "b, a")).asks.moves[0].takes
    city = game.then("stop", ("attack", "b, c")).asks.moves[0].takes
    assert [(takes.low, takes.high) for takes in (mountains, city)] == [(1, 3), (2, 6)]
    assert game.then(("hide", "4"), "2").asks.prompt == "Blue: guess once more"
    assert legal.chance(strip(".R2 .B1").state.world, 0, 1) == 0.5


def test_hostages_become_stages_of_missiles_of_up_to_four():
    game = strip(".R1 .R9 .B5 #B1", Phase.ATTACK).then(("attack", "b, c"), *[("hide", "2"), "1"] * 5, "end")
    assert game.asks.prompt == "Red: build 5 missile stages"
    game.then(("fill", "a"))
    for where, why in (("a", "no room"), ("d", "not yours")):
        with pytest.raises(Refused, match=why):
            game.then(("place", where))
    assert picture(game.then(("place", "c"))) == ".R1!!!! .R7 .R2! #B1"
    assert game.asks.name == "Blue"


def test_a_captured_missile_is_fired_from_the_next_turn():
    game = strip(".R4 .B1!! .B1 . #B1", Phase.ATTACK).then(("attack", "a, b"), ("hide", "3"), "1")
    assert (game.log[-1], game.moves) == ("Red takes b and its missile of range 2", ["attack", "end"])
    game.then("end", ("place", "a"), ("place", "c"), ("fill", "e"), "end")
    assert legal.ready_missiles(game.state.world) == [0, 1]


def test_a_missile_flies_as_many_steps_as_it_has_stages_and_leaves_a_crater():
    game = strip("#R1!!! . .B2 =B3 .B4 #B5").then(("aim", "a"))
    with pytest.raises(Refused, match="e is out of range"):
        game.then(("fire", "e"))
    game.then(("fire", "d"))
    assert (picture(game), game.log[-1]) == ("#R1 . . X . #B5", "Blue loses 9 armies")
    game.then(("fill", "b"), ("fill", "e"), ("fill", "c"))
    assert picture(game) == "#R1 .R2 .R2 X .B2 #B5"
    with pytest.raises(Refused, match="d is radioactive"):
        game.then(("place", "d"))


def test_a_chain_of_three_missiles_ends_in_the_firers_own_land():
    game = strip("#R1!!!! .R2 .R3! .B1! .B4!! .B1 .B1 #B1", Phase.ATTACK)
    shown = blast(game.state.world, 0, 4)
    assert (shown.craters, shown.losses(game.state.world)) == ([4, 3, 2], {0: 5, 1: 6})
    assert picture(game.then(("aim", "a"), ("fire", "e"))) == "#R1 . X X X . .B1 #B1"
    assert sorted(shown.struck) == [n for n, region in enumerate(game.state.world.regions) if region.devastated]
    assert sum(line.startswith("Chain reaction.") for line in game.log) == 2


def test_the_missile_that_is_fired_does_not_also_explode_at_home():
    game = strip("#R1 .R1! .B1 .B1 #B1", Phase.ATTACK).then(("aim", "b"), ("fire", "c"))
    assert picture(game) == "#R1 . X . #B1"


def test_the_last_player_with_an_army_wins():
    game = strip(".R1!!! . .R1 #B9", Phase.ATTACK).then(("aim", "a"), ("fire", "d"))
    assert game.record.outcome.text == "Red rules the world"


def test_a_blast_can_end_everyone_or_only_the_firer():
    assert strip(".R1! #B9", Phase.ATTACK).then(("aim", "a"), ("fire", "b")).record.outcome.winner is None
    game = strip(".R1! . . #B1 . #G1", players=3).then(("aim", "a"), ("fire", "b"))
    assert ("Red has no army left" in game.log, game.asks.name) == (True, "Blue")


@pytest.mark.parametrize(
    ("regions", "text"),
    [
        ("#R1 #R1 . #B1 .B1 .B1 .B1", "Red wins, with 2 cities and 2 regions"),
        ("#R9 . . #B1 .B1", "Blue wins, with 1 city and 2 regions"),
        ("#R1 . . #B1", "Red and Blue draw, with 1 city and 1 region each"),
    ],
)
def test_after_twenty_rounds_cities_and_then_regions_win(regions, text):
    game = strip(regions, round=19).then(*[("fill", "a"), ("fill", "d")] * 2)
    assert (game.record.outcome.text, game.state.round) == (text, 20)


@pytest.mark.parametrize(("players", "why"), [(1, "2 to 6 warlords, not 1"), (7, "not 7")])
def test_a_map_seats_two_to_six(players, why):
    with pytest.raises(Refused, match=why):
        on_a_map(players).opening(1)


def test_each_player_has_a_colour_and_no_sheet_changes():
    sheets = [Warlord(name=name, armies=3) for name in ("Ann", "Red Baron", "Red Queen")]
    state = start_of(lineup(*sheets, mode="map"))
    assert [player.colour for player in state.fighters] == ["blue", "red", "green"]
    assert WARLORD.sheets_after(state, sheets) == {}


def test_a_game_among_six_bots_ends():
    state = start_of(on_a_map(6))
    assert play_unrecorded(WARLORD, state, dice.seeded(1)).winner is not None
    assert any(region.radioactive for region in state.world.regions)


def test_bots_beat_random_moves():
    assert wins_against_random_moves(20) >= 18


def test_random_moves_keep_the_map_sound():
    pick, state = random.Random(3), start_of(on_a_map(4, rounds=12))

    def checked(state, choice, face):
        for region in state.world.regions:
            assert (region.owner is None) == (region.armies == 0)
            assert not (region.radioactive and (region.armies or region.stages))
            assert 0 <= region.stages <= 4
        return random_move(state, choice, pick)

    assert play_unrecorded(WARLORD, state, dice.seeded(3), checked).text


def bots_move(game):
    return WARLORD.bot(game.state, game.asks, dice.seeded(1))


def test_a_bot_fires_only_where_it_pays():
    game = strip("#R1!!!! .R1 . . #B6 .B1 .B1", Phase.ATTACK)
    assert bots_move(game) == Decision(moves.AIM, "a")
    assert bots_move(game.then(("aim", "a"))) == Decision(moves.FIRE, "e")
    assert bots_move(strip("#R1 #R3!! .R1 _B1 .B1 .B1 #B1", Phase.ATTACK)) == moves.END


def test_a_bot_guards_a_missile_and_spreads():
    assert picture(strip("#R1 .R1! .B3 .B1 #B1").then("auto")).startswith("#R1 .R3!")
    assert picture(strip("= #R1 . . . #B1").then("auto")).startswith("=R1 #R1 .R1")


class TestAMap(Conformance):
    lineup = on_a_map(2, rounds=4)


def test_a_turn_begins_by_saying_what_the_others_took_and_not_what_the_player_gave_up():
    game = strip("#R1 .R3 #B1 . . #B1", Phase.ATTACK).then(("attack", "b, c"), ("hide", "3"), "2", "auto")
    assert "Since the last turn Blue has lost the city of c" in game.log
    game.then(("fill", "f"))
    assert game.state.world.regions[1].owner is None
    assert game.asks.prompt.startswith("Red: place")
    assert sum(line.startswith("Since") for line in game.log) == 1
