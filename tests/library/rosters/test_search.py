import pytest
from hypothesis import given
from hypothesis import strategies as st

from claysim.errors import Refused
from claysim.library.rosters.listing import Listed
from claysim.library.rosters.search import matching, sorted_rows, term_for
from claysim.store.rosters import Entry
from tests.fighters import hero

ROWS = [
    Listed(Entry(str(number), sheet))
    for number, sheet in enumerate(
        [
            hero("Orc 10", 6, 12, tags="caves; Boss", items="Poison dart"),
            hero("orc 2", 9, 5, tags="cave", parties="Red Company"),
            hero("Re:birth", 11, 20, notes="Lives under the second bridge"),
            hero("<b>Nan</b>", 4, 9, preset="classic", book="Deathtrap"),
        ]
    )
]


def search(text):
    return [row.entry.sheet.name for row in matching(ROWS, text, hero())]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("ORC", ["Orc 10", "orc 2"]),
        ("skill>4 poison", ["Orc 10"]),
        ("skill > 6", ["orc 2", "Re:birth"]),
        ("stamina<=9", ["orc 2", "<b>Nan</b>"]),
        ("hp=20", ["Re:birth"]),
        ("skill!=6 orc", ["orc 2"]),
        ("-orc -nan", ["Re:birth"]),
        ("#cave", ["Orc 10", "orc 2"]),
        ("tag=cave", ["orc 2"]),
        ("-#boss orc", ["orc 2"]),
        (term_for("parties", "Red Company"), ["orc 2"]),
        ('"second bridge"', ["Re:birth"]),
        ("re:birth", ["Re:birth"]),
        ("<b>nan", ["<b>Nan</b>"]),
        ("rules:classic", ["<b>Nan</b>"]),
        ("orc skill>", ["Orc 10", "orc 2"]),
        ("has:notes", ["Re:birth"]),
        ("-has:tags -has:gold", ["Re:birth", "<b>Nan</b>"]),
        ("luck", []),
    ],
)
def test_a_search(text, names):
    assert search(text) == names


@pytest.mark.parametrize(("text", "cause"), [("skil>4", "no column called “skil”"), ("skill>lots", "“lots” is not")])
def test_a_filter_that_means_nothing_says_why(text, cause):
    with pytest.raises(Refused, match=cause):
        search(text)


@given(st.text(st.sampled_from('ab skill<>=!:#-"4²é'), max_size=20), st.sampled_from(["orc", "skill>5", "#cave"]))
def test_one_more_term_never_finds_more(text, term):
    try:
        assert set(search(f"{term} {text}")) <= set(search(term))
    except Refused:
        with pytest.raises(Refused):
            search(text)


def test_numbers_in_names_sort_as_numbers_and_empty_cells_come_last():
    def order(key, **how):
        return [row.entry.id for row in sorted_rows(ROWS, key, **how)]

    assert order("name") == ["3", "1", "0", "2"]
    assert order("health", descending=True) == ["2", "0", "3", "1"]
    assert order("book")[0] == order("book", descending=True)[0] == "3"
