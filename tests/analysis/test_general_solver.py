"""A ruleset with no code for odds gets exact odds, the coach and best play."""

import pytest

from claysim.analysis.coach import advise
from claysim.analysis.forecast import forecast
from claysim.analysis.moments import moments
from claysim.analysis.process_pool import ProcessPool
from claysim.api import Move, Outcome, Unsolved
from claysim.engine import solver
from claysim.engine.battle import Battle
from claysim.engine.bots import play_out
from claysim.engine.steps import Chose
from claysim.rulesets import RULESETS
from tests.fighters import foe, hero
from tests.fights import start_of
from tests.playing import lineup, play
from tests.plugin.high_roll import Gambler, HighRoll, Seated

HERE = ProcessPool(0)
ADA, BO = Gambler(name="Ada", lives=2), Gambler(name="Bo", lives=1)


class Daring(HighRoll):
    """Ada sees a die, and calls high or low before Bo throws. The default is the wrong move half the time."""

    simulated_runs = 50
    secret = False

    async def turn(self, state, table):
        ada, bo = state.fighters
        thrown = (await table.roll("1d6", by=ada, purpose="the round")).total
        moves = [Move("high", "High wins"), Move("low", "Low wins")]
        call = await table.choose(moves, by=ada, prompt="Which?", secret=self.secret)
        theirs = (await table.roll("1d6", by=bo, purpose="the round")).total
        (bo if (thrown > theirs if call == "high" else thrown < theirs) else ada).lives -= 1


class Hidden(Daring):
    secret = True


class Crowd(HighRoll):
    simulated_runs = 50

    def start(self, entrants, options):
        state = super().start(entrants[:2], options)
        state.fighters.append(type(state.fighters[0])("Cy", 2, 0, 0))
        return state

    async def turn(self, state, table):
        state.fighters[(await table.roll("1d2", by=state.fighters[0], purpose="who")).total - 1].lives -= 1


def odds(ruleset, *sheets, **how):
    return forecast(ruleset, lineup(*sheets, ruleset=ruleset).opening(1), HERE, **how)


def test_its_odds_are_exact():
    found = odds(HighRoll(), ADA, BO)
    assert (found.method, found.endings.wins) == ("Exact, under best play", pytest.approx((0.75, 0.25)))


def test_the_coach_weighs_its_moves_in_mid_turn():
    game = play(ADA, BO, ruleset=Daring(), dice=[2])
    first, asked = (advise(Daring(), moment) for moment in moments(game.record))
    assert first.chance == pytest.approx(8 / 9)
    assert (asked.best, asked.runs) == ("low", 0)
    assert asked.moves == pytest.approx({"high": 1 / 6 + 5 / 6 * 2 / 3, "low": 4 / 6 + 2 / 6 * 2 / 3})


def test_bots_and_simulations_play_best():
    for seed in range(12):
        battle = Battle.begin(Daring(), lineup(ADA, BO, ruleset=Daring()).opening(seed))
        play_out(battle)
        _, rolled, chose, *_ = (step.answer for step in battle.record.steps)
        assert chose == Chose("high" if rolled.throw.total > 3 else "low", bot=True)
    assert odds(Daring(), ADA, BO, runs=1_500).endings.wins[0] == pytest.approx(8 / 9, abs=0.03)


def test_a_simulation_says_why():
    assert odds(Hidden(), ADA, BO).method == "Played with secrets, so simulated: 50 battles"
    assert odds(Crowd(), ADA, BO, Gambler(name="Cy")).method == "More than two sides, so simulated: 50 battles"


def test_the_coach_gives_no_secret_away():
    game = play(ADA, BO, ruleset=Hidden(), dice=[2])
    first, later = (advise(Hidden(), moment) for moment in moments(game.record))
    assert (first.unsolved, first.moves, later.chance) == (Unsolved.SECRETS, {}, None)


def test_the_coach_turns_exact_when_a_fight_has_shrunk(monkeypatch):
    monkeypatch.setattr("claysim.analysis.coach._ROUNDS", 300)
    monkeypatch.setattr("claysim.engine.solver.budget.MOST_WORK", 100_000)
    monkeypatch.setattr("claysim.analysis.coach._BRIEF_TRY", 1)
    game = play(hero("Hero", 8, 14), foe("Ally", 1, 2), foe("Ogre", 8, 4), sides=[0, 0, 1])
    game.then("attack", dice=[3, 3, 3, 3, 6, 6, 1, 1])
    first, *_, last = (advise(game.battle.ruleset, moment) for moment in moments(game.record))
    assert (first.unsolved, first.runs > 0) == (Unsolved.TOO_LARGE, True)
    assert (last.runs, last.chance) == (0, pytest.approx(1 - 9 / 256))


def test_a_game_for_one_is_solved_and_one_that_nobody_wins_is_not():
    class Patience(HighRoll):
        def start(self, entrants, options):
            return self.state([Seated("Ada", 0, 1, 1)])

        async def turn(self, state, table):
            throw = await table.roll("1d6", by=state.fighters[0], purpose="the game")
            state.fighters[0].lives += 1 if throw.total == 6 else -1

        def outcome(self, state):
            return {0: Outcome(None, "Lost"), 2: Outcome(0, "Won")}.get(state.fighters[0].lives)

    endings = odds(Patience(), ADA).endings
    assert (endings.wins, endings.draws) == (pytest.approx((1 / 6,)), pytest.approx(5 / 6))
    grid = lineup(*RULESETS["tornado"].sample_sheets[:1])
    assert solver.solve(grid.ruleset, start_of(grid)) is Unsolved.NO_WINNER
