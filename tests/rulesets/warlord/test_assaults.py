import pytest

from claysim.engine.steps import Seat
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.lineup import line_up
from claysim.library.transfer.files import PostFormat, export_battle
from claysim.rulesets.warlord.sheet import Warlord
from tests import playing
from tests.conformance import Conformance
from tests.playing import play


def front(attackers, defenders, **ground):
    return play(Warlord(name="Red", armies=attackers), Warlord(name="Blue", armies=defenders), **ground)


def hide(number):
    return "hide", str(number)


def test_a_right_guess_costs_that_many_armies():
    game = front(4, 1).then(hide(3), "3")
    assert game.health == {"Red": 1, "Blue": 1}
    assert game.log == ["Red hides the die", "Blue guesses 3", "Red shows [3]", "Right. Red 4 → 1"]


def test_a_wrong_guess_takes_a_hostage_and_the_last_one_the_region():
    game = front(4, 2).then(hide(1), "2")
    assert (game.health, game.state.fighters[0].hostages, game.result) == ({"Red": 4, "Blue": 1}, 1, None)
    game.then(hide(3), "2")
    assert game.log[-3:] == [
        "Red moves in with 3 armies",
        "Red trades 2 hostages for missile stages: 1 of range 2",
        "Red takes the region",
    ]


@pytest.mark.parametrize(
    ("armies", "terrain", "low", "high"),
    [(4, "open", 1, 4), (9, "open", 1, 6), (9, "city", 2, 6), (9, "mountain", 1, 3), (2, "mountain", 1, 2)],
)
def test_the_numbers_that_may_be_picked(armies, terrain, low, high):
    game = front(armies, 1, terrain=terrain)
    for number in (low - 1, high + 1):
        with pytest.raises(Refused, match=f"from {low} to {high}"):
            game.then(hide(number))
    assert game.then(hide(high)).moves == [str(number) for number in range(low, high + 1)]


def test_with_no_legal_number_there_is_no_assault():
    assert front(1, 1, terrain="city").log == ["Red has too few armies for an assault", "Blue holds the region"]


def test_by_sea_the_defender_guesses_twice():
    game = front(4, 1, sea=True).then(hide(4), "1")
    assert game.moves == ["2", "3", "4"]
    assert game.then("4").log[-3:] == ["Right. Red 4 → 0", "Red has no army left", "Blue holds the region"]


def test_stopping_turns_every_hostage_into_a_stage():
    red = Warlord(name="Red", armies=4, hostages=2, missiles=3)
    game = play(red, Warlord(name="Blue", armies=3), moves=[hide(1), "2", "stop"])
    assert game.log[-2] == "Red trades 3 hostages for missile stages: 1 of range 4, 1 of range 2"
    assert game.winner == "Blue"


def test_a_real_die_is_read_only_after_the_guess():
    game = front(4, 1, terrain="city").then("roll", "2")
    assert game.asks.dice == "1d4"
    assert game.then(dice=[1]).log[2:4] == ["Red shows [1] which is 2 against a city", "Right. Red 4 → 2"]


def test_armies_corrected_under_a_hidden_die_never_go_below_none():
    game = front(4, 1).then(hide(4))
    game.battle.correct(0, "armies", 2)
    assert game.then("4").health["Red"] == 0


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path) as library:
        for name, armies in (("Red", 4), ("Blue", 2)):
            library.roster("warlord").add(Warlord(name=name, armies=armies))
        yield library


def begin(library, **options):
    return library.battles.start(line_up(library.roster("warlord"), ["Red"], ["Blue"], options), seed=1)


def sheets(library):
    return {e.sheet.name: (e.sheet.armies, e.sheet.missiles) for e in library.roster("warlord").entries()}


def test_nothing_that_can_be_shown_depends_on_the_hidden_number(library):
    def seen(number):
        battle = begin(library, sea="true")
        views = [battle.choose(*hide(number)), battle.choose("1"), battle.undo(), battle.redo()]
        return (
            [(view.scene, view.log, view.cues, view.can_redo) for view in views],
            [battle.look(position) for position in range(battle.record.position + 1)],
            [export_battle(battle, format) for format in PostFormat],
            library.listed_battles()[0].standing,
        )

    assert seen(1) == seen(2) == seen(4)


def test_once_the_number_is_out_no_way_back_leads_to_the_guess(library):
    battle = begin(library)
    guessing = battle.choose(*hide(3)).scene.position
    shown = battle.choose("1").scene
    assert [die.face for _, die in shown.cast.dice] == [3]
    assert shown.cast.laid
    assert battle.undo().scene.asks.name == "Red"
    assert battle.redo().scene == shown
    assert battle.go_back(guessing).scene.asks.name == "Red"


def test_the_last_die_leaves_the_tray_when_the_next_is_hidden(library):
    battle = begin(library)
    for move in (hide(3), ("1",), hide(2)):
        view = battle.choose(*move)
    assert view.scene.cast.dice == ()


def test_a_bot_cannot_see_the_number(library):
    def guess(number):
        battle = begin(library)
        battle.seat(1, Seat(bot=True))
        battle.choose(*hide(number))
        return str(battle.advance().log[0].line)

    assert len({guess(number) for number in (1, 2, 3, 4)}) == 1


def test_armies_and_missiles_go_to_the_sheets_and_undo_takes_them_back(library):
    battle = begin(library)
    for move in (hide(1), ("1",), hide(1), ("2",), hide(1), ("2",)):
        battle.choose(*move)
    assert sheets(library) == {"Red": (3, 2), "Blue": (0, 0)}
    with pytest.raises(Refused, match="Blue has no armies"):
        begin(library)
    battle.undo()
    assert sheets(library) == {"Red": (4, 0), "Blue": (2, 0)}


class TestOverTheSeaIntoMountains(Conformance):
    lineup = playing.lineup(
        Warlord(name="Red", armies=12), Warlord(name="Blue", armies=2), terrain="mountain", sea=True
    )
