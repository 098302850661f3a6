import pytest
from hypothesis import given
from hypothesis import strategies as st

from claysim.rulesets.gamebook.sheet import Adventurer
from claysim.sheets import BadFields
from claysim.sheets.difference import apply, difference, revert
from tests.fighters import hero


def test_every_problem_is_named_at_once():
    with pytest.raises(BadFields) as bad:
        Adventurer.from_cells({"name": " ", "skill": "lots", "preset": "duck"})
    assert set(bad.value.problems) == {"name", "skill", "health", "preset"}


def test_a_score_and_its_initial_value_stand_for_each_other():
    assert Adventurer.from_cells({"name": "Florence", "initial_skill": "7", "health": "14", "luck": "9"}) == hero()


def test_a_score_cannot_pass_its_initial_value():
    with pytest.raises(BadFields, match="health: 15 is more than the maximum, 14"):
        hero().edited("health", "15")


@pytest.mark.parametrize(("health", "initial", "after"), [(14, 20, 20), (10, 20, 10), (10, 8, 8)])
def test_a_full_score_follows_its_initial_value(health, initial, after):
    assert hero(health=health, initial_health=14).edited("initial_health", str(initial)).health == after


def test_headings_match_in_any_spelling():
    headings = ["STAMINA", " Hit-Points ", "Max_HP", "Rules", "Mood"]
    assert list(map(Adventurer.key_for, headings)) == ["health", "health", "initial_health", "preset", None]


sheets = st.builds(
    hero,
    health=st.integers(0, 9),
    initial_health=st.integers(9, 12),
    items=st.lists(st.sampled_from(["Rope", "Key x2", "Salve (heals 2)", "Goose Juice"])).map("; ".join),
    spells=st.sampled_from(["", "Honk Blast"]),
    trail=st.sampled_from(["", '["1"]', '["1","2"]', '["3"]']),
)


@given(sheets, sheets)
def test_a_difference_can_be_laid_over_a_sheet_and_taken_off(before, after):
    changes = difference(before, after)
    assert apply(before, changes) == after
    assert revert(after, changes) == before


def test_a_difference_keeps_what_was_typed_meanwhile():
    fight = difference(hero(items="Goose Juice x2"), hero(health=10, initial_health=14, items="Goose Juice"))
    after = apply(hero(health=20, gold=3, items="Rope; Goose Juice x5"), fight)
    assert after == hero(health=16, initial_health=20, gold=3, items="Rope; Goose Juice x4")
