"""What differs from one computer to another: the Mac's menus and fonts, and the size of the screen."""

import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QMenu

from claysim_ui.kit import keys
from claysim_ui.kit.dialogs import Dialog
from claysim_ui.kit.inputs import LineEdit
from claysim_ui.kit.layouts import row
from claysim_ui.shell import menus
from claysim_ui.shell.frame import SMALLEST, Frame
from claysim_ui.theme import fonts
from tests.ui import inspecting


def item(user, label):
    menus = user.window.menuBar().findChildren(QMenu)
    return next(each for menu in menus for each in menu.actions() if each.text().replace("&", "") == label)


def test_the_edit_menu_cuts_copies_and_pastes_in_the_focused_box(user):
    user.go("dice")
    user.type("3d6", into=(box := user.focused))
    for label in ("Select All", "Copy", "Cut"):
        item(user, label).trigger()
    assert (box.text(), QGuiApplication.clipboard().text()) == ("", "3d6")
    item(user, "Paste").trigger()
    user.press("Ctrl+V")
    assert box.text() == "3d63d6"


def test_a_mac_has_a_window_menu(user, monkeypatch):
    monkeypatch.setattr(menus, "sys", type("Sys", (), {"platform": "darwin"}))
    user.restart()
    closed = []
    user.window.closed.connect(lambda: closed.append(True))
    assert item(user, "Minimise").shortcut().toString() == "Ctrl+M"
    item(user, "Zoom").trigger()
    assert user.window.isMaximized()
    user.press("Ctrl+W", wait=False)
    assert closed == [True]


def test_the_fixed_font_is_one_that_is_installed(qapp, monkeypatch):
    monkeypatch.setattr(QFontDatabase, "families", lambda: ["Andale Mono", "Helvetica", "Menlo"])
    monkeypatch.setattr(QFontDatabase, "isFixedPitch", lambda family: family != "Helvetica")
    assert fonts.fixed_family.__wrapped__() == "Menlo"


def test_a_window_saved_on_a_larger_screen_opens_within_this_one(qtbot):
    qtbot.addWidget(large := Frame("dark", ""))
    large.resize(3000, 2000)
    qtbot.addWidget(again := Frame("dark", bytes(large.saveGeometry().toBase64().data()).decode()))
    again.show()
    assert again.size().boundedTo(again.screen().availableSize()) == again.size()


def test_no_page_makes_the_window_wider_than_a_screen_that_is_below_the_minimum(user):
    room = user.window.screen().availableSize()
    user.window.resize(room)
    user.go("lab")
    assert user.window.width() == room.width() < SMALLEST[0]


@pytest.mark.parametrize(("text", "scrolls"), [(100, False), (150, True)])
def test_the_smallest_window_shows_the_moves_and_scrolls_only_for_large_text(user, text, scrolls):
    user.context.change_settings(text_size=text)
    user.window.resize(QSize(*SMALLEST))
    bar = user.sample("mud").bar
    assert user.window.page_area.verticalScrollBar().isVisible() == scrolls
    assert bar.mapTo(user.window, QPoint(0, bar.height())).y() <= SMALLEST[1]


def test_on_a_mac_command_backspace_removes_a_piece_and_does_not_undo(user, monkeypatch):
    monkeypatch.setattr(keys, "sys", type("Sys", (), {"platform": "darwin"}))
    board = user.sample("tornado").table.stage.board
    board.pick(next(piece.square for piece in board.grid.fighters if piece.square and not piece.must_exist))
    picked = board.piece
    user.press("Ctrl+Backspace")
    assert board.grid.fighters[picked].place == "removed"


def test_a_dialog_that_is_higher_than_the_window_scrolls_and_keeps_its_focus(user):
    user.window.resize(*SMALLEST)
    dialog, boxes = Dialog(user.window, "Long", yes="Apply"), [LineEdit(f"Box {number}") for number in range(30)]
    dialog.set_body(row(*boxes[:2]), 8, *boxes[2:])
    dialog.open()
    user.wait()
    user.type("typed")
    assert dialog.height() <= SMALLEST[1]
    assert (boxes[0].text(), [box.isVisible() for box in boxes]) == ("typed", [True] * 30)
    assert inspecting.faults(dialog, set()) == []
    dialog.close()
