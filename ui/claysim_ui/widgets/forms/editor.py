"""Editors for a whole form, laid out in sections."""

from collections.abc import Collection

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from claysim.sheets import BadFields, Form, Recorded, Rows, Slot, Text
from claysim_ui.kit.layouts import Tiles, column
from claysim_ui.kit.text import Label
from claysim_ui.widgets.forms.cells import FieldCell, ValueCell
from claysim_ui.widgets.forms.rows import RowsCell


def _is_long_text(slot: Slot) -> bool:
    return isinstance(slot.field, Text) and slot.field.lines


class _Section(QWidget):
    def __init__(self, title: str, slots: list[Slot], narrowest: int) -> None:
        super().__init__()
        self.cells = [RowsCell(slot, slot.field) if isinstance(slot.field, Rows) else ValueCell(slot) for slot in slots]
        self._wide = [
            cell
            for cell, slot in zip(self.cells, slots, strict=True)
            if isinstance(slot.field, Rows) or _is_long_text(slot)
        ]
        self._tiles = Tiles(narrowest, gap=10, most=5, fill=False)
        for cell in self.cells:
            cell.setParent(self._tiles)
            cell.hide()
        heading = (Label(title, "capitals"),) if title else ()
        self.setLayout(column(*heading, self._tiles, *self._wide))

    def show_only(self, keys: Collection[str]) -> None:
        shown = [cell for cell in self.cells if cell.key in keys]
        self._tiles.set_widgets(cell for cell in shown if cell not in self._wide)
        self._tiles.setHidden(not self._tiles.widgets)
        for cell in self._wide:
            cell.setHidden(cell not in shown)
        self.setHidden(not shown)


class FormEditor(QWidget):
    """An editor that shows a form and emits what is typed. Its owner validates the text."""

    edited = Signal(str, str, object)  # the key, the text, the undo merge key

    def __init__(self, shape: type[Form], *, leave_out: Collection[str] = (), narrowest: int = 124) -> None:
        super().__init__()
        groups: dict[tuple[str, bool], list[Slot]] = {}
        for key, slot in shape.slots().items():
            if key not in leave_out and not isinstance(slot.field, Recorded):
                groups.setdefault((slot.field.section, _is_long_text(slot)), []).append(slot)
        self._sections = [_Section(title, slots, narrowest) for (title, _), slots in groups.items()]
        self.cells: dict[str, FieldCell] = {cell.key: cell for section in self._sections for cell in section.cells}
        for cell in self.cells.values():
            cell.edited.connect(self.edited)
        self.setLayout(column(*self._sections, gap=16))

    def show_form(self, form: Form, *, afresh: bool = False, only: Collection[str] | None = None) -> None:
        """Show a form's values. `afresh` also drops half-typed and invalid text."""
        for cell in self.cells.values():
            cell.show_form(form, afresh=afresh)
        shown = {key for key in self.cells if form.shows(key) and (only is None or key in only)}
        for section in self._sections:
            section.show_only(shown)

    def show_validation(self, key: str, bad: BadFields | None) -> None:
        """Show what was wrong with the text last sent for a field, or clear the error if `bad` is None."""
        if (cell := self.cells.get(key)) is None:
            return
        if bad is None:
            cell.accept()
        else:
            cell.show_problem("; ".join(bad.problems.values()))

    def first_problem(self) -> FieldCell | None:
        shown = (cell for cell in self.cells.values() if cell.isVisibleTo(self))
        return next((cell for cell in shown if not cell.problem.isHidden()), None)


class DraftEditor(FormEditor):
    """An editor that validates its own form, such as a battle's options, and keeps the last valid one."""

    changed = Signal()

    def __init__(self, form: Form, *, leave_out: Collection[str] = (), narrowest: int = 124) -> None:
        super().__init__(type(form), leave_out=leave_out, narrowest=narrowest)
        self.edited.connect(self._edit)
        self.start_from(form)

    def start_from(self, form: Form, only: Collection[str] | None = None) -> None:
        self.form, self._only = form, only
        self.show_form(form, afresh=True, only=only)

    def _edit(self, key: str, text: str) -> None:
        try:
            self.form = self.form.edited(key, text)
        except BadFields as bad:
            self.show_validation(key, bad)
        else:
            self.show_validation(key, None)
            self.show_form(self.form, only=self._only)
            self.changed.emit()
