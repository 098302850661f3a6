"""Dialogs that ask for something, try it, and stay open with the reason if it is refused."""

from collections.abc import Awaitable, Callable

from PySide6.QtWidgets import QLayout, QWidget

from claysim.errors import Refused
from claysim.sheets import Form
from claysim_ui.core.context import AppContext
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.kit.dialogs import Dialog
from claysim_ui.kit.inputs import LineEdit, TextBox
from claysim_ui.kit.layouts import STRETCH, column, framed, scrolled
from claysim_ui.kit.text import Label
from claysim_ui.widgets.forms.editor import DraftEditor

_NARROWEST = 160  # so that a drop-down list shows a few words whole
_FEW_FIELDS = 12  # a form with more scrolls


def labelled(control: QWidget) -> QLayout:
    """Return a control with its accessible name as a label above it."""
    return column(Label(control.accessibleName(), "field"), control, gap=4)


class Attempt(Dialog):
    def __init__(self, parent: QWidget, context: AppContext, title: str, *, yes: str, width: int = 460) -> None:
        super().__init__(parent, title, yes=yes, width=width)
        self.context = context
        self._attempting = JobSlot(context, self)

    async def attempt(self) -> None:
        """Do what was asked, or raise `Refused`."""
        raise NotImplementedError

    def confirm(self) -> None:
        if not self._attempting.running:
            self._attempting.start(self._try())

    async def _try(self) -> None:
        try:
            await self.attempt()
        except Refused as refusal:
            self.problem.say(str(refusal))
        else:
            self.accept()


class AskForm(Attempt):
    def __init__(
        self, parent: QWidget, context: AppContext, title: str, form: Form, then: Callable[[Form], Awaitable[object]]
    ) -> None:
        super().__init__(parent, context, title, yes="Apply")
        self.editor, self._then = DraftEditor(form, narrowest=_NARROWEST), then
        if len(form.slots()) <= _FEW_FIELDS:
            self.set_body(self.editor)
            return
        area = scrolled(framed(column(self.editor, STRETCH, gap=0, margin=(0, 0, 4, 0))))
        area.setMinimumHeight(260)
        self.set_body((area, 1))
        self.grow_for(area)

    async def attempt(self) -> None:
        if (cell := self.editor.first_problem()) is not None:
            cell.setFocus()
            raise Refused("Mend the marked field first.")
        await self._then(self.editor.form)


class AskText(Attempt):
    def __init__(
        self,
        parent: QWidget,
        context: AppContext,
        title: str,
        then: Callable[[str], Awaitable[object]],
        *,
        yes: str,
        advice: str,
        hint: str = "",
        lines: int = 1,
    ) -> None:
        super().__init__(parent, context, title, yes=yes, width=460 if lines == 1 else 560)
        self._then = then
        self.box = (
            TextBox(title, hint, lines=lines, own_undo=True) if lines > 1 else LineEdit(title, hint, own_undo=True)
        )
        self.set_body(Label(advice, "quiet", wrap=True), self.box)
        self.box.setFocus()

    async def attempt(self) -> None:
        await self._then(self.box.text() if isinstance(self.box, LineEdit) else self.box.toPlainText())
