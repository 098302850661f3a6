"""The widget for a number on the adventure sheet."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from claysim_ui.kit.buttons import Button
from claysim_ui.kit.inputs import LineEdit, set_wrong
from claysim_ui.kit.layouts import column, row
from claysim_ui.kit.text import Elided, ProblemLabel, set_tip

_STEPS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


class Stepper(QFrame):
    """A number with − and + buttons. Type `-3` or `+2` to change it, or `9` to set it; Enter or leaving applies it."""

    stepped = Signal(str)  # by how much, with its sign
    typed = Signal(str)

    def __init__(self, *, large: bool) -> None:
        super().__init__()
        self.setProperty("role", "raised")
        self._value = 0
        self._label = Elided("", "capitals" if large else "field")  # a counter's name stays as it was typed
        self.entry, self.problem = LineEdit("", role="score" if large else "tally"), ProblemLabel()
        self.less = Button("", "minus", lambda: self.stepped.emit("-1"), role="flat", bare=True)
        self.more = Button("", "plus", lambda: self.stepped.emit("+1"), role="flat", bare=True)
        for button in (self.less, self.more):
            # The arrow keys do their work, and each would be one more stop on the way through the sheet.
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for widget in (self._label, self.entry):
            widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
        set_tip(self.entry, "Type a number, or a change such as -3. Up and Down step it.")
        self.entry.editingFinished.connect(self._finish)
        self.under = row(gap=2)
        steps = row(self.less, (self.entry, 1), self.more, gap=0)
        self.setLayout(column(self._label, steps, self.under, self.problem, gap=0, margin=(6, 8, 6, 4)))

    def show_value(self, label: str, value: int, *, afresh: bool) -> None:
        self._value = value
        self._label.setText(label)
        self.entry.setAccessibleName(label)
        self.less.relabel(f"{label} down by 1")
        self.more.relabel(f"{label} up by 1")
        if afresh:
            self.show_problem("")
        if afresh or not (self.entry.isModified() or self.entry.property("wrong")):
            self._show_it()

    def show_problem(self, why: str) -> None:
        self.problem.say(why)
        set_wrong(self.entry, bool(why))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and self.entry.hasFocus():
            self.stepped.emit(f"{_STEPS[event.key()]:+}")
        else:
            event.ignore()

    def _show_it(self) -> None:
        if self.entry.text() != str(self._value):
            self.entry.setText(str(self._value))
            if self.entry.hasFocus():
                self.entry.selectAll()

    def _finish(self) -> None:
        if not self.entry.isModified():
            return
        text = self.entry.text().strip()
        self.entry.setModified(False)
        self.show_problem("")
        if text.startswith(("+", "-", "−")):
            self._show_it()
            self.stepped.emit(text)
        elif text != str(self._value):
            self.typed.emit(text)
