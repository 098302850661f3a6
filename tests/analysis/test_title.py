import random
from collections import Counter
from itertools import combinations, permutations, product

import pytest

from claysim.analysis import elo, title
from claysim.analysis.duels import Duel, Duels
from claysim.analysis.fixtures import knockout, round_robin
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.rulesets import RULESETS
from tests.fighters import boxer


@pytest.mark.parametrize("count", [2, 3, 5, 8, 13, 64, 100])
def test_if_the_seeding_holds_the_best_meet_last(count):
    winners, last_round = [], {}
    for fixture in knockout(count):
        pair = [winners[feeder] for feeder in fixture.feeders] or [e for e in fixture.pair if e is not None]
        winners.append(min(pair))
        last_round |= dict.fromkeys(pair, fixture.round)
    rounds = (count - 1).bit_length()
    assert last_round == {seed: rounds - max(seed.bit_length() - 1, 0) for seed in range(count)}


@pytest.mark.parametrize("count", range(2, 15))
def test_a_round_robin_is_complete_and_fair(count):
    fixtures = round_robin(count)
    assert sorted(tuple(sorted(fixture.pair)) for fixture in fixtures) == list(combinations(range(count), 2))
    assert set(Counter((fixture.round, each) for fixture in fixtures for each in fixture.pair).values()) == {1}
    firsts = Counter(fixture.pair[0] for fixture in fixtures)
    assert all(abs(2 * firsts[entrant] - (count - 1)) <= 1 for entrant in range(count))
    assert sorted(fixture.pair for fixture in round_robin(count, 2)) == list(permutations(range(count), 2))


def test_elo_gives_a_favourite_little():
    assert elo.rated([1900, 1500], [(0, 1, 1)]) == pytest.approx([1900 + 32 / 11, 1500 - 32 / 11])


def chances_of(ruleset, sheets):
    duels = Duels(ruleset, sheets, ruleset.options())
    fixtures = knockout(len(sheets))
    byes = {number: each.pair[0] for number, each in enumerate(fixtures) if each.round == 1 and None in each.pair}
    return title.of_knockout(fixtures, byes, {}, duels, ProcessPool(0), Progress())


def test_mud_title_chances_are_exact():
    found = chances_of(RULESETS["mud"], [boxer("A", "heal"), boxer("B", "heal"), boxer("C", "rage")])
    heal = 0.537709
    assert found.exact
    assert found.of == pytest.approx({0: heal / 2 + (1 - heal) * heal, 1: heal / 2, 2: (1 - heal) ** 2}, abs=1e-5)


def test_chances_that_are_simulated_say_so(monkeypatch):
    clay = RULESETS["clay"]
    monkeypatch.setattr(clay, "simulated_runs", 30)
    found = chances_of(clay, clay.sample_sheets[:3])
    assert (found.exact, found.method) == (False, "Simulated: 10 battles for each pairing")
    assert sum(found.of.values()) == pytest.approx(1)


def test_draws_are_fought_again_until_the_higher_seed_goes_through():
    assert title.knockout_chances(knockout(2), {}, {}, lambda pair: Duel(0, 0.5)) == pytest.approx(
        {0: 1 / 32, 1: 31 / 32}
    )
    assert title.knockout_chances(knockout(2), {}, {0: 4}, lambda pair: Duel(0, 0.5)) == pytest.approx({0: 0.5, 1: 0.5})


@pytest.mark.parametrize("seed", range(5))
def test_a_round_robins_chances_agree_with_every_way_it_could_go(seed):
    luck = random.Random(seed)
    scores = [luck.randrange(5) for _ in range(4)]
    bouts = [(each.pair, Duel(luck.random() / 2, luck.random() / 2)) for each in round_robin(4)]
    expected = [0.0] * 4
    for gains in product((0, 1, 2), repeat=len(bouts)):
        table, chance = list(scores), 1.0
        for gain, ((first, second), duel) in zip(gains, bouts, strict=True):
            table[first] += gain
            table[second] += 2 - gain
            chance *= (duel.second, duel.draw, duel.first)[gain]
        for entrant in range(4):
            expected[entrant] += chance * (table[entrant] == max(table)) / table.count(max(table))
    assert title.follow_every_table(scores, bouts) == pytest.approx(expected)
    assert title.sample_tables(scores, bouts) == pytest.approx(expected, abs=0.006)
