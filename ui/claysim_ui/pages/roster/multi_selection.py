"""The panels that replace the sheet editor when several sheets are selected, or those in the bin."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from claysim.library.rosters.bulk import holds_a_number
from claysim.library.rosters.edits import AnyEntry
from claysim.sheets import Recorded, Sheet
from claysim.sheets.form import COMMON_FIELDS
from claysim.text import counted
from claysim_ui.kit.buttons import ENTER, Button
from claysim_ui.kit.inputs import Picker
from claysim_ui.kit.layouts import STRETCH, clear, column, row
from claysim_ui.kit.pictures import EmptyState
from claysim_ui.kit.text import Elided, Label
from claysim_ui.pages.roster.labels import LabelsRow
from claysim_ui.widgets.forms.inputs import Input

_NAMED = 12


def _names(entries: Sequence[AnyEntry]) -> str:
    names = ", ".join(entry.sheet.name[:40] for entry in entries[:_NAMED])
    return names + (f" and {len(entries) - _NAMED:,} more" if len(entries) > _NAMED else "")


class MultiSelectionPanel(QWidget):
    """Edits all the selected sheets. `tools` is a layout beside the heading, for the page's buttons."""

    field_set = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self._sheet: Sheet | None = None
        self.heading, self._names, self.labels = Elided("", "title"), Label("", "quiet", wrap=True), LabelsRow()
        self.field, self._value = Picker("The field to set", {}), row()
        self.field.chosen.connect(self._offer_input)
        self.apply = Button("Set for all", does=lambda: self.field_set.emit(self.field.value, self.input.text))
        self.tools = row()
        self._hint = Label(
            "+200 adds to each, and -200 subtracts. To set a number below zero, type =-2.", "quiet", wrap=True
        )
        setting = row((self.field, 1), (self._value, 1), self.apply)
        self.setLayout(
            column(
                row((self.heading, 1), self.tools),
                self._names,
                8,
                Label("Tags and parties", "capitals"),
                self.labels,
                8,
                Label("Change them all", "capitals"),
                setting,
                self._hint,
                STRETCH,
                margin=(18, 18, 14, 14),
            )
        )

    def show_entries(self, entries: Sequence[AnyEntry]) -> None:
        self.heading.setText(counted(len(entries), "sheet"))
        self._names.setText(_names(entries))
        self.labels.show_entries(entries)
        same, self._sheet = type(self._sheet) is type(entries[0].sheet), entries[0].sheet
        slots = (slot for slot in self._sheet.slots().values() if not isinstance(slot.field, Recorded))
        keys = [slot.key for slot in slots if slot.key not in ("name", *COMMON_FIELDS) and self._sheet.shows(slot.key)]
        before = self.field.value
        self.field.offer({key: self._sheet.slots()[key].field.label for key in keys})
        self.apply.setEnabled(bool(keys))
        if keys and not (same and before == self.field.value):
            self._offer_input()

    def clear_sum(self) -> None:
        """Empty the box if it holds something to add, so that a second press cannot add it again."""
        if self._hint.isVisible() and self.input.text.strip().startswith(("+", "-", "−")):
            self.input.show("", afresh=True)

    def _offer_input(self) -> None:
        assert self._sheet is not None
        clear(self._value)
        self.input = Input(self._sheet.slots()[self.field.value].field)
        self.input.show(self._sheet.cell(self.field.value), afresh=True)
        self._value.addWidget(self.input.widget)
        is_number = holds_a_number(self._sheet, self.field.value)
        self._hint.setVisible(is_number)
        if is_number and self.input.text.startswith("-"):
            self.input.show(f"={self.input.text}", afresh=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.apply.click()
        else:
            event.ignore()


class BinPanel(EmptyState):
    def __init__(self) -> None:
        self.restore, self.discard = Button("Restore", "archive-restore"), Button("Discard", "trash")
        self.leave = Button("Leave the bin")
        super().__init__("trash", self.restore, self.discard, self.leave)

    def show_entries(self, entries: Sequence[AnyEntry]) -> None:
        self.say(_names(entries) or "The bin", "Deleted sheets wait here until you discard them.")
        for button in (self.restore, self.discard):
            button.setEnabled(bool(entries))
