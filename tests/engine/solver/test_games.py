"""The general solver on games that try to make it merge what it must not, and on those that it must decline."""

import operator
import random
from functools import cache

import pytest

from claysim.api import Decision, Kind, Move, Refused, Takes, Unsolved, line
from claysim.dice import Throw
from claysim.engine import solver
from claysim.engine.solver import budget
from claysim.engine.solver.tracked import Bounds, Tracked
from tests.engine.solver.games import by_brute_force, game, roll


@cache
def doubled(number, _):
    return 2 * number


# Each gives what is added to the first side's roll, from the state.
READINGS = {
    "nothing": lambda s: 0,
    "the first round": lambda s: s.round == 1,
    "a late round": lambda s: s.round > 6,
    "one late round": lambda s: 2 * (s.round == 5),
    "every third round": lambda s: s.round % 3 == 0,
    "odd rounds, once late": lambda s: s.round > 4 and (s.round + 1) % 2 == 0,
    "a count": lambda s: s.count >= 3,
    "a count as an index": lambda s: (0, 1, -1, 1)[min(s.count, 3)],
    "who is ahead": lambda s: s.fighters[0].lives < s.fighters[1].lives,
    "lives multiplied": lambda s: s.fighters[0].lives * 2 // 3,
    "lives as a key": lambda s: {1: 1, 2: -1}.get(s.fighters[1].lives, 0),
    "lives through a cache": lambda s: doubled(s.fighters[0].lives, None) == 4,
    "lives as text": lambda s: f"left: {s.fighters[0].lives}" == "left: 2",
    "the round as text": lambda s: f"round {min(s.round, 9)}" == "round 3",
    "lives by their type": lambda s: isinstance(s.fighters[0].lives, int),
    "lives where only an int will do": lambda s: int.bit_length(s.fighters[0].lives) - 1,
}


@pytest.mark.parametrize("reading", READINGS.values(), ids=READINGS)
def test_nothing_that_the_rules_read_is_merged_away(reading):
    async def turn(state, first, second, table):
        thrown = await roll(table, first, "1d4") + reading(state)
        table.tell(line, f"Round {state.round}")
        state.count += thrown == 3
        first.lives -= thrown <= 2
        second.lives -= thrown >= 4
        state.stopped = state.round == 30 if reading is READINGS["the round as text"] else False

    ruleset, start = game(turn, (3, 2))
    solution = solver.solve(ruleset, start)
    assert solution.chance(start) == pytest.approx(by_brute_force(ruleset, start), abs=1e-9)
    assert solution.endings(start).wins[0] == solution.chance(start)


def test_the_round_and_other_mere_counts_keep_no_states_apart():
    async def turn(state, first, second, table):
        thrown = await roll(table, first)
        state.count += thrown
        first.lives -= thrown <= 2
        second.lives -= thrown >= 5

    ruleset, start = game(turn, (1, 1))
    solution = solver.solve(ruleset, start)
    endings = solution.endings(start)
    assert (solution.size, solution.decisive) == (3, True)
    assert [endings.rounds[n] for n in (1, 2, 3)] == pytest.approx([2 / 3, 2 / 9, 2 / 27])
    assert endings.health == (pytest.approx({1: 0.5}), pytest.approx({1: 0.5}))


def test_a_round_limit_is_kept():
    async def turn(state, first, second, table):
        second.lives -= await roll(table, first) == 6
        state.stopped = state.round == 20

    ruleset, start = game(turn, (1, 1))
    solution = solver.solve(ruleset, start)
    assert solution.endings(start).draws == pytest.approx((5 / 6) ** 20)
    assert not solution.decisive


def test_faces_are_tried_when_the_rules_read_them_without_saying_so():
    async def turn(state, first, second, table):
        throw = await table.roll("2d6", by=first, purpose="doubles")
        (second if len(set(throw.faces)) == 1 else first).lives = 0

    ruleset, start = game(turn)
    assert solver.solve(ruleset, start).chance(start) == pytest.approx(1 / 6)


def test_a_loop_through_many_states_is_the_gamblers_ruin():
    async def turn(state, first, second, table):
        stake = 1 if await roll(table, first, "1d20") > 9 else -1
        first.lives, second.lives = first.lives + stake, second.lives - stake

    ruleset, start = game(turn, (7, 93))
    assert solver.solve(ruleset, start).chance(start) == pytest.approx((1 - (9 / 11) ** 7) / (1 - (9 / 11) ** 100))


@pytest.mark.parametrize(("chooser", "chance", "best"), [(0, 0.5, "throw"), (1, 0, "wait")])
def test_waiting_for_ever_wins_nothing(chooser, chance, best):
    async def turn(state, first, second, table):
        moves = [Move("wait", "Wait"), Move("throw", "Throw")]
        default = "throw" if chooser else "wait"
        if await table.choose(moves, by=state.fighters[chooser], prompt="?", default=default) == "throw":
            state.fighters[await roll(table, first, "1d2") - 1].lives = 0
        state.note = "" if state.note else "waiting"

    ruleset, start = game(turn)
    solution = solver.solve(ruleset, start)
    odds = solution.in_turn(solution.node_of(start), [])
    assert (odds.chance, odds.best, solution.decisive) == (chance, best, not chooser)


def test_both_sides_play_best_with_moves_that_take_a_number():
    async def turn(state, first, second, table):
        """Take 1 to 4 from a heap, but never 2. Whoever takes the last wins."""
        mover = state.fighters[(state.round - 1) % 2]
        take = Move("take", "Take", takes=Takes(Kind.NUMBER, "how many", "1", 1, min(state.count, 4)))
        _, number = await table.decide([take], by=mover, prompt="?")
        if number == "2":
            raise Refused("Not 2.")
        state.count -= int(number)
        if not state.count:
            state.fighters[1 - mover.side].lives = 0

    ruleset, start = game(turn)
    lost = []
    for start.count in range(16, 0, -1):
        lost += [start.count] if not solver.solve(ruleset, start).chance(start) else []
    assert lost == [16, 14, 9, 7, 2]
    start.count = 10
    solution = solver.solve(ruleset, start)
    assert solution.in_turn(solution.node_of(start), []).best == Decision("take", "1")


def test_a_choice_in_mid_turn_knows_what_only_the_turn_holds():
    async def turn(state, first, second, table):
        thrown = await roll(table, first)
        if await table.choose([Move("keep", "Keep"), Move("again", "Again")], by=first, prompt="?") == "again":
            thrown = await roll(table, first)
        (second if thrown > await roll(table, second) else first).lives = 0

    ruleset, start = game(turn)
    solution = solver.solve(ruleset, start)
    odds = [solution.in_turn(solution.node_of(start), [Throw(face)]) for face in range(1, 7)]
    assert [each.best for each in odds] == ["again"] * 3 + ["keep"] * 3
    assert odds[4].moves == pytest.approx({"keep": 4 / 6, "again": 15 / 36})
    assert solution.chance(start) == pytest.approx((3 * 15 / 36 + 12 / 6) / 6)


async def secret(state, first, second, table):
    await table.choose([Move("a", "A"), Move("b", "B")], by=first, prompt="?", secret=True)


async def spoken(state, first, second, table):
    await table.decide([Move("say", "Say", takes=Takes(Kind.WORDS, "what"))], by=first, prompt="?")


async def rerolled(state, first, second, table):
    while await roll(table, first) == 1:
        pass


async def growing(state, first, second, table):
    state.note += str(await roll(table, first))


async def broken(state, first, second, table):
    first.lives //= await roll(table, first) - 1


@pytest.mark.parametrize(
    ("turn", "lives", "reason"),
    [
        (secret, (3, 3), Unsolved.SECRETS),
        (spoken, (3, 3), Unsolved.FREE_MOVES),
        (rerolled, (3, 3), Unsolved.TOO_LARGE),
        (growing, (3, 3), Unsolved.TOO_LARGE),
        (growing, (3, 3, 3), Unsolved.SIDES),
        (broken, (3, 3), Unsolved.UNREADABLE),
    ],
)
def test_a_game_that_cannot_be_solved_says_why(turn, lives, reason, monkeypatch):
    monkeypatch.setattr(budget, "MOST_WORK", 50_000)
    assert solver.solve(*game(turn, lives)) is reason


@pytest.mark.parametrize("seed", range(5))
def test_a_tracked_number_acts_as_an_int_at_every_value_within_its_bounds(seed):
    pick = random.Random(seed)
    names = ("add", "sub", "mul", "mod", "floordiv", "lt", "le", "gt", "ge", "eq", "ne", "and_")
    operations = [min, max, *(getattr(operator, name) for name in names)]
    for _ in range(300):
        steps = [(pick.choice(operations), pick.choice((1, 2, 3, 7, None)), pick.random() < 0.5) for _ in range(3)]

        def calculate(start, steps=steps):
            number = start
            for operation, other, swapped in steps:
                pair = (number, start + 1 if other is None else other)
                try:
                    number = operation(*pair[:: -1 if swapped else 1])
                except ZeroDivisionError:
                    return None
            return number

        bounds = Bounds(pick.randint(-3, 9))
        found = calculate(Tracked(bounds))
        for value in filter(bounds.hold, range(-12, 20)):
            assert calculate(value) == (value + found.offset if type(found) is Tracked else found)
