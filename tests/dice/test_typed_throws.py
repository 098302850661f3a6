"""Several throws typed on one line."""

import pytest

from claysim import dice
from claysim.errors import Refused


def totals(text, most=4):
    return [throw.total for throw in dice.read_throws(dice.parse("2d6"), text, most=most, faces_matter=False)]


@pytest.mark.parametrize(
    ("text", "read"),
    [("8", [8]), ("3 5", [8]), ("3, 5", [3, 5]), ("8 5", [8, 5]), ("3 4 5 6", [3, 4, 5, 6]), ("3 5; 11,", [8, 11])],
)
def test_commas_part_throws_and_so_do_spaces_between_what_cannot_be_faces(text, read):
    assert totals(text) == read


def test_a_comma_parts_faces_when_only_one_roll_is_wanted():
    assert totals("3, 5", most=1) == [8]


@pytest.mark.parametrize(
    ("text", "why"), [("8 8 8 8 8", "only 4"), ("8, 13", "cannot total 13"), ("8, x", "not a die face"), (",", "Type")]
)
def test_a_bad_line_is_refused_whole(text, why):
    with pytest.raises(Refused, match=why):
        totals(text)
