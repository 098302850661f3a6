import pytest

from claysim.errors import Refused
from claysim.library.battles.lineup import line_up, roster_of
from claysim.library.rosters import bulk, sheet_actions
from claysim.sheets import BadFields
from claysim.store.settings import Theme
from tests.fighters import boxer, hero


def names(roster):
    return [entry.sheet.name for entry in roster.entries()]


def test_new_sheets_and_copies_get_free_names(app):
    bulk.duplicate(app.heroes, [app.heroes.add(hero()).id])
    app.heroes.add(hero("FLORENCE"))
    app.heroes.add()
    assert names(app.heroes) == ["Florence", "Florence 2", "FLORENCE 3", "New hero"]


def test_an_edit_is_saved_at_once_and_the_order_stays(app):
    first = app.heroes.add(hero())
    app.heroes.add(hero("Bob"))
    app.heroes.edit(first.id, "name", "鹅 & <b>Zoë</b>")
    app.restart()
    assert names(app.heroes) == ["鹅 & <b>Zoë</b>", "Bob"]


@pytest.mark.parametrize(("key", "text"), [("skill", "lots"), ("health", "15"), ("name", " "), ("name", "BOB")])
def test_a_bad_edit_changes_nothing(app, key, text):
    entry = app.heroes.add(hero())
    app.heroes.add(hero("Bob"))
    with pytest.raises(BadFields, match=key):
        app.heroes.edit(entry.id, key, text)
    assert (app.sheet(), app.heroes.undo_labels().undo) == (hero(), "Add Bob")


def test_a_spell_of_typing_is_one_edit_and_leaves_no_mark_on_the_way(app):
    entry, merge_key = app.heroes.add(hero(health=10, initial_health=14)), object()
    for text in ("1", "16"):
        app.heroes.edit(entry.id, "initial_health", text, merge_key)
    assert (app.sheet().health, app.sheet().initial_health) == (10, 16)
    app.heroes.undo()
    assert app.sheet() == entry.sheet


def test_typing_on_another_sheet_is_another_edit(app):
    first, second, merge_key = app.heroes.add(hero()), app.heroes.add(hero("Bob", gold=9)), object()
    app.heroes.edit(first.id, "gold", "5", merge_key)
    app.heroes.edit(second.id, "provisions", "1", merge_key)
    assert (app.sheet("bob").gold, app.heroes.undo().label, app.heroes.undo().label) == (9, "Edit Bob", "Edit Florence")


def test_everything_can_be_undone_and_redone(app):
    roster, seen = app.heroes, [[]]
    entry = roster.add(hero())
    for change in (
        lambda: None,
        lambda: roster.edit(entry.id, "items", "Rope x2"),
        lambda: sheet_actions.do(roster, entry.id, "turn", "40"),
        lambda: bulk.duplicate(roster, [entry.id]),
        lambda: bulk.to_the_bin(roster, [entry.id]),
    ):
        change()
        seen.append(roster.entries())
    for earlier in reversed(seen[:-1]):
        roster.undo()
        assert roster.entries() == earlier
    assert roster.undo() is None
    for later in seen[1:]:
        roster.redo()
        assert roster.entries() == later


def test_a_deed_can_be_undone_after_a_restart(app):
    entry = app.heroes.add(hero(preset="classic"))
    sheet_actions.do(app.heroes, entry.id, "luck")
    app.restart()
    app.heroes.undo(entry.id)
    assert app.heroes.entry(entry.id) == entry


def test_a_near_miss_suggests_the_closest_name(app):
    app.heroes.add(hero("Gwendolyn"))
    with pytest.raises(Refused, match=r"called “gwendolin”\. Did you mean Gwendolyn\?"):
        line_up(app.heroes, ["gwendolin", "Orc 1 1"], [], {})


def test_names_say_which_roster_is_meant_and_own_sheets_outrank_samples(app):
    rosters = [app.heroes, boxers := app.library.roster("mud")]
    assert roster_of(rosters, ["mud1", "mud2"]) is boxers
    for name in ("Florence", "Donkey Man"):
        boxers.add(boxer(name, "heal"))
    assert roster_of(rosters, ["Florence", "Donkey Man"]) is boxers
    for name in ("Florence", "Donkey Man"):
        app.heroes.add(hero(name))
    with pytest.raises(Refused, match="rosters of gamebook and mud"):
        roster_of(rosters, ["Florence", "Donkey Man"])


def test_settings_and_loose_rolls_are_kept(app):
    app.library.settings.change(theme=Theme.LIGHT)
    rolled = app.library.dice.roll("3D8")
    assert app.library.dice.undo().history == ()
    assert app.library.dice.redo() == rolled
    app.library.dice.toggle_favourite("3d8")
    app.library.dice.toggle_favourite("2D6")
    app.restart()
    bag = app.library.dice.bag
    assert (app.library.settings.value.theme, bag.history) == (Theme.LIGHT, rolled.history)
    assert ("3d8" in bag.favourites, "2d6" in bag.favourites) == (True, False)
