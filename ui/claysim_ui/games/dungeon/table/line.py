"""The box in which a turn is typed. While it is empty, more of its keys pick things on the table."""

import time

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent

from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.inputs import LineEdit

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_ERASING_SECONDS = 1.0  # so that one Backspace too many does not undo a turn
_UP_OR_DOWN: dict[int, int] = {_Key.Key_Up: -1, _Key.Key_Down: 1}
_SIDEWAYS: dict[int, int] = {_Key.Key_Left: -1, _Key.Key_Right: 1}
_PAGES: dict[int, int] = {_Key.Key_PageUp: -1, _Key.Key_PageDown: 1}


class TurnLine(LineEdit):
    entered = Signal(str)
    target_moved = Signal(int, bool)  # by how many, and whether to pick it beside the others
    actor_moved = Signal(int)
    option_moved = Signal(int)
    option_chosen = Signal(int)
    spaced = Signal()
    escaped = Signal()
    menu_wanted = Signal()

    def __init__(self) -> None:
        super().__init__("This turn")
        self._erased = 0.0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held, text = event.key(), event.modifiers(), self.text()
        if key in ENTER and held & _Modifier.ControlModifier:
            self.entered.emit("next")
        elif key in ENTER:
            with QSignalBlocker(self):  # no preview of the empty line, as the turn is about to change
                self.clear()
            self.entered.emit(text)
        elif key in _UP_OR_DOWN:
            self.target_moved.emit(_UP_OR_DOWN[key], bool(held & _Modifier.ShiftModifier))
        elif key in _PAGES:
            self.actor_moved.emit(_PAGES[key])
        elif held & _Modifier.AltModifier and not held & _Modifier.ControlModifier and _Key.Key_1 <= key <= _Key.Key_9:
            self.option_chosen.emit(key - _Key.Key_1)
        elif key == _Key.Key_Menu or (key == _Key.Key_M and held & _Modifier.ControlModifier):
            self.menu_wanted.emit()
        elif key == _Key.Key_Escape:
            self.clear() if text else self.escaped.emit()
        elif text:
            self._erased = time.monotonic() if key == _Key.Key_Backspace else 0.0
            super().keyPressEvent(event)
        else:
            self._press_while_empty(event)

    def _press_while_empty(self, event: QKeyEvent) -> None:
        if event.key() in _SIDEWAYS:
            self.option_moved.emit(_SIDEWAYS[event.key()])
        elif event.key() == _Key.Key_Space:
            self.spaced.emit()
        elif event.key() != _Key.Key_Backspace:
            super().keyPressEvent(event)
        elif time.monotonic() - self._erased < _ERASING_SECONDS:
            self._erased = time.monotonic()
        else:
            event.ignore()  # the page undoes
