from collections import Counter
from math import fsum

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d

from claysim.dice import distribution, parse, read_request, read_throw, scripted, seeded
from claysim.errors import Refused


def exploded(count, sides, total, depth):
    """Every face of an exploding pool as its own die, given to `total` in ascending order."""
    one = Die([(face,) for face in range(1, sides + 1)])
    for _ in range(depth):
        one = Die(
            [one.map(lambda rest, f=f: (*rest, f), star=False) if f == sides else (f,) for f in range(1, sides + 1)]
        )
    return icepool.map(lambda *dice: total(sorted(sum(dice, ()))), *[one] * count, star=False)


ORACLES = {
    "2d6r1": lambda: 2 @ d(6).reroll([1], depth="inf"),
    "2d6ro<3": lambda: 2 @ d(6).reroll([1, 2], depth=1),
    "4d6r1r6kl2": lambda: d(6).reroll([1, 6], depth="inf").lowest(4, 2),
    "4d6ro1d1": lambda: d(6).reroll([1], depth=1).highest(4, 3),
    "5d10>=8": lambda: 5 @ d(10).map(lambda face: int(face >= 8)),
    "5d6kh3<5": lambda: d(6).pool(5).highest(3).keep_outcomes([1, 2, 3, 4]).size(),
    "3d10>=8!": lambda: 3 @ Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=20, again_end=0),
    "4dF+2": lambda: 4 @ Die([-1, 0, 1]) + 2,
    "4dFkh2": lambda: Die([-1, 0, 1]).highest(4, 2),
    "3d6!!": lambda: 3 @ d(6).explode(depth=25),
    "4d6!!kh3": lambda: d(6).explode(depth=20).highest(4, 3),
    "3d6>=8!!": lambda: 3 @ d(6).explode(depth=3).map(lambda value: int(value >= 8)),
    "2d6!>=5": lambda: 2 @ d(6).explode([5, 6], depth=30),
    "2d6r1!": lambda: 2 @ d(6).reroll([1], depth="inf").explode(depth=25),
    "3d4!kh2": lambda: exploded(3, 4, lambda faces: sum(faces[-2:]), depth=3),
    "2d4!kl1": lambda: d(3).lowest(2, 1),
    "2d4!dl1": lambda: exploded(2, 4, lambda faces: sum(faces[1:]), depth=20),
    "2d4!dh1": lambda: exploded(2, 4, lambda faces: sum(faces[:-1]), depth=20),
    "3d6min2max5": lambda: 3 @ d(6).clip(2, 5),
    "max(d6,d8)-min(2d4,5)": lambda: icepool.highest(d(6), d(8)) - icepool.lowest(2 @ d(4), 5),
    "(2d6-7)/2*3": lambda: (2 @ d(6) - 7) // 2 * 3,
    "d4*d6+d20/d3": lambda: d(4) * d(6) + d(20) // d(3),
    "d6!/2": lambda: d(6).explode(depth=25) // 2,
    "2*(d4+-1)[fire] # note": lambda: (d(4) - 1) * 2,
}


@pytest.mark.parametrize("text", ORACLES)
def test_odds_agree_with_icepool(text):
    found, oracle = distribution(parse(text)), ORACLES[text]()
    wanted = {total: ways / oracle.denominator() for total, ways in oracle.items()}
    totals = found.odds.keys() | wanted.keys()
    assert [found.odds.get(total, 0) for total in totals] == pytest.approx(
        [wanted.get(t, 0) for t in totals], abs=1e-11
    )
    assert found.mean == pytest.approx(float(oracle.mean()), abs=1e-9)


@pytest.mark.parametrize("text", [*ORACLES, "3d6!>=5kh2", "3d6ro1!>=5min3dh1"])
def test_rolling_follows_the_odds(text):
    expression, face, runs = parse(text), seeded(1), 2_000
    odds, seen = distribution(expression).odds, Counter(expression.roll(face).total for _ in range(runs))
    assert seen.keys() <= odds.keys()
    assert all(abs(seen[total] - runs * chance) < 4 * (runs * chance) ** 0.5 + 3 for total, chance in odds.items())


MODIFIERS = st.lists(
    st.sampled_from(["!", "!!", "!>=4", "r1", "ro<3", "kh2", "kl1", "d1", "dh1", "min2", "max4", ">3"]), max_size=3
)
POOLS = st.builds(lambda die, more: die + "".join(more), st.sampled_from(["3d6", "2d4", "3dF"]), MODIFIERS)
SHAPES = st.sampled_from(["{}+{}", "{}/2-{}", "max({},{})", "-({}-3)*{}", "(1-{})/({}+9)*2"])


@settings(max_examples=150)
@given(SHAPES, POOLS, POOLS)
def test_any_mixture_is_spelt_back_and_has_sound_odds(shape, first, second):
    try:
        expression = parse(shape.format(first, second))
        odds = distribution(expression).odds
    except Refused:
        return
    assert parse(expression.text) == expression
    assert fsum(odds.values()) == pytest.approx(1, abs=1e-11)
    assert expression.bounds[0] <= min(odds) <= max(odds) <= expression.bounds[1]
    assert expression.roll(seeded(3)).total in odds


@pytest.mark.parametrize(
    ("text", "faces", "total", "kept"),
    [
        ("2d6r1", [1, 1, 4, 2], 6, [0, 0, 1, 1]),
        ("2d6ro<3", [2, 1, 5], 6, [0, 1, 1]),
        ("3d10>=8", [8, 7, 10], 2, [1, 0, 1]),
        ("2d6!kh1", [6, 5, 2], 6, [1, 0, 0]),
        ("2d6!!kh1", [6, 5, 2], 8, [1, 0, 1]),
    ],
)
def test_a_throw_shows_which_dice_count(text, faces, total, kept):
    throw = parse(text).roll(scripted(faces))
    assert (throw.total, [die.kept for die in throw.dice]) == (total, kept)
    assert read_throw(parse(text), " ".join(map(str, faces)), faces_matter=True) == throw


@pytest.mark.parametrize("typed", ["+ - 0 +", "+−0+", "1, -1, 0, +1"])
def test_real_fate_dice(typed):
    throw = read_throw(parse("4dF"), typed, faces_matter=True)
    assert (throw.total, [die.shown for die in throw.dice]) == (1, ["+", "−", "0", "+"])


@pytest.mark.parametrize(
    ("typed", "text", "other"),
    [
        ("2-8", "-6", "2d4"),
        ("d66", "1d66", "1d6*10+1d6"),
        ("3#d66+1", "3#1d66+1", "3#1d6*10+1d6+1"),
        ("6x4d6", "4d6*6", "6#4d6"),
        ("5d10>7", "5d10>7", "5d10>=7"),
        ("5d10!>=8", "5d10!>=8", "5d10>=8!"),
        ("4d6!kh3", "4d6!kh3", "4d6!!kh3"),
        *((text, text, None) for text in ("6#4d6kh3", "1d6*10", "2d6 # 3d6", "7 # days")),
        ("8-2", "6", None),
        ("999x9d6", "9d6*999", None),
    ],
)
def test_another_reading_is_offered(typed, text, other):
    request = read_request(typed)
    assert (request.text, request.other and request.other.dice) == (text, other)


@pytest.mark.parametrize("text", ["0#d6", "101#d6", "100#11d6"])
def test_repeats_have_a_limit(text):
    with pytest.raises(Refused, match="Repeat from 1 to 100"):
        read_request(text)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("/r 1d20+5", "1d20+5"),
        ("!roll 6#4d6d1", "6#4d6kh3"),
        ("[[/r 2d6[fire]]]", "2d6[fire]"),
        ("To hit: 1d20+5", "1d20+5 # To hit"),
        ("/gmroll d20+5 adv", "2d20kh1+5"),
        ("1d20 - 1d4 with disadvantage", "2d20kl1-1d4"),
        ("3d6x10", "3d6*10"),
    ],
)
def test_a_roll_as_it_is_typed_in_a_chat(typed, read):
    assert read_request(typed).text == read


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("1d20cs>19+5", "marks a critical"),
        ("2d20kh1cs>=19", "marks a critical"),
        ("1d20cf<2", "fumbles"),
        ("3d6x", "write 3d6!"),
        ("3d6x+2", "write 3d6!"),
        ("3d6e6", "write 3d6!"),
        ("2d6 adv", "2d6kh1"),
        ("1d20+5 stealth", "after a #"),
    ],
)
def test_what_other_rollers_write_is_refused_with_our_way(typed, advice):
    with pytest.raises(Refused, match=advice):
        read_request(typed)


def test_cs_on_several_dice_counts_and_offers_the_total():
    request = read_request("5d10cs>=8+1")
    assert (request.text, request.other.dice) == ("5d10>=8+1", "5d10+1")


def test_a_die_that_a_limit_overrules_is_marked():
    faces = iter([1, 4, 6, 1])
    throw = parse("3d6min2max5+1d6").roll(lambda sides: next(faces))
    assert ([die.shown for die in throw.dice], throw.total) == (["1→2", "4", "6→5", "1"], 12)
