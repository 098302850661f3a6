import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claysim.engine.steps import Seat
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.lineup import line_up, sample
from claysim.library.rosters import bulk, sheet_actions
from claysim.library.rosters.roster import Roster
from claysim.rulesets import RULESETS
from tests.fighters import LOSE, WIN, hero

REAL_DICE = [Seat(own_dice=True)] * 2


@pytest.fixture
def florence(app):
    return app.heroes.add(hero(items="Goose Juice; Potion of Strength x2", provisions=5)).id


def rounds(battle, *clashes, move="attack"):
    for dice in clashes:
        battle.choose(move)
        for at in range(0, len(dice), 2):
            battle.enter(f"{dice[at]} {dice[at + 1]}")
    return battle


def health(battle):
    return {card.name: card.health for card in battle.view().scene.cards}


def test_undo_works_after_a_restart_back_to_the_first_roll(app, florence):
    """Scenario 4."""
    battle = app.start("Florence", "Ogre 7 60", foe_damage="1d2-1", damage="1")
    first = battle.view().scene
    battle.play_out()
    battle = app.reopen(battle)
    assert len(battle.record.steps) > 64
    while battle.undo().can_undo:
        pass
    battle = app.reopen(battle)
    assert (battle.view().scene, battle.view().log, battle.view().can_redo) == (first, (), True)


def test_real_dice_for_one_side_only(app, florence):
    """Scenario 5."""
    battle = app.start("Florence", "Orc 7 10")
    battle.seat(0, Seat(own_dice=True))
    battle = app.reopen(battle)
    view = battle.choose("attack")
    assert (view.scene.asks.name, len(view.scene.cast.dice)) == ("Florence", 2)
    with pytest.raises(Refused, match="A d6 has no 7"):
        battle.enter("7 1")
    assert battle.view().scene.asks == view.scene.asks
    assert str(battle.enter("6 1").log[0].line).startswith("Florence [6][1] + 7 = 14")


def test_one_dose_is_left_after_a_restart(app, florence):
    """Scenario 7, in a fight and out of one."""
    battle = rounds(app.start("Florence", "Orc 7 2", seats=REAL_DICE), LOSE)
    battle.choose("use:Potion of Strength")
    battle = app.reopen(battle)
    assert "Potion of Strength × 1" in [chip.text for chip in battle.view().scene.cards[0].chips]
    rounds(battle, LOSE, WIN)
    app.restart()
    assert app.sheet().cell("items") == "Goose Juice; Potion of Strength"
    sheet_actions.do(app.heroes, florence, "use:Potion of Strength")
    app.restart()
    assert app.sheet().cell("items") == "Goose Juice"


def test_an_option_holds_for_that_fight_only(app, florence):
    """Scenario 8."""
    double = [1, 2, 3, 3]
    assert health(rounds(app.start("Florence", "Orc 7 10", seats=REAL_DICE, doubles="hero"), double))["Orc"] == 0
    assert health(rounds(app.start("Florence", "Orc 7 10", seats=REAL_DICE), double))["Orc"] == 8


def test_foes_keep_their_labels_and_wounds(app, florence):
    """Scenario 9."""
    battle = app.start("Florence", "Orc 7 4 x3", seats=REAL_DICE, foes="together")
    rounds(battle, WIN * 3, WIN * 3, move="attack:2")
    rounds(battle, WIN * 2, move="attack:3")
    assert health(app.reopen(battle)) == {"Florence": 14, "Orc 1": 4, "Orc 2": 0, "Orc 3": 2}


def test_wounds_and_spent_items_carry_over_exactly_once(app, florence):
    """Scenario 10."""
    battle = rounds(app.start("Florence", "Orc 7 2", seats=REAL_DICE), LOSE)
    battle.choose("use:Goose Juice")
    rounds(battle, LOSE, LOSE, WIN)
    for _ in range(2):
        assert (app.sheet().health, app.sheet().cell("items")) == (10, "Potion of Strength x2")
        battle.undo()
        assert (app.sheet().health, app.sheet().cell("items")) == (14, "Goose Juice; Potion of Strength x2")
        battle = app.reopen(battle)
        battle.redo()
    assert len(app.heroes.entry(florence).journal) == 1
    assert health(app.start("Florence", "Rat 1 1"))["Florence"] == 10


def test_redo_does_not_deal_again_wounds_that_have_healed(app, florence):
    battle = rounds(app.start("Florence", "Orc 7 2", seats=REAL_DICE), LOSE, LOSE, LOSE, WIN)
    sheet_actions.do(app.heroes, florence, "eat")
    for _ in range(2):
        battle.undo()
        battle = app.reopen(battle)
        battle.redo()
        assert app.sheet().health == 12


def test_another_ending_replaces_the_first(app, florence):
    battle = rounds(app.start("Florence", "Orc 7 2", seats=REAL_DICE), LOSE, WIN)
    battle.undo()
    battle.undo()
    battle.enter("6 6")
    battle.enter("1 1")
    assert rounds(battle, WIN).view().scene.outcome is not None
    assert app.sheet().health == 10


def test_a_battle_keeps_the_sheet_it_began_with(app, florence):
    """Scenario 16."""
    battle = rounds(app.start("Florence", "Orc 7 2", seats=REAL_DICE), LOSE)
    for key, text in {"name": "Flo", "skill": "1", "initial_health": "20"}.items():
        app.heroes.edit(florence, key, text)
    bulk.to_the_bin(app.heroes, [florence])
    assert health(rounds(battle, WIN)) == {"Florence": 12, "Orc": 0}
    app.heroes.undo()
    assert (app.sheet("flo").health, app.sheet("flo").skill) == (18, 1)


def test_undoing_an_edit_leaves_a_battles_wounds(app, florence):
    app.heroes.edit(florence, "gold", "5")
    rounds(app.start("Florence", "Orc 7 2", seats=REAL_DICE), LOSE, WIN)
    app.heroes.undo()
    assert (app.sheet().gold, app.sheet().health) == (0, 12)


def test_a_foe_from_the_roster_is_a_template(app, florence):
    orc = app.heroes.add(hero("Orc", health=2)).sheet
    rounds(app.start("Florence", "Orc", seats=REAL_DICE), WIN)
    assert app.sheet("orc") == orc


def test_a_result_cut_off_by_an_interruption_is_written_back_next_time(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with Library(tmp_path) as library:
        library.roster("gamebook").add(hero())
        entered = line_up(library.roster("gamebook"), ["Florence", "Orc 7 2"], [], {})
    library = Library(tmp_path)
    library.roster("gamebook")
    with monkeypatch.context() as patched:
        patched.setattr(Roster, "write_back", interrupt)
        with pytest.raises(KeyboardInterrupt), library:
            library.battles.fight(entered, faces=LOSE + WIN)
    with Library(tmp_path) as library:
        assert library.roster("gamebook").entries()[0].sheet.health == 12


def test_a_rematch_starts_as_the_first_did_and_leaves_the_sheets_alone(app, florence):
    battle = rounds(app.start("Florence", "Orc 7 2", seats=REAL_DICE), LOSE, WIN)
    again = app.library.battles.rematch(battle.id)
    assert health(rounds(again, LOSE, LOSE, WIN))["Florence"] == 10
    assert app.sheet().health == 12


def test_a_battle_opened_twice_is_one_battle(app, florence):
    first = app.start("Florence", "Orc 7 10")
    app.start("Florence", "Rat 1 1")
    assert app.library.battles.open(first.id[:8].upper()) is first


def test_battles_are_listed_latest_first_and_can_be_hidden(app, florence):
    first, second = app.start("Florence", "Orc 7 10"), app.start("Florence", "Rat 1 1")
    first.advance()
    assert [summary.id for summary in app.library.listed_battles()] == [first.id, second.id]
    app.library.battles.set_deleted(first.id, True)
    app.restart()
    assert [summary.title for summary in app.library.listed_battles()] == ["Florence against Rat"]
    app.library.battles.set_deleted(first.id, False)
    assert len(app.library.listed_battles()) == 2


def test_looking_back_changes_nothing(app, florence):
    battle = rounds(app.start("Florence", "Orc 7 10", seats=REAL_DICE), LOSE)
    then = battle.view().scene
    now = rounds(battle, LOSE).view()
    assert (battle.look(then.position).cards, battle.view()) == (then.cards, now)
    assert battle.go_back(then.position).scene == then


def test_views_in_parts_add_up_to_the_whole_log(app, florence):
    battle, log = app.start("Florence", "Orc 7 10"), []
    for act in [battle.advance] * 3 + [battle.undo] * 2 + [battle.redo, lambda: battle.reinforce("Rat 1 1")]:
        view = act()
        log = [line for line in log if line.step < view.log_from] + list(view.log)
        assert log == list(battle.view().log)


def test_a_battle_whose_ruleset_is_missing_can_still_be_read(app, florence, monkeypatch):
    battle = rounds(app.start("Florence", "Orc 7 10", seats=REAL_DICE), WIN)
    monkeypatch.delitem(RULESETS, "gamebook")
    shown = app.reopen(battle)
    assert shown.view().log == battle.view().log
    with pytest.raises(Refused, match="not installed"):
        shown.advance()


def test_samples_are_copied_in_when_played_and_the_sample_fight_always_starts_fresh(app):
    assert app.heroes.entries() == []
    app.library.battles.fight(sample(app.heroes), seed=1)
    assert app.sheet() != app.heroes.ruleset.sample_sheets[0]
    assert health(app.library.battles.start(sample(app.heroes))) == {"Florence": 14, "Donkey Man": 12}
    assert list(app.heroes.by_name()) == ["florence", "donkey man"]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 1), st.sampled_from(["undo", "redo", "restart"])), max_size=10))
def test_a_sheet_holds_the_results_of_just_the_battles_that_stand_finished(tmp_path_factory, actions):
    path = tmp_path_factory.mktemp("library")
    library = Library(path)
    library.roster("gamebook").add(hero())
    lineups = (line_up(library.roster("gamebook"), ["Florence", "Orc 7 2"], [], {}) for _ in range(2))
    ids = [library.battles.fight(entered, faces=LOSE * lost + WIN).id for lost, entered in enumerate(lineups, 1)]
    for which, action in actions:
        if action == "restart":
            library.close()
            library = Library(path)
        else:
            getattr(library.battles.open(ids[which]), action)()
        finished = [library.battles.open(battle).record.outcome is not None for battle in ids]
        assert library.roster("gamebook").entries()[0].sheet.health == 14 - 2 * finished[0] - 4 * finished[1]
    library.close()
