from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from claysim import dice
from claysim.analysis.coach import advise
from claysim.analysis.forecast import forecast, mean
from claysim.analysis.moments import moments
from claysim.analysis.process_pool import ProcessPool
from claysim.engine.bots import play_unrecorded
from claysim.engine.requests import Decision
from claysim.rulesets import RULESETS
from claysim.rulesets.warlord.odds import equilibrium, guess_sets
from claysim.rulesets.warlord.sheet import Ground, Terrain, Warlord
from tests.playing import Game, lineup

WARLORD = RULESETS["warlord"]
GROUNDS = [Ground(terrain=terrain, sea=sea) for terrain in Terrain for sea in (False, True)]
each_ground = pytest.mark.parametrize("ground", GROUNDS, ids=lambda ground: f"{ground.terrain}-{ground.sea}")


def sides(attackers, defenders, ground=GROUNDS[0]):
    return lineup(Warlord(name="Red", armies=attackers), Warlord(name="Blue", armies=defenders), **ground.cells())


def test_values_worked_by_hand():
    assert equilibrium(Ground(), 1, 1).value == 0
    assert equilibrium(Ground(), 2, 1).value == pytest.approx(1 / 2)
    # The costs are 1/2, 1 and 1.
    assert equilibrium(Ground(), 3, 1).value == pytest.approx(3 / 4)
    assert equilibrium(Ground(), 3, 1).picks == pytest.approx({1: 1 / 2, 2: 1 / 4, 3: 1 / 4})
    assert equilibrium(Ground(sea=True), 3, 1).value == pytest.approx(1 / 3)


@each_ground
def test_no_way_of_playing_beats_the_value_against_the_bot(ground):
    """The best reply to each mix is found by trying every pick, or every set of guesses, in every position."""

    def after(play, armies, defenders, pick, guesses):
        return play(armies - pick, defenders) if pick in guesses else play(armies, defenders - 1)

    @cache
    def best_attack(armies, defenders):
        if not defenders or not ground.numbers(armies):
            return float(not defenders)
        sets = guess_sets(equilibrium(ground, armies, defenders).covers)
        assert {len(set(guesses)) for guesses in sets} == {ground.guesses(armies)}
        return max(
            sum(chance * after(best_attack, armies, defenders, pick, guesses) for guesses, chance in sets.items())
            for pick in ground.numbers(armies)
        )

    @cache
    def best_defence(armies, defenders):
        if not defenders:
            return 1.0
        picks = equilibrium(ground, armies, defenders).picks
        return min(
            sum(chance * after(best_defence, armies, defenders, pick, guesses) for pick, chance in picks.items())
            for guesses in combinations(ground.numbers(armies), ground.guesses(armies))
        )

    for armies, defenders in product([*range(1, 21), 99], range(1, 7)):
        value = equilibrium(ground, armies, defenders).value
        assert best_attack(armies, defenders) == pytest.approx(value, abs=1e-9)
        assert best_defence(armies, defenders) == pytest.approx(value, abs=1e-9)


@each_ground
def test_the_odds_agree_with_bots_playing_each_other(ground):
    opening = sides(6, 2, ground).opening(1)
    exact, played = (forecast(WARLORD, opening, ProcessPool(0), runs=runs).endings for runs in (None, 1_500))
    assert played.wins == pytest.approx(exact.wins, abs=0.04)
    assert played.losses == pytest.approx(exact.losses, abs=0.04)
    assert mean(played.rounds) == pytest.approx(mean(exact.rounds), abs=0.08)
    assert mean(played.health[0]) == pytest.approx(mean(exact.health[0]), abs=0.2)
    assert sum(exact.rounds.values()) == pytest.approx(1)


@pytest.mark.parametrize(("side", "number"), list(product((0, 1), (1, 2, 4))))
def test_a_fixed_number_does_no_better_in_real_play(side, number):
    solved, start, won = WARLORD.solve(Game(sides(4, 2)).state), Game(sides(4, 2)), Counter()

    def bot(state, choice, face):
        fixed = str(min(number, state.numbers[-1]))
        return solved.best(state, choice, face) if choice.side != side else fixed if side else Decision("hide", fixed)

    won.update(play_unrecorded(WARLORD, start.state, dice.seeded(5, run), bot).winner for run in range(1_000))
    value = solved.chance(start.state)
    assert won[side] / 1_000 < (1 - value if side else value) + 0.045


def test_the_largest_front_is_solved():
    found = forecast(WARLORD, sides(99, 99).opening(1), ProcessPool(0))
    assert found.exact
    assert sum(found.endings.health[0].values()) == pytest.approx(found.endings.wins[0])


def test_the_coach_says_the_same_whatever_is_hidden():
    def advice(number):
        game = Game(sides(4, 2)).then(("hide", str(number)))
        return [advise(WARLORD, moment) for moment in moments(game.record)]

    assert advice(1) == advice(4)
    assert advice(1)[0].chance == equilibrium(Ground(), 4, 2).value
    assert not any(each.moves or each.best for each in advice(1))
