import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claysim.dice import parse, seeded
from claysim.errors import Refused


@pytest.mark.parametrize(
    ("typed", "text", "low", "high", "count"),
    [
        ("2D6+3", "2d6+3", 5, 15, 2),
        (" 2 d 6\u00a0−\u202f1 ", "2d6-1", 1, 11, 2),
        ("d20", "1d20", 1, 20, 1),
        ("d%", "1d100", 1, 100, 1),
        ("4d6kh3", "4d6kh3", 3, 18, 4),
        ("4d6K3", "4d6kh3", 3, 18, 4),
        ("4d6dl1", "4d6kh3", 3, 18, 4),
        ("4d6dh1", "4d6kl3", 3, 18, 4),
        ("2d20kl", "2d20kl1", 1, 20, 2),
        ("2d6kl2", "2d6", 2, 12, 2),
        ("3d6!", "3d6!", 3, None, 3),
        ("1+d8–d4+2", "1d8-1d4+3", 0, 10, 2),
        ("10-d6", "10-1d6", 4, 9, 1),
        ("-d4", "-1d4", -4, -1, 1),
        ("2d6X10", "2d6*10", 20, 120, 2),
        ("10 × 2d6 + 2*3", "2d6*10+6", 26, 126, 2),
        ("(2d6+3)*10", "2d6*10+30", 50, 150, 2),
        ("1d4+-1", "1d4-1", 0, 3, 1),
        ("4d6d1", "4d6kh3", 3, 18, 4),
        ("4d6kh3!", "4d6!kh3", 3, 18, 4),
        ("4d6!d1", "4d6!dl1", 3, None, 4),
        ("2d6r1", "2d6r1", 4, 12, 2),
        ("2d6 ro < 3", "2d6ro<3", 2, 12, 2),
        ("5d10≥8", "5d10>=8", 0, 5, 5),
        ("4df+1", "4dF+1", -3, 5, 4),
        ("3d6mi2ma5", "3d6min2max5", 6, 15, 3),
        ("(d6+1)/2", "(1d6+1)/2", 1, 3, 1),
        ("-d6/2", "-1d6/2", -3, 0, 1),
        ("MAX(d6, d8, 3)", "max(max(1d6,1d8),3)", 3, 8, 2),
        ("2d6[Fire] +  1 [x2] # the Orc's axe", "2d6[Fire] + 1 [x2] # the Orc's axe", 3, 13, 2),
        ("7", "7", 7, 7, 0),
        ("0", "0", 0, 0, 0),
        ("1000d10000", "1000d10000", 1000, 10_000_000, 1000),
    ],
)
def test_notation(typed, text, low, high, count):
    expression = parse(typed)
    assert (expression.text, expression.low, expression.high, expression.count) == (text, low, high, count)
    assert parse(text) == expression


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2d", "Dice need sides, as in 2d6"),
        ("d", "Dice need sides"),
        ("2d-6", "Dice need sides"),
        ("0d6", "at least one die"),
        ("d0", "at least one side"),
        ("d1!", "explode for ever"),
        ("1001d6", "At most 1,000 dice"),
        ("600d6+401d4", "At most 1,000 dice"),
        ("d10001", "at most 10,000 sides"),
        ("2d6kh3", "keeps more dice than the 2"),
        ("2d6dl3", "drops more dice than the 2"),
        ("2d6dl2", "Keep at least one"),
        ("2d6kh0", "Keep at least one"),
        ("2d6+", "must follow the +"),
        ("2d6 3", "“3” is not understood"),
        ("2d6.5", "“.5” is not understood"),
        ("2d6*0", "other than 0"),
        ("d6r<7", "rerolled, for ever"),
        ("d2r1r2", "rerolled, for ever"),
        ("d6r<6!", "explode for ever"),
        ("d6!>0", "explode for ever"),
        ("d1000r>1", "more than 100 times"),
        ("1000d100r>1", "more than 10,000 dice"),
        ("d6r7", "No face"),
        ("d6r1ro2", "not both"),
        ("4d6kh3kl1", "cannot both apply"),
        ("d6min5max2", "above its max"),
        ("4dF!", "Fate dice neither"),
        ("d6/0", "divides by 0"),
        ("d6/(d4-1)", "dividing by 0"),
        ("(d6", "never closed"),
        ("d6)", "never opened"),
        ("max(d6)", "two or more"),
        ("d20+5>=15", "die by die"),
        ("6#3d6", "One total is needed"),
        ("d9999*d9999*d9999*d9999", "too large"),
        ("d6+9999999", "Numbers go up to 1,000,000"),
        ("1 0", "neither dice nor a whole number"),
        ("dragon", "neither dice nor a whole number"),
        ("six", "Dice are written as in 2d6+3"),
        ("²d6", "neither dice nor a whole number"),
    ],
)
def test_a_refusal_quotes_the_text_and_names_the_cause(typed, cause):
    with pytest.raises(Refused, match=f"^“{re.escape(typed)}”.*{re.escape(cause)}"):
        parse(typed)


def test_blank_text_asks_for_dice():
    with pytest.raises(Refused, match="Type some dice"):
        parse(" \u00a0")


@pytest.mark.parametrize("digits", [400, 5_000, 1_000_000])
@pytest.mark.parametrize("pattern", ["{}d6", "d{}", "d6+{}", "d6*{}", "4d6kh{}"])
def test_a_huge_number_gets_a_short_refusal(pattern, digits):
    with pytest.raises(Refused) as refusal:
        parse(pattern.format("9" * digits))
    assert len(str(refusal.value)) < 120


PIECES = st.sampled_from(
    [*"0126dDd+-*x!%k ", "10", "2d6", "d20", "kh", "kl", "dl", "dh", *"()/,r<>=#", "ro", "dF", "min", "max(", "[a]"]
)


@settings(max_examples=600)
@given(st.text() | st.lists(PIECES, max_size=7).map("".join))
def test_any_text_is_either_refused_or_can_be_rolled(text):
    try:
        expression = parse(text)
    except Refused:
        return
    total = expression.roll(seeded(1)).total
    assert total >= expression.low
    assert expression.high is None or total <= expression.high
    assert parse(expression.text) == expression


@pytest.mark.parametrize("text", ["(" * 21 + "d6" + ")" * 21, "d6" + "/1" * 21, "(" * 400])
def test_nesting_has_a_limit(text):
    with pytest.raises(Refused, match="20"):
        parse(text)
    assert parse("(" * 20 + "d6" + ")" * 20).text == "1d6"
