"""A list on a form, such as spells or items: a line of inputs for each entry, and a line to add more."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from claysim.errors import Refused
from claysim.sheets import BadFields, Field, Form, Number, Row, Rows, Slot, Switch
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.inputs import LineEdit
from claysim_ui.kit.layouts import Flow, column, row
from claysim_ui.kit.text import Elided
from claysim_ui.theme.look import look
from claysim_ui.widgets.forms.cells import FieldCell
from claysim_ui.widgets.forms.inputs import Input


def _share(key: str, field: Field) -> int:
    return 9 if key == "name" else 5 if isinstance(field, Number | Switch) else 8


class _Line(QWidget):
    typed = Signal(str, str, object)

    def __init__(self, shape: type[Row]) -> None:
        super().__init__()
        self.inputs = {key: Input(slot.field) for key, slot in shape.slots().items()}
        self.remove = Button("Remove", "x", role="flat", bare=True)
        line = row(gap=6)
        for key, each in self.inputs.items():
            each.typed.connect(partial(self.typed.emit, key))
            policy = each.widget.sizePolicy()
            policy.setHorizontalPolicy(policy.Policy.Ignored)
            policy.setRetainSizeWhenHidden(True)
            each.widget.setSizePolicy(policy)
            line.addWidget(each.widget, _share(key, shape.slots()[key].field))
        line.addWidget(self.remove)
        self.setLayout(line)

    def show_row(self, entry: Row, *, afresh: bool) -> None:
        self.remove.relabel(f"Remove {entry.name}")
        for key, each in self.inputs.items():
            each.show(entry.cell(key), afresh=afresh)
            each.widget.setAccessibleName(f"{entry.name}: {entry.label(key)}")
            each.widget.setHidden(not entry.shows(key))


class RowsCell(FieldCell):
    def __init__(self, slot: Slot, field: Rows) -> None:
        super().__init__(slot)
        self._field = field
        self._rows: tuple[Row, ...] = ()
        self._before: tuple[object, tuple[Row, ...]] = None, ()  # a merge key, and the list as it began
        self._offered: list[Row] | None = None
        self.lines: list[_Line] = []
        self._list = column(gap=6)
        self._headings = QWidget()
        labels = ((Elided(s.field.label, "field"), _share(key, s.field)) for key, s in field.row.slots().items())
        self._headings.setLayout(row(*labels, look.px(28) + 6, gap=6))
        self.adder = LineEdit(f"Add to {field.label.lower()}", f"Add one, such as {field.example}", own_undo=True)
        self.adder.returnPressed.connect(lambda: self._add(self.adder.text()))
        self.adder.textEdited.connect(lambda: self.show_problem(""))
        self._known = Flow()
        label = () if field.label == field.section else (Elided(field.label, "field"),)
        self.setLayout(column(*label, self._headings, self._list, self.adder, self.problem, self._known, gap=6))
        self.setFocusProxy(self.adder)

    def show_form(self, form: Form, *, afresh: bool) -> None:
        self._show(getattr(form, self.key), afresh=afresh)
        if afresh:
            self.show_problem("")

    def accept(self) -> None:
        """Keep any error showing: this cell validates its own rows, and sends only valid lists."""

    def _show(self, rows: tuple[Row, ...], *, afresh: bool) -> None:
        afresh = afresh or len(rows) != len(self.lines)
        self._rows = rows
        while len(self.lines) > len(rows):
            line = self.lines.pop()
            line.hide()
            line.deleteLater()
        while len(self.lines) < len(rows):
            line = _Line(self._field.row)
            line.typed.connect(partial(self._retype, len(self.lines)))
            line.remove.clicked.connect(partial(self._remove, len(self.lines)))
            self.lines.append(line)
            self._list.addWidget(line)
        for line, entry in zip(self.lines, rows, strict=True):
            line.show_row(entry, afresh=afresh)
        self._headings.setHidden(not rows)
        held = {entry.name.casefold() for entry in rows}
        if (offered := [known for known in self._field.known if known.name.casefold() not in held]) != self._offered:
            self._offered = offered
            self._known.refill(
                Button(known.name, "plus", partial(self._add, self._field.write((known,))), role="chip")
                for known in offered
            )

    def _add(self, text: str) -> None:
        if not text.strip():
            return
        try:
            rows = self._field.read(f"{self._field.write(self._rows)}; {text}")
        except Refused as refusal:
            self.show_problem(str(refusal))
            return
        self.adder.clear()
        self.adder.setFocus()
        self._send(rows, None)

    def _remove(self, place: int, *_: object) -> None:
        if self.lines[place].remove.hasFocus():
            self.adder.setFocus()
        self._send(self._rows[:place] + self._rows[place + 1 :], None)

    def _retype(self, place: int, key: str, text: str, merge_key: object) -> None:
        entry, each = self._rows[place], self.lines[place].inputs[key]
        if merge_key is None or merge_key is not self._before[0]:
            self._before = merge_key, self._rows
        try:
            rows = (*self._rows[:place], entry.edited(key, text), *self._rows[place + 1 :])
            if len(self._field.read(self._field.write(rows))) < len(rows):
                raise BadFields({key: "is listed already"})
        except Refused as refusal:
            why = "; ".join(refusal.problems.values()) if isinstance(refusal, BadFields) else str(refusal)
            each.mark(why)
            self.show_problem(f"{entry.label(key)}: {why}")
            # The 1 typed on the way to a bad 1x was never meant, so the list goes back to how it stood.
            self.edited.emit(self.key, self._field.write(self._before[1]), merge_key)
            return
        each.mark("")
        self._send(rows, merge_key)

    def _send(self, rows: tuple[Row, ...], merge_key: object) -> None:
        self.show_problem("")
        self._show(rows, afresh=False)
        self.edited.emit(self.key, self._field.write(rows), merge_key)
