"""Picking the numbers that a sweep varies."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from claysim.analysis.sweep import Axis, Variable
from claysim.errors import Refused
from claysim_ui.kit.inputs import LineEdit, Picker, set_wrong
from claysim_ui.kit.layouts import column, row
from claysim_ui.kit.text import Label, set_tip

_Key = tuple[int | None, str, bool]


class AxisEditor(QWidget):
    def __init__(self, name: str, place: int, *, optional: bool = False) -> None:
        """Until the user picks, it has the number in this `place` on the sheet of the fighter in this `place`."""
        super().__init__()
        self._place, self._optional = place, optional
        self._variables: dict[_Key, Variable] = {}
        self._picked = self._typed = False
        self.picker = Picker(f"{name}: the number to vary", {})
        self.values = LineEdit(f"{name}: its values", "7..12", own_undo=True)
        set_tip(self.values, "A range such as 7..12 or 10..30 by 5, or a list such as 6, 8, 12")
        self.picker.chosen.connect(self._chosen)
        self.values.textEdited.connect(self._edited)
        self.setLayout(column(Label(name, "field"), row((self.picker, 3), (self.values, 2)), gap=4))

    def offer(self, variables: Sequence[Variable]) -> None:
        before = self.picker.value
        self._variables = {(each.fighter, each.key, each.on_sheet): each for each in variables}
        labels: dict[_Key | None, str] = {key: each.label for key, each in self._variables.items()}
        self.picker.offer(labels | ({None: "Nothing"} if self._optional else {}))
        if not self._picked:
            own = [key for key in self._variables if key[0] == self._place] or list(self._variables)
            self.picker.set_value(own[min(self._place, len(own) - 1)] if own else None)
        if not self._typed or self.picker.value != before:
            self._suggest()

    def axis(self) -> Axis | None:
        if (variable := self._variables.get(self.picker.value)) is None:
            return None
        try:
            return Axis.read(variable, self.values.text())
        except Refused:
            set_wrong(self.values, True)
            raise

    def _chosen(self) -> None:
        self._picked = True
        self._suggest()

    def _edited(self) -> None:
        self._picked = self._typed = True
        set_wrong(self.values, False)

    def _suggest(self) -> None:
        variable, self._typed = self._variables.get(self.picker.value), False
        self.values.setText("" if variable is None else variable.suggested_range())
        self.values.setEnabled(variable is not None)
        set_wrong(self.values, False)
