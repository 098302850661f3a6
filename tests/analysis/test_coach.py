import pytest

from claysim.analysis import coach
from claysim.analysis.moments import moments
from claysim.analysis.verdict import verdict
from tests.fighters import LOSE, WIN, boxer, foe, hero
from tests.playing import play

FLORENCE, DONKEY_MAN = hero(spells="Honk Blast", items="Goose Juice"), foe("Donkey Man", 9, 12)
TWO_SIXES = [6, 6]


def advice(game):
    return coach.advise(game.battle.ruleset, moments(game.record)[-1])


def verdict_on(game):
    past = moments(game.record)
    return verdict([(moment, coach.advise(game.battle.ruleset, moment, brief=True)) for moment in past])


def test_every_move_that_can_be_taken_has_its_chance():
    game = play(FLORENCE, DONKEY_MAN)
    told = advice(game)
    assert (told.best, told.runs, told.chance) == ("cast:Honk Blast", 0, pytest.approx(0.895228, abs=1e-6))
    assert set(told.moves) == set(game.moves)
    assert told.moves["attack"] < told.moves["skill"] == pytest.approx(told.chance)


def test_an_idle_test_of_luck_costs_a_classic_hero():
    told = advice(play(hero(preset="classic"), foe()))
    assert told.moves["luck"] == pytest.approx(advice(play(hero(luck=8, preset="classic"), foe())).chance)


def test_the_chance_moves_with_each_of_your_own_dice():
    before = advice(play(hero(), foe(), moves=["attack"])).chance
    assert advice(play(hero(), foe(), dice=[6, 6])).chance < before < advice(play(hero(), foe(), dice=[1, 1])).chance


def test_luck_on_a_blow_knows_of_the_wound_still_to_come():
    def game(*second_clash):
        pair = (hero(health=3, preset="classic"), foe("Orc", health=4), foe("Rat", health=2))
        return play(*pair, foes="together", dice=[*LOSE, *second_clash])

    assert advice(game(*LOSE)).moves["stand"] < advice(game(*WIN)).moves["stand"]


def test_moments_follow_undo_rerolls_and_corrections():
    game = play(boxer("A", "heal"), boxer("B", "rage"), dice=[6, 1, 1, 1])
    game.battle.correct(1, "hit_points", 7)
    assert advice(game).chance > 0.95
    game.record.undo()
    punched = advice(game)
    game.battle.reroll()
    assert advice(game).chance < punched.chance
    assert advice(game.then(dice=[1, 1])) == punched
    assert moments(game.record, moments(game.record)[2].position) == moments(game.record)[3:]


def test_a_fight_too_large_is_simulated(monkeypatch):
    monkeypatch.setattr(coach, "_ROUNDS", 1_000)
    darts = "; ".join(f"Dart{n} (deals {n})" for n in range(1, 21))
    game = play(hero(items=darts), foe(skill=20, health=20))
    told = advice(game)
    assert (told.chance, set(told.moves)) == (1, set(game.moves) - {"luck", "skill"})
    assert told.runs > 0
    assert told.best.startswith("use:Dart")


def test_the_verdict_splits_the_result_between_dice_and_choices():
    game = play(FLORENCE, DONKEY_MAN, moves=["attack"], dice=LOSE).then("cast:Honk Blast", dice=TWO_SIXES)
    found = verdict_on(game.then("cast:Honk Blast", dice=TWO_SIXES))
    [slip] = found.mistakes
    assert (slip.round, slip.taken, slip.better) == (1, "Attack", "Honk Blast")
    assert found.began + found.luck - slip.cost == pytest.approx(1)
    assert found.swing[0] == 2
    assert found.on_dice.startswith("No upset. The chance began at 90%, and the dice raised it by 1")
    assert found.on_choices.startswith("Costliest choice: Attack in round 1, ")


@pytest.mark.parametrize(
    ("skills", "words"),
    [((12, 2), "A win was almost sure from the start, and it came."), ((2, 12), "There was almost no chance to win.")],
)
def test_a_foregone_result_is_told_without_figures(skills, words):
    game = play(hero("Hero", skills[0], 2), foe("Ogre", skills[1], 2), moves=["attack"], dice=[3, 3, 3, 3])
    assert verdict_on(game).on_dice == words


def test_the_referee_is_not_luck():
    game = play(hero(), foe(skill=9))
    game.battle.correct(1, "health", 0)
    found = verdict_on(game)
    assert (found.luck, found.on_choices) == (0, "")
