import pytest

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.rosters import sheet_actions
from tests.fighters import hero


class Reader:
    """Somebody with a book and one sheet."""

    def __init__(self, roster, sheet):
        self.roster, self.id = roster, roster.add(sheet).id

    def does(self, deed, detail="", typed=None):
        return sheet_actions.do(self.roster, self.id, deed, detail, typed)

    @property
    def sheet(self):
        return self.roster.entry(self.id).sheet


@pytest.fixture
def reading(tmp_path):
    with Library(tmp_path) as library:
        yield lambda **cells: Reader(library.roster("gamebook"), hero(**cells))


@pytest.mark.parametrize(("preset", "luck"), [("goose", 9), ("classic", 8)])
def test_luck_is_tested_out_of_a_fight(reading, preset, luck):
    reader = reading(preset=preset)
    done = reader.does("luck", typed=["4 5"])
    assert str(done.entry.journal[-1].lines[0]).endswith("against 9: Lucky")
    assert reader.sheet.luck == luck


def test_undo_does_not_reroll_a_test(reading):
    reader = reading(preset="classic")
    thrown = [reader.does("luck").thrown for _ in range(6)]
    for _ in thrown:
        reader.roster.undo()
    assert reader.sheet.luck == 9
    assert [reader.does("luck").thrown for _ in thrown] == thrown


def test_a_meal_heals_four_up_to_the_initial_score(reading):
    reader = reading(health=8, initial_health=14, provisions=3)
    assert [reader.does("eat").entry.sheet.health for _ in range(2)] == [12, 14]
    with pytest.raises(Refused, match="not wounded"):
        reader.does("eat")
    assert reader.sheet.provisions == 1


def test_the_dead_do_not_drink(reading):
    with pytest.raises(Refused, match="dead"):
        reading(health=0, initial_health=14, items="Goose Juice").does("use:Goose Juice")


def test_scores_and_counters_change_within_their_bounds(reading):
    reader = reading(health=13, initial_health=14, counters="Fear 1")
    reader.does("change:health", "+5")
    reader.does("count:Fear", "-3")
    assert (reader.sheet.health, reader.sheet.cell("counters")) == (14, "Fear -2")
    with pytest.raises(Refused, match="Gold cannot go below 0"):
        reader.does("change:gold", "-1")


def test_a_bookmark_brings_back_the_whole_sheet_and_the_trail_is_kept(reading):
    reader = reading(gold=5, items="Goose Juice")
    for deed in [("turn", "12"), ("bookmark",), ("turn", "340"), ("change:health", "-9"), ("use:Goose Juice",)]:
        reader.does(*deed)
    reader.does("change:gold", "-5")
    reader.does("return", "0")
    assert (reader.sheet.paragraph, reader.sheet.gold, reader.sheet.cell("items")) == ("12", 5, "Goose Juice")
    assert reader.sheet.trail == ("12", "340", "12")
    reader.does("forget", "0")
    with pytest.raises(Refused):
        reader.does("return", "0")


def test_a_bookmark_leaves_the_notes_alone(reading):
    reader = reading()
    reader.does("bookmark")
    reader.roster.edit(reader.id, "notes", "The left door kills")
    assert reader.does("return", "0").entry.sheet.notes == "The left door kills"


def test_fear_kills_at_its_limit(reading):
    reader = reading(counters="Fear 7/9 (death at its limit)")
    done = reader.does("count:Fear", "+1d6", typed=["5"])
    assert list(map(str, done.entry.journal[-1].lines)) == ["Fear [5] = 5 · 7 → 9", "Florence dies of fear"]


def test_a_score_is_rolled_and_then_tested_as_the_book_says(reading):
    reader = reading(counters="Willpower 1d6+6 (tested as luck)")
    reader.does("roll:Willpower", typed=["4"])
    reader.does("test:count:Willpower", typed=["5 5"])
    assert reader.sheet.cell("counters") == "Willpower 9/10 (tested as luck)"


def test_a_test_in_fabled_lands_must_be_above_the_difficulty(reading):
    reader = reading(preset="fabled-lands", scouting=3)
    told = [str(reader.does("test:scouting", "10", typed=[roll]).entry.journal[-1].lines[0]) for roll in ("7", "8")]
    assert [line.split()[-1] for line in told] == ["Failure", "Success"]
