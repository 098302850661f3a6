import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from claysim_ui.kit import keyboard_layouts
from claysim_ui.kit.keyboard_layouts import follow_any_layout, us_keys
from claysim_ui.shell.page_registry import IN_THE_SIDEBAR

NONE, SHIFT, CTRL = (getattr(Qt.KeyboardModifier, f"{name}Modifier") for name in ("No", "Shift", "Control"))


def strike(widget, place, gives, held=NONE, platform=sys.platform):
    """The key that a US keyboard calls `place`, on a layout where it gives another character."""
    code = next(code for code, key in us_keys(platform).items() if key == place)
    native = (1, code) if platform == "darwin" else (code, 0)
    for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
        event = QKeyEvent(kind, ord(gives.upper()), held, *native, 0, "" if held == CTRL else gives)
        QApplication.sendEvent(widget.window().windowHandle(), event)


def test_the_codes_are_those_that_each_system_documents():
    assert [us_keys("linux")[code] for code in (10, 19, 24, 38, 46, 58)] == list("10QALM")
    assert [us_keys("win32")[code] for code in (0x02, 0x0B, 0x10, 0x1E, 0x26, 0x32)] == list("10QALM")
    assert [us_keys("darwin")[code] for code in (0x12, 0x1D, 0x0C, 0x00, 0x25, 0x2E)] == list("10QALM")
    assert {len(set(us_keys(platform).values())) for platform in ("linux", "win32", "darwin")} == {36}


@pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
@pytest.mark.parametrize(
    ("place", "gives", "held", "means"),
    [
        ("A", "ф", NONE, "A"),  # Russian
        ("Q", ";", NONE, "Q"),  # Greek
        ("T", "א", NONE, "T"),  # Hebrew
        ("2", "é", NONE, "2"),  # AZERTY
        ("2", "2", SHIFT, "2"),
        ("Q", "a", NONE, "A"),
        ("M", ",", NONE, ","),
        ("7", "/", SHIFT, "/"),  # German
        ("E", "ğ", NONE, "Ğ"),  # Turkish F, which has its own E
    ],
)
def test_a_key_means_its_letter_or_digit_and_still_types_its_text(
    qtbot, monkeypatch, platform, place, gives, held, means
):
    keys = []

    class Box(QLineEdit):
        def keyPressEvent(self, event):
            keys.append(chr(event.key()))
            super().keyPressEvent(event)

    monkeypatch.setattr(keyboard_layouts, "sys", type("Sys", (), {"platform": platform}))
    follow_any_layout()
    qtbot.addWidget(box := Box())
    box.show()
    box.activateWindow()
    qtbot.waitUntil(box.hasFocus)
    strike(box, place, gives, held, platform)
    assert (keys, box.text()) == ([means], gives)


def test_a_move_is_taken_on_a_russian_layout(user):
    page = user.sample("tornado")
    strike(page, "Q", "й")
    user.wait()
    assert page.controller.view.scene.outcome is not None


def test_shortcuts_work_on_azerty_and_russian(user):
    strike(user.window, "2", "é", CTRL)
    user.wait()
    assert user.context.settings.page == list(IN_THE_SIDEBAR)[1]
    strike(user.window, "K", "л", CTRL)
    user.wait()
    assert user.dialog is not None
