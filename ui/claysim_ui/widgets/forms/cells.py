"""The widget for one field of a form: its label, its input and its error message."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from claysim.sheets import Form, Sheet, Slot
from claysim_ui.kit.layouts import STRETCH, column
from claysim_ui.kit.text import Elided, ProblemLabel
from claysim_ui.widgets.forms.inputs import Input


class FieldCell(QWidget):
    edited = Signal(str, str, object)  # the key, the text, the undo merge key

    def __init__(self, slot: Slot) -> None:
        super().__init__()
        self.key = slot.key
        self.problem = ProblemLabel()

    def show_form(self, form: Form, *, afresh: bool) -> None:
        raise NotImplementedError

    def show_problem(self, problem: str) -> None:
        self.problem.say(problem)

    def accept(self) -> None:
        """Clear the error, because the text last sent was valid."""
        self.show_problem("")


class ValueCell(FieldCell):
    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.input = Input(slot.field)
        self.input.typed.connect(lambda text, merge_key: self.edited.emit(self.key, text, merge_key))
        self._label = Elided(slot.field.label, "field")
        self.setLayout(column(self._label, self.input.widget, self.problem, STRETCH, gap=4))
        self.setFocusProxy(self.input.widget)

    def show_form(self, form: Form, *, afresh: bool) -> None:
        self._label.setText(form.label(self.key))
        self.input.widget.setAccessibleName(form.label(self.key))
        self.input.show(form.cell(self.key), afresh=afresh)
        if isinstance(form, Sheet):
            self.input.hint(form.implied().get(self.key, ""))
        if afresh:
            self.show_problem("")

    def show_problem(self, problem: str) -> None:
        super().show_problem(problem)
        self.input.mark(problem)
