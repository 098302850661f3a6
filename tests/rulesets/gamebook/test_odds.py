import pytest
from hypothesis import given
from hypothesis import strategies as st

from claysim import dice
from claysim.analysis import coach
from claysim.analysis.simulation import play_runs
from claysim.engine import bots
from claysim.engine.battle import Battle
from claysim.engine.requests import Choice
from claysim.engine.steps import Chose
from claysim.rulesets.gamebook import odds
from tests.fighters import LOSE, foe, hero
from tests.fights import played_at_random, random_fight, start_of
from tests.playing import lineup, play

CLASSIC = {"preset": "classic"}


def chance(*sheets, **options):
    fight = lineup(*sheets, **options)
    return odds.solve(start_of(fight)).chance(start_of(fight))


def best(game):
    return game.battle.ruleset.best_bot(game.state)(game.state, game.asks, None)


@pytest.mark.parametrize(
    ("ours", "theirs", "wins"),
    [
        (hero(skill=9, health=20), (10, 18), 0.199006),
        (hero(skill=8, health=12), (6, 7), 0.986567),
        (hero(skill=6, health=16), (11, 8), 0.002430),
        (hero(skill=6, health=16, spells="Honk Blast"), (11, 8), 0.825717),
        (hero(items="Goose Juice"), (9, 12), 0.334641),
        (hero(items="Goose Juice", spells="Honk Blast"), (9, 12), 0.895228),
        (hero(skill=12, health=24, luck=0, **CLASSIC), (14, 12), 0.281463),
        (hero(skill=12, health=24, luck=12, **CLASSIC), (14, 12), 0.776367),
        (hero(skill=10, health=22, luck=0, **CLASSIC), (12, 21), 0.010157),
        (hero(skill=10, health=22, luck=12, **CLASSIC), (12, 21), 0.221244),
    ],
)
def test_the_rule_page(ours, theirs, wins):
    assert chance(ours, foe("Foe", *theirs)) == pytest.approx(wins, abs=1e-6)


@pytest.mark.parametrize("seed", range(45))
def test_each_move_is_worth_what_the_real_rules_make_of_it(seed, monkeypatch):
    """Every way that a move's dice can fall is played through the rules, and weighed by the chance where it lands."""
    monkeypatch.setattr(coach, "_MOST_REPLAYS", 400)
    fight = random_fight(seed)
    for moment in [m for m in played_at_random(fight, seed) if isinstance(m.asks, Choice)][:4]:
        state = moment.replayed(fight.ruleset).state
        solution = odds.solve(state)
        if solution is None:  # a harmful item made it larger
            continue
        moves = solution.moves(state, moment.asks)
        assert moves[solution.best(state, moment.asks, None)] == pytest.approx(max(moves.values()), abs=1e-6)
        for move in (move.id for move in moment.asks.moves if not move.blocked):
            weighed = coach._Lookahead(fight.ruleset, moment).chance(Chose(move))
            if weighed is not None:
                assert (
                    weighed == pytest.approx(moves[move], abs=1e-9)
                    if move in moves
                    else weighed < max(moves.values()) + 1e-9
                )


@pytest.mark.parametrize("seed", range(100, 130))
def test_simulation_through_the_real_rules_agrees(seed):
    fight, runs = random_fight(seed), 600
    exact = odds.solve(start_of(fight)).endings(start_of(fight))
    seen = play_runs(fight.ruleset, fight.opening(1).state, seed, range(runs)).endings(2)
    pairs = [*zip(exact.wins, seen.wins, strict=True), (exact.draws, seen.draws)]
    for expected, counted in zip((exact.rounds, *exact.health), (seen.rounds, *seen.health), strict=True):
        assert counted.keys() <= expected.keys()
        pairs += [(share, counted.get(key, 0)) for key, share in expected.items()]
    for expected, counted in pairs:
        assert abs(counted - expected) <= 4.5 * (abs(expected * (1 - expected)) / runs) ** 0.5 + 3 / runs
    assert sum(exact.health[0].values()) == pytest.approx(exact.wins[0], abs=1e-5)
    assert seen.losses == pytest.approx(exact.losses, abs=0.15)


@given(*[st.integers(1, most) for most in (20, 60, 20, 60)])
def test_the_formula_for_a_duel_agrees_with_the_table(skill, health, foe_skill, foe_health):
    other = foe(skill=foe_skill, health=foe_health)
    tabled = chance(hero(skill=skill, health=health, items="Rope"), other)
    assert chance(hero(skill=skill, health=health), other) == pytest.approx(tabled, abs=1e-11)


def test_a_healing_spell_helps_though_play_goes_round_in_circles():
    assert chance(hero(), foe(skill=9)) + 0.1 < chance(hero(spells="Mend (heals 8)"), foe(skill=9)) < 1


def test_a_hero_who_can_hardly_die_still_gets_on_with_it():
    fight = lineup(hero(skill=1, health=200, spells="Mend (heals 200); Spark (deals 1)"), foe(skill=20, health=4))
    state = start_of(fight)
    assert bots.play_unrecorded(fight.ruleset, state, dice.seeded(1)).winner == 0
    assert state.round < 100


def test_two_who_cannot_hurt_each_other_have_no_chance():
    game = play(hero(skill=30, items="Rust (damage -2, once)"), foe(skill=1), moves=["use:Rust"])
    solution = odds.solve(game.state)
    assert solution.chance(game.state) == 0
    assert solution.endings(game.state).draws == pytest.approx(1)


def test_a_sure_win_costs_no_items_or_luck():
    items = "Goose Juice; Ale (attack +2, once); Dart (deals 3); Potion of Fortune"
    fight = lineup(hero(skill=12, health=24, luck=12, items=items, **CLASSIC), foe(skill=5, health=6))
    battle = Battle.begin(fight.ruleset, fight.opening(3))
    bots.play_out(battle)
    assert {step.answer.move for step in battle.record.steps if isinstance(step.answer, Chose)} == {"attack", "stand"}


def test_juice_waits_for_the_last_moment():
    game = play(hero(health=6, items="Goose Juice"), foe(), dice=LOSE)
    assert best(game) == "attack"
    assert best(game.then("attack", dice=LOSE)) == "use:Goose Juice"


def test_a_hero_who_cannot_win_escapes():
    assert best(play(hero(skill=1), foe(skill=20), escape="always")) == "escape"
    assert best(play(hero(skill=5), foe(skill=9), escape="always")) == "attack"


def test_a_hero_who_cannot_win_heals_to_last_out_the_rounds():
    game = play(hero(skill=1, health=2, initial_health=9, items="Goose Juice"), foe(skill=20), rounds=2)
    assert best(game) == "use:Goose Juice"


def test_items_that_do_the_same_count_as_one_kind():
    salves = "; ".join(f"Salve {letter} (heals 2)" for letter in "ABCDEFGHIJKLMNOPQRST")
    assert chance(hero(items=salves), foe(skill=10)) == chance(hero(items="Salve x20 (heals 2)"), foe(skill=10))


@pytest.mark.parametrize(
    "fight",
    [
        lineup(hero(health=10_000), foe(health=10_000)),
        lineup(hero(items="; ".join(f"Salve{n} (heals {n})" for n in range(1, 21))), foe()),
        lineup(hero(items="Salve x9999 (heals 1); Dart x9999 (deals 1)"), foe()),
        lineup(hero(health=5_000, spells="Mend (heals 9)"), foe()),
        lineup(hero(), *[foe()] * 20, foes="together"),
        lineup(hero(), foe(), damage="1000d6"),
        lineup(hero(**CLASSIC), foe(health=500), rounds=999, wounds=999, foe_wounds=999),
    ],
)
def test_a_fight_too_large_is_left_to_rules_of_thumb(fight):
    assert odds.solve(start_of(fight)) is None
    assert fight.ruleset.best_bot(start_of(fight)) == fight.ruleset.bot


@pytest.mark.parametrize("gear", [{"spells": "Honk Blast"}, {"spells": "Mend (heals 12)"}, {"items": "Goose Juice"}])
def test_rules_of_thumb_come_near_best_play(gear):
    fight = lineup(hero(health=30, **gear), foe(skill=9, health=16))
    wins = [
        bots.play_unrecorded(fight.ruleset, start_of(fight), dice.seeded(run), fight.ruleset.bot) for run in range(150)
    ]
    assert sum(end.winner == 0 for end in wins) / 150 > chance(*(each.sheet for each in fight.entries)) - 0.12


def test_old_tables_make_room(monkeypatch):
    odds.clear_cache()
    monkeypatch.setattr(odds, "_CACHE_BYTES", 30_000)
    for skill in range(1, 30):
        chance(hero(items="Rope"), foe(skill=skill))
    assert 10_000 < sum(table.bytes for table in odds._tables.values()) < 40_000
