import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QApplication

from claysim.library.rosters import bulk
from claysim.rulesets import RULESETS
from claysim_ui.shell.page_registry import IN_THE_SIDEBAR
from claysim_ui.widgets.tray import DiceTray
from tests.ui.inspecting import showing
from tests.ui.screen_reader import Role, Text, activate, items, seen


def test_the_sidebar_tabs_and_switches_work_by_their_actions(user):
    for name in IN_THE_SIDEBAR:
        activate(seen(user.window.sidebar.buttons[name]))
        user.wait()
        assert user.context.settings.page == name
    user.go("settings")
    light = seen(user.button("Light"))
    activate(light)
    assert (light.role(), light.state().checked, user.context.settings.theme) == (Role.RadioButton, True, "light")
    user.go("roster", "gamebook")
    activate(seen(user.button("Warlord")))
    user.wait()
    assert user.page.ruleset == "warlord"
    page = user.sample("mud")
    activate(seen(page.my_dice))
    user.wait()
    assert seen(page.my_dice).role() == Role.CheckBox
    assert page.bar.question.typing is not None


@pytest.mark.parametrize("name", ["settings", "battle"])
def test_each_button_of_a_page_is_really_clicked_by_its_action(user, monkeypatch, name):
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", lambda url: True)
    page = user.sample("gamebook") if name == "battle" else user.go(name)
    buttons = [each for each in showing(user.window) if isinstance(each, QAbstractButton) and page.isAncestorOf(each)]
    pressed, clicked = [], []
    for button in buttons:
        if button in showing(user.window) and button.isEnabled():
            button.pressed.connect(lambda button=button: clicked.append(button))
            pressed.append(button)
            activate(seen(button))
            user.wait()
            if (opened := QApplication.activePopupWidget() or user.dialog) is not None:
                opened.close()
    assert len(pressed) > 5
    assert clicked == pressed


def test_descriptions_are_plain_and_do_not_repeat_the_name(user):
    page = user.sample("mud")
    assert seen(page.my_dice).text(Text.Description).startswith("Type real rolls (")
    assert (seen(page.more).text(Text.Name), seen(page.more).text(Text.Description)) == ("More", "")


def test_the_log_is_a_list_of_all_its_lines_and_pressing_one_looks_back(user):
    page = user.sample("mud")
    user.press(*["Space"] * 12)
    view = page.table.log.view
    lines = items(view)
    assert seen(view).role() == Role.List
    assert len(lines) == len(user.log) > 12
    assert all(line.text(Text.Name).endswith(words) for line, words in zip(lines, user.log, strict=True))
    assert seen(view).rect().contains(lines[-1].rect().center())
    assert lines[0].parent().object() is view
    activate(lines[2])
    user.wait()
    assert page.controller.past is not None


def test_an_item_that_was_undone_is_empty_and_does_nothing(user):
    view = user.sample("mud").table.log.view
    user.press("Space", "Space")
    last = items(view)[-1]
    user.press("Backspace", "Backspace")
    assert (last.text(Text.Name), last.actionInterface().actionNames(), seen(view).indexOfChild(last)) == ("", [], -1)


def test_the_tray_is_a_picture_that_tells_its_dice(user):
    tray = user.sample("mud").table.tray
    user.press("Space")
    assert seen(tray).role() == Role.Graphic
    assert any(letter.isdigit() for letter in seen(tray).text(Text.Description))


def test_selecting_a_row_moves_the_cursor_to_it(user, monkeypatch):
    user.ask(lambda library: bulk.add(library.roster("clay"), RULESETS["clay"].sample_sheets))
    table = user.go("roster", "clay").sheets.view
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    model = table.selectionModel()
    model.select(table.model().index(2, 0), model.SelectionFlag.ClearAndSelect | model.SelectionFlag.Rows)
    assert table.currentIndex().row() == 2


def test_a_widget_that_was_asked_about_before_it_had_a_parent_has_its_role(user):
    tray = DiceTray()
    seen(tray)
    tray.setParent(user.window)
    assert seen(tray).role() == Role.Graphic
