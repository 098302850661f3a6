import csv
import io
import random

import pytest

from claysim.analysis.forecast import forecast, mean, percent
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.analysis.ranking import rank
from claysim.analysis.simulation import interval
from claysim.analysis.sweep import Axis, sweep, variable_named, variables
from claysim.engine.odds import Study, Trial
from claysim.errors import Refused
from claysim.library.transfer.lab_csv import figures_csv
from claysim.rulesets import RULESETS
from tests.fighters import boxer, foe, hero
from tests.playing import lineup

HERE = ProcessPool(0)


def battle(*sheets, **options):
    fight = lineup(*(sheets or (hero(skill=9, health=20), foe(skill=10, health=18))), **options)
    return fight.ruleset, fight.opening(1)


def swept(fight, *texts, **more):
    axes = [Axis.read(variable_named(*fight, name), values) for name, values in (text.split("=") for text in texts)]
    return sweep(*fight, axes, HERE, **more)


def test_a_forecast_is_exact_where_it_can_be(two_workers):
    found = forecast(*battle(), two_workers)
    assert found.exact
    assert found.endings.wins == pytest.approx((0.199006, 0.800994), abs=1e-6)
    assert sum(found.endings.rounds.values()) == pytest.approx(1)
    assert found.method == "Exact, under best play"


def test_a_seed_gives_one_result_whatever_the_workers(two_workers):
    fight, shares = battle(hero(items="Goose Juice", preset="classic"), foe()), []
    alone = forecast(*fight, HERE, runs=401, seed=5, progress=Progress(shares.append))
    assert alone == forecast(*fight, two_workers, runs=401, seed=5)
    assert alone != forecast(*fight, HERE, runs=401, seed=6)
    assert (alone.runs, shares[-1], shares) == (401, 1, sorted(shares))


def test_a_battle_too_large_is_simulated_briefly_and_says_so(monkeypatch):
    ruleset, opening = battle(hero(health=3_000), foe(skill=1, health=3_000), damage="1d6")
    monkeypatch.setattr(ruleset, "simulated_runs", 100)
    found = forecast(ruleset, opening, HERE)
    assert found.method == "Too large to solve, so simulated: 10 battles"
    assert found.endings.wins == (1, 0)
    assert found.endings.losses == (0, 1)


def test_chances_stay_exact_when_the_endings_are_too_many_to_follow(monkeypatch):
    monkeypatch.setattr("claysim.rulesets.gamebook.odds.endings._MOST_STEPS", 10)
    monkeypatch.setattr(RULESETS["gamebook"], "simulated_runs", 20)
    found = forecast(*battle(), HERE)
    assert found.endings.wins == pytest.approx((0.199006, 0.800994), abs=1e-6)
    assert found.method == "Exact, under best play. Lengths and health are simulated: 20 battles"
    assert not forecast(*battle(rounds=15), HERE).exact


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_ruleset_can_be_simulated(ruleset):
    found = forecast(*battle(*ruleset.sample_sheets[: ruleset.sample_size], ruleset=ruleset), HERE, runs=3)
    assert sum(found.endings.wins) + found.endings.draws == pytest.approx(1)
    assert mean(found.endings.rounds) >= 1


def test_intervals_hold_the_truth_about_95_times_in_100():
    pick = random.Random(1)
    bounds = [interval(sum(pick.random() < 0.2 for _ in range(200)) / 200, 200) for _ in range(1_000)]
    assert 930 <= sum(low <= 0.2 <= high for low, high in bounds) <= 970
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0%"), (1e-9, "<1%"), (0.006, "1%"), (0.994, "99%"), (0.9951, ">99%"), (1, "100%")]
)
def test_a_doubt_is_never_rounded_away(chance, text):
    assert percent(chance) == text


def test_each_cell_of_a_sweep_is_that_battle():
    found = swept(battle(), "florence.SKILLZ=8..9", "Orc.stamina=7, 18")
    assert found.cells[9, 18].chance == pytest.approx(0.199006, abs=1e-6)
    assert (
        found.cells[8, 7].chance
        == forecast(*battle(hero(skill=8, health=20), foe(skill=10, health=7)), HERE).endings.wins[0]
    )


def test_a_full_score_is_swept_with_its_initial_value():
    cell = swept(battle(hero(health=30, items="Goose Juice"), foe(skill=9, health=12)), "Florence.health=14").cells[14,]
    assert cell.chance == pytest.approx(0.334641, abs=1e-6)


def test_options_are_swept_for_all_or_for_one():
    pair = (hero(), foe("Orc"), foe("Rat"))
    cell = swept(battle(*pair), "Rat.poison=3", "poison=1").cells[3, 1]
    assert cell.chance == forecast(*battle(*pair, options={"poison": 1, "Rat.poison": 3}), HERE).endings.wins[0]


def test_a_battle_that_the_rules_refuse_leaves_a_gap():
    found = swept(battle(), "Orc.health=0..1", runs=5)
    assert [cell.chance is None for cell in found.cells.values()] == [True, False]
    assert found.method == "Simulated: 5 battles a cell"


@pytest.mark.parametrize(
    ("texts", "why"),
    [
        (["Orc.skill=x"], "not a range"),
        (["Orc.health=1..999999999"], "more than 40"),
        (["Orc.skill=90..100"], "from 0 to 99"),
        (["Elf.skill=1"], "not in this battle"),
        (["skill=1"], "write Florence.skill"),
        (["Orc.name=1"], "not a number that can be swept"),
        (["Orc.skill=1", "Orc.skill=2"], "two different"),
        (["Orc.health=0"], "no health left"),
    ],
)
def test_a_bad_sweep_says_why(texts, why):
    with pytest.raises(Refused, match=why):
        swept(battle(), *texts)


def test_every_suggested_range_reads_back_and_holds_the_value():
    for variable in (*variables(*battle()), *variables(*battle(boxer("A", "heal"), boxer("B", "rage")))):
        values = Axis.read(variable, variable.suggested_range()).values
        assert len(values) > 1
        assert variable.now in (*values, None)


def test_a_study_ranks_its_subjects():
    def trials():
        return [
            Trial((hero(skill=a), foe(skill=b, health=14)), (str(a), str(b))) for a, b in ((5, 8), (8, 11), (11, 5))
        ]

    found = rank(RULESETS["gamebook"], Study("skill", "Skill", "", trials, 30), HERE)
    assert [(standing.subject, standing.runs) for standing in found.standings] == [("11", 60), ("8", 60), ("5", 60)]
    assert figures_csv(found).splitlines()[1].startswith(b"1,11,")


def test_figures_keep_names_as_text_and_add_up():
    found = forecast(*battle(hero("=鹅 & Zoë"), foe()), HERE)
    rows = list(csv.DictReader(io.StringIO(figures_csv(found).decode("utf-8-sig"))))
    assert (rows[0]["side"], rows[0]["method"]) == ("'=鹅 & Zoë", "exact")
    for figure in ("wins", "ends in round", "wins with health"):
        assert sum(float(row["chance"]) for row in rows if row["figure"] == figure) == pytest.approx(1)
