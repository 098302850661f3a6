import subprocess
import sys
from collections import Counter
from itertools import product
from math import fsum
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import Die, d

from claysim.dice import distribution, parse, scripted, seeded
from claysim.errors import Refused


def odds_of(oracle):
    whole = oracle.denominator()
    return {total: ways / whole for total, ways in oracle.items()}


def assert_matches(text, oracle):
    found, wanted = distribution(parse(text)), odds_of(oracle)
    assert list(found.odds) == list(wanted)
    assert found.odds == pytest.approx(wanted, rel=1e-12, abs=0)
    assert found.mean == pytest.approx(float(oracle.mean()))
    assert not found.cut


@st.composite
def terms(draw):
    count, sides = draw(st.integers(1, 6)), draw(st.integers(1, 12))
    keep, times = draw(st.integers(1, count)), draw(st.sampled_from([1, 1, -1, 2, -3, 10, 1000]))
    end = draw(st.sampled_from(["highest", "lowest"]))
    text = f"{'+' if times > 0 else '-'}{count}d{sides}k{end[0]}{keep}*{abs(times)}"
    return text, getattr(d(sides).pool(count), end)(keep).sum() * times


@given(st.lists(terms(), max_size=3), st.integers(-20, 20))
def test_odds_agree_with_icepool(parts, bonus):
    text = "".join(text for text, _ in parts) + f"{bonus:+}"
    assert_matches(text, sum((oracle for _, oracle in parts), Die([bonus])))


def test_many_dice_agree_with_icepool_down_to_the_rarest_total():
    assert_matches("100d6", 100 @ d(6))
    assert_matches("100d6kh50", d(6).pool(100).highest(50).sum())


def test_dice_with_thousands_of_sides():
    triangle = {total: (5000 - abs(total - 5001)) / 5000**2 for total in range(2, 10_001)}
    assert distribution(parse("2d5000")).odds == pytest.approx(triangle, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("d2!", d(2).explode(depth=90)),
        ("3d6!+1", 3 @ d(6).explode(depth=40) + 1),
        ("d4!*2-d6!", d(4).explode(depth=50) * 2 - d(6).explode(depth=40)),
        ("d8-d4!", d(8) - d(4).explode(depth=50)),
    ],
)
def test_exploding_odds_agree_with_icepool(text, oracle):
    found, wanted = distribution(parse(text)), odds_of(oracle)
    assert found.cut
    assert found.odds == pytest.approx({total: wanted[total] for total in found.odds}, rel=1e-12, abs=0)
    assert fsum(found.odds.values()) == pytest.approx(1, abs=1e-12, rel=0)
    assert found.mean == pytest.approx(float(oracle.mean()), rel=1e-14)


def test_the_odds_are_those_of_rolling():
    expression = parse("3d4kl2*2-2d3dl1+1")
    every_throw = product(*(range(1, sides + 1) for sides in (4, 4, 4, 3, 3)))
    seen = Counter(expression.roll(scripted(faces)).total for faces in every_throw)
    assert distribution(expression).odds == pytest.approx({total: ways / 576 for total, ways in seen.items()})


@pytest.mark.parametrize("text", ["1000d6", "1000d6kh500", "1000d2!", "1000d20kl1", "d100*1000000+d6"])
def test_large_cases_are_sound(text):
    found = distribution(parse(text))
    assert list(found.odds) == sorted(found.odds)
    assert min(found.odds.values()) > 0
    assert fsum(found.odds.values()) == pytest.approx(1, abs=1e-11, rel=0)
    assert fsum(total * chance for total, chance in found.odds.items()) == pytest.approx(found.mean)


@pytest.mark.parametrize(
    "text", ["1000d10000", "1000d10000kh500", "1000d10000!", "50d100!>=2dl1", "d10000*10000+d10000"]
)
def test_a_case_too_large_is_refused_but_can_be_rolled(text):
    expression = parse(text)
    with pytest.raises(Refused, match=r"too large.*can still be rolled"):
        distribution(expression)
    assert expression.roll(seeded(1)).total >= expression.low


def test_at_least():
    two_dice = distribution(parse("2d6"))
    assert two_dice.mean == 7
    assert [two_dice.at_least(total) for total in (-5, 2, 13)] == [1, 1, 0]
    assert two_dice.at_least(7) == pytest.approx(21 / 36)


def test_importing_dice_leaves_numpy_for_later():
    script = "import sys, claysim.dice; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2]).strip() == b"False"
