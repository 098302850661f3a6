import pytest
from hypothesis import given
from hypothesis import strategies as st

from claysim.campaigns.gamebook.rules_files import built_in
from claysim.errors import Refused
from claysim.rulesets.gamebook import rules_file


@pytest.mark.parametrize("rules", built_in().values(), ids=built_in())
def test_a_built_in_book_reads_back_as_it_is_written(rules):
    assert rules_file.read(rules_file.written(rules)) == rules


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("system: chess", "not one of goose, classic"),
        ("scroe: Fear 0", "“scroe” is not one of"),
        ("Fear 0/9", "key: value"),
        ("score: Fear 0 (death at its limit)", "needs one"),
        ("score: Fear 2d", "not written as"),
        ("score: Skill 500", "500"),
        ("choice: Spells: Magic spells from Fire | Ice", "neither a score nor"),
        ("companion: Hound", "two scores"),
        ("option: poison=lots", "poison"),
        ("title: Another", "given twice"),
        ("format: 2", "newer Claysim"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(line, cause):
    with pytest.raises(Refused, match=f"^Line 3: .*{cause}"):
        rules_file.read(f"title: Mine\r\n\r\n{line}\r\n")


KEYS = st.sampled_from(["score", "item", "spell", "choice", "companion", "option", "paragraphs"])
WORDS = st.sampled_from(
    ["Fear", "Skill", " ", " ", "0", "1d6+6", "/", ": ", " from ", "|", "=", "bonus", " (instead)", ";", '"']
)


@given(st.lists(st.tuples(KEYS, st.lists(WORDS, max_size=7).map("".join)), max_size=3))
def test_any_file_is_refused_or_reads_back(lines):
    try:
        rules = rules_file.read("title: Mine\n" + "\n".join(map(": ".join, lines)))
    except Refused:
        return
    assert rules_file.read(rules_file.written(rules)) == rules
