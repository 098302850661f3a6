"""A battle's options, folded away until they are wanted."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from claysim.engine.ruleset import AnyRuleset
from claysim.errors import Refused
from claysim.sheets import Form
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.inputs import Picker
from claysim_ui.kit.layouts import column, framed, row
from claysim_ui.kit.text import Elided, Label
from claysim_ui.widgets.forms.editor import DraftEditor

_EVERYONE = ""


def describe_options(form: type[Form], options: Mapping[str, str]) -> str:
    """Return one line that lists options by their labels. A key such as "Orc.key" holds for that fighter only."""
    parts = []
    for typed, text in options.items():
        whom, _, key = typed.rpartition(".")
        label = form.slots()[key].field.label
        parts.append(f"{f'{whom}, {label}' if whom else label}: {text or 'none'}")
    return " · ".join(parts)


class OptionsEditor(QWidget):
    changed = Signal()
    unfolded = Signal()

    def __init__(
        self, ruleset: AnyRuleset, saved: Mapping[str, str] | None = None, leave_out: Sequence[str] = ()
    ) -> None:
        super().__init__()
        self._leave_out = leave_out
        self._form_type: type[Form] = ruleset.options
        self._each = [key for key, slot in self._form_type.slots().items() if slot.field.each]
        self._cells: dict[str, dict[str, str]] = {_EVERYONE: {}}  # those that differ, by whom they hold for
        self._names: list[str] = []
        saved = {key: text for key, text in ruleset.window_options.items() if key not in leave_out} | dict(saved or {})
        with suppress(Refused, KeyError):  # house rules from another version may no longer fit
            cells: dict[str, dict[str, str]] = {_EVERYONE: {}}
            for typed, text in saved.items():
                whom, _, key = typed.rpartition(".")
                self._form_type.from_cells({key: text})
                cells.setdefault(whom, {})[key] = text
            self._cells = cells
        title = "House rules" if ruleset.house_rules else "Options"
        self.fold = Button(title, "chevron-right", self.toggle, role="flat")
        self._summary = Elided("", "quiet")
        self._reset = Button("Reset", does=self.reset, role="link")
        self.whom = Picker("Whom the options hold for", {_EVERYONE: "The whole fight"})
        self.whom.chosen.connect(self._load)
        self._whom_row = framed(row(Label("These hold for", "field"), (self.whom, 1)))
        self.editor: DraftEditor | None = None
        self._inside = column(self._whom_row, gap=12)
        self._body = framed(self._inside)
        self.setLayout(column(row(self.fold, (self._summary, 1), self._reset), self._body, gap=4))
        self._body.hide()
        self._whom_row.hide()
        self._describe()
        if not self._form_type.slots():
            self.hide()

    def options(self) -> dict[str, str]:
        """As a `Lineup` takes them. Refuses while a field is marked wrong."""
        if self.editor is not None and (cell := self.editor.first_problem()) is not None:
            raise Refused(f"{self.editor.form.label(cell.key)}: {cell.problem.text()}")
        return self._flattened()

    def set_fighters(self, names: Sequence[str]) -> None:
        """Those who can be given options of their own."""
        self._names = list(names) if self._each and len(names) > 1 else []
        before = self.whom.value
        self.whom.offer({_EVERYONE: "The whole fight"} | {name: f"Only {name}" for name in self._names})
        self._whom_row.setVisible(bool(self._names))
        if self.whom.value != before:
            self._load()
        self._describe()

    def toggle(self) -> None:
        opening = self._body.isHidden()
        if self.editor is None:
            self.editor = DraftEditor(self._form(_EVERYONE), leave_out=self._leave_out, narrowest=138)
            self.editor.changed.connect(self._store_edits)
            self._inside.addWidget(self.editor)
            self.editor.show()
            self._load()
        self._body.setVisible(opening)
        self.fold.relabel(self.fold.accessibleName(), "chevron-down" if opening else "chevron-right")
        self.unfolded.emit()

    def fold_away(self) -> None:
        if not self._body.isHidden():
            self.toggle()

    def reset(self) -> None:
        self._cells = {_EVERYONE: {}}
        self._load()
        self._describe()
        self.changed.emit()

    def _flattened(self) -> dict[str, str]:
        own = {f"{name}.{key}": text for name in self._names for key, text in self._cells.get(name, {}).items()}
        return self._cells[_EVERYONE] | own

    def _form(self, whom: str) -> Form:
        return self._form_type.from_cells(self._cells[_EVERYONE] | self._cells.get(whom, {}))

    def _load(self) -> None:
        if self.editor is not None:
            whom = self.whom.value
            self.editor.start_from(self._form(whom), self._each if whom else None)

    def _store_edits(self) -> None:
        assert self.editor is not None
        whom = self.whom.value
        usual = (self._form(_EVERYONE) if whom else self._form_type.from_cells({})).cells()
        self._cells[whom] = {key: text for key, text in self.editor.form.cells().items() if text != usual[key]}
        self._describe()
        self.changed.emit()

    def _describe(self) -> None:
        summary = describe_options(self._form_type, self._flattened())
        self._summary.setText(summary)
        self._reset.setVisible(bool(summary))
