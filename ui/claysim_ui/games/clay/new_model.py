"""The dialog in which a referee describes a real model, without leaving the seating."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from claysim.errors import Refused
from claysim.library.battles.lineup import LineupEntry
from claysim.rulesets.clay import ClayORama
from claysim.rulesets.clay.sheet import Claydonian
from claysim_ui.core.context import AppContext
from claysim_ui.dialogs.prompts import Attempt
from claysim_ui.games.clay.model_panel import ModelPanel
from claysim_ui.kit.layouts import STRETCH, column, framed, scrolled
from claysim_ui.theme.look import look
from claysim_ui.widgets.forms.editor import DraftEditor

_ASKED = ("name", "colour", "legs", "limbs", "missiles", "power", "power_name", "power_text")


class NewModelDialog(Attempt):
    """Adds the model to the roster, and gives its entry to `seat`."""

    def __init__(
        self, parent: QWidget, context: AppContext, sheet: Claydonian, seat: Callable[[LineupEntry], None]
    ) -> None:
        super().__init__(parent, context, "A new model", yes="Seat it", width=620)
        self._seat = seat
        self.model = ModelPanel()
        self.editor = DraftEditor(sheet, leave_out=Claydonian.slots().keys() - _ASKED, narrowest=150)
        self.editor.changed.connect(self._show_figures)
        self.model.edited.connect(self.editor.edited)
        area = scrolled(framed(column(self.editor, STRETCH, gap=0, margin=(0, 0, 4, 0))))
        area.setMinimumHeight(look.px(160))
        self.set_body(self.model, (area, 1))
        self._show_figures()
        self.grow_for(area)
        self.editor.cells["name"].setFocus()

    async def attempt(self) -> None:
        if (cell := self.editor.first_problem()) is not None:
            cell.setFocus()
            raise Refused("Mend the marked field first.")
        sheet = self.editor.form
        assert isinstance(sheet, Claydonian)
        entry = await self.context.call(lambda library: library.roster(ClayORama.id).add(sheet))
        self._seat(LineupEntry(entry.sheet, sheet_id=entry.id))

    def _show_figures(self) -> None:
        assert isinstance(self.editor.form, Claydonian)
        self.model.show_figures(self.editor.form)
