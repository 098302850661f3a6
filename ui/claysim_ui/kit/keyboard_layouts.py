"""Makes the app's letter and digit keys work on any keyboard layout.

A key that gives a letter of another alphabet, or anything but a digit in the row of digits, is passed on as the key in
that place on a US keyboard. It keeps its text, so it types what it always did.
"""

import sys
from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow

Modifier = Qt.KeyboardModifier

_ROWS = ("1234567890", "QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM")
_FIRST_SCAN_CODES = (2, 16, 30, 44)  # of each row, on Windows; X11 and Wayland add 8
# The kVK_ANSI constants of Apple's Events.h, row by row.
_MAC_CODES = (
    (18, 19, 20, 21, 23, 22, 26, 28, 25, 29),
    (12, 13, 14, 15, 17, 16, 32, 34, 31, 35),
    (0, 1, 2, 3, 5, 4, 38, 40, 37),
    (6, 7, 8, 9, 11, 45, 46),
)
_LAST_LATIN = 0x2FF
# Greek and Hebrew have punctuation where Q and W would be.
_PUNCTUATION = {(ord(";"), "Q"), (ord("/"), "Q"), (ord("'"), "W")}


@cache
def follow_any_layout() -> None:
    """Translate the keys of each window that takes the focus from now on."""
    app = QGuiApplication.instance()
    assert isinstance(app, QGuiApplication)
    translator = _Translator(app)
    app.focusWindowChanged.connect(translator.watch)
    translator.watch(app.focusWindow())


@cache
def us_keys(platform: str) -> dict[int, str]:
    """Return the letter or digit that a US keyboard has at each of a platform's key codes."""
    shift = 0 if platform == "win32" else 8
    codes: Iterable[Iterable[int]] = (range(first + shift, first + shift + 10) for first in _FIRST_SCAN_CODES)
    rows = zip(_MAC_CODES if platform == "darwin" else codes, _ROWS, strict=True)
    return {code: key for numbers, keys in rows for code, key in zip(numbers, keys, strict=False)}


def _meant(event: QKeyEvent) -> int:
    """Return the key that a press stands for."""
    key, held = event.key(), event.modifiers()
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    there = us_keys(sys.platform).get(code, "")
    if not there or key >= Qt.Key.Key_Escape or held & (Modifier.AltModifier | Modifier.GroupSwitchModifier):
        return key
    if there.isdigit():
        return key if held & Modifier.ShiftModifier or ord("0") <= key <= ord("9") else ord(there)
    return ord(there) if key > _LAST_LATIN or (key, there) in _PUNCTUATION else key


class _Translator(QObject):
    def watch(self, window: QWindow | None) -> None:
        if window is not None:
            window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.ShortcutOverride:
            return False
        if (key := _meant(event)) == event.key():
            return False
        # With no native codes, Qt matches shortcuts against the new key, and it is not translated again.
        QGuiApplication.sendEvent(
            window, QKeyEvent(event.type(), key, event.modifiers(), event.text(), event.isAutoRepeat())
        )
        return True
