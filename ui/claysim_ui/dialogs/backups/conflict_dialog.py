"""The dialog that compares a file with a sync tool's copy of it, and keeps one of the two."""

from functools import partial

from PySide6.QtWidgets import QWidget

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.backups.conflict_copies import CopyComparison, compare_copy, copies, keep
from claysim_ui.core.context import AppContext
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.dialogs.backups.change_list import ChangeList
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import Dialog
from claysim_ui.kit.layouts import column, framed
from claysim_ui.kit.text import Label
from claysim_ui.theme.look import look

_ADVICE = (
    "Each line goes from the version in use to the copy. Nothing is lost either way: the copy moves to the library’s "
    "“conflicts” folder, and the version in use is backed up before it is replaced."
)


def _first_copy(library: Library) -> tuple[CopyComparison, int] | None:
    found = copies(library)
    return (compare_copy(library, found[0]), len(found)) if found else None


class ConflictDialog(Dialog):
    """Goes through the conflict copies one at a time, and closes after the last."""

    def __init__(self, parent: QWidget, context: AppContext) -> None:
        super().__init__(parent, "Two versions of a file", yes="Keep the one in use", no="Decide later", width=640)
        self._context, self._working = context, JobSlot(context, self)
        self._shown: CopyComparison | None = None
        self._replaced = False
        self.summary, self.differences = Label("Reading…", "strong", wrap=True), ChangeList("How the copy differs")
        self.keep_copy = Button("Keep the copy", does=partial(self._keep, the_copy=True))
        self.footer.insertWidget(self.footer.count() - 1, self.keep_copy)
        card = framed(column(self.differences, margin=8), "card")
        self.set_body(self.summary, (card, 1), Label(_ADVICE, "quiet", wrap=True))
        self.resize(min(look.px(720), parent.width() - 48), min(look.px(480), parent.height() - 48))
        self.yes.setFocus()
        self.finished.connect(self._reopen_if_replaced)
        self._working.start(self._show_next())

    def confirm(self) -> None:
        self._keep(the_copy=False)

    def _keep(self, *, the_copy: bool) -> None:
        async def keep_and_go_on(shown: CopyComparison) -> None:
            self._replaced |= the_copy
            try:
                await self._context.call(lambda library: keep(library, shown.copy, the_copy=the_copy))
            except Refused as refusal:
                self.problem.say(str(refusal))
            else:
                await self._show_next()

        if self._shown is not None and not self._working.running:
            self._working.start(keep_and_go_on(self._shown))

    async def _show_next(self) -> None:
        if (found := await self._context.call(_first_copy)) is None:
            self.accept()
            return
        self._shown, count = found
        same = "" if self._shown.differences or self._shown.unusable else " It holds nothing different."
        more = f" {count - 1:,} more will follow." if count > 1 else ""
        self.summary.setText(f"The copy is {self._shown.copy.name}.{same}{more}")
        self.differences.show_rows([(name, how, None) for name, how in self._shown.differences])
        self.problem.say(self._shown.unusable)
        self.keep_copy.setEnabled(not self._shown.unusable)

    def _reopen_if_replaced(self) -> None:
        if self._replaced:  # the pages still hold what was there before
            self._context.reopening.emit(partial(AppContext.toast, text="The copy is now in use."))
