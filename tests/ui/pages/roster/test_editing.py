from PySide6.QtGui import QGuiApplication

from claysim.rulesets.mud.sheet import Ability
from claysim_ui.core.routes import RosterAction

THREAD = """Count me in!
Name: Abe
Clothes color: blue
Special ability: MAGA PUNCH

name: Alf
special ability: heal
"""


def sheets(user, ruleset="mud"):
    return user.ask(lambda library: [entry.sheet for entry in library.roster(ruleset).entries()])


def names(user):
    return [row.entry.sheet.name for row in user.page.sheets.model.rows]


def new_boxer(user, name):
    page = user.go("roster", "mud", action=RosterAction.NEW)
    user.type(name)
    return page.details.editor


def test_every_key_is_saved_as_it_is_typed(user):
    editor = new_boxer(user, "Abe")
    user.type("31", into=editor.form.cells["age"].input.widget)
    assert b'"age":"31"' in next(user.folder.glob("rosters/mud/*.json")).read_bytes()
    assert names(user) == ["Abe"]


def test_a_sheet_is_made_by_keyboard_alone(user):
    user.go("roster", "mud")
    user.press("Ctrl+N")
    user.type("Abe")
    for _ in range(20):
        user.press("Tab")
        if user.focused.accessibleName() == "Special ability":
            break
    user.press("Down")
    assert [(sheet.name, sheet.ability) for sheet in sheets(user)] == [("Abe", Ability.RAGE)]


def test_a_word_typed_is_one_undo(user):
    editor = new_boxer(user, "Abraham")
    user.press("Ctrl+Z")
    assert (editor.name.text, names(user)) == ("New boxer", ["New boxer"])
    user.press("Ctrl+Z")
    assert sheets(user) == []
    user.press("Ctrl+Y", "Ctrl+Y")
    assert names(user) == ["Abraham"]


def test_a_name_that_is_taken_is_refused_at_its_field(user):
    new_boxer(user, "Abe")
    editor = new_boxer(user, "ABE")
    assert editor.name.widget.accessibleDescription() == "The name “ABE” is already in the roster"
    assert [sheet.name for sheet in sheets(user)] == ["Abe", "New boxer"]


def test_duplicate_delete_undo_and_search(user):
    new_boxer(user, "Abe")
    user.click(user.page.more)
    user.pick("Duplicate")
    new_boxer(user, "Alf")
    user.press("Escape", "Delete")
    assert names(user) == ["Abe", "Abe 2"]
    user.click(user.window.toast.offer)
    assert names(user) == ["Abe", "Abe 2", "Alf"]
    user.press("Ctrl+F")
    user.type("abe 2")
    assert (names(user), user.page.details.editor.name.text) == (["Abe 2"], "Abe 2")


def test_two_pasted_forms_are_boxed(user):
    user.go("roster", "mud")
    QGuiApplication.clipboard().setText(THREAD)
    user.press("Ctrl+V")
    if user.dialog is not None:
        user.press("Return")
    user.click(user.page.fight_button)
    user.press("Return")
    assert user.page.title.text() == "Abe against Alf"
    assert [card.stats for card in user.page.controller.scene.cards] == [
        (("Ability", "Mega punch"),),
        (("Ability", "Heal"),),
    ]


def test_house_rules_are_kept_for_the_next_bout(user):
    user.click(user.go("battles").new_button)
    user.pick("Mud Boxing")
    editor = user.dialog.editor
    user.type("mud1", into=editor.sides[0])
    user.type("Mud3\n", into=editor.sides[1])
    assert "Did you mean Mud" in user.dialog.problem.text()
    user.type("Mud2", into=editor.sides[1])
    user.click(editor.options.fold)
    user.type("0\n", into=editor.options.editor.cells["hit_points"].input.widget)
    assert user.dialog.problem.text().startswith("Starting hit points: “0” is not")
    user.type("60\n", into=editor.options.editor.cells["hit_points"].input.widget)
    user.restart()
    user.click(user.go("battles").new_button)
    user.pick("Mud Boxing")
    assert user.dialog.editor.options.options() == {"hit_points": "60"}
