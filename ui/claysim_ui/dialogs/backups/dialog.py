"""The backups, and what restoring each would change."""

from collections import Counter
from collections.abc import Coroutine, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from claysim.errors import Refused
from claysim.library.backups import Backup, Reason
from claysim.library.backups.comparing import BackupChange, compare
from claysim.library.backups.restoring import Remedy
from claysim.text import counted
from claysim_ui.core.context import AppContext
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.dialogs.backups.change_list import ChangeList
from claysim_ui.dialogs.backups.restoring import backup_time, restore_all, restore_files, restore_sheet
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import Dialog
from claysim_ui.kit.inputs import SearchBox
from claysim_ui.kit.layouts import column, framed, row
from claysim_ui.kit.pictures import EmptyState
from claysim_ui.kit.text import Label
from claysim_ui.theme.look import look

_NOT_SHEETS = ("Battle", "Tournament", "File")
_ADVICE = "Restoring first backs up the present, so it can be undone. A sheet restored alone keeps its battles’ wounds."


class BackupsDialog(Dialog):
    def __init__(self, parent: QWidget, context: AppContext) -> None:
        super().__init__(parent, "Backups", no="Close", width=860)
        self._context = context
        self._backups: list[Backup] = []
        self._changes: Sequence[BackupChange] = ()
        self._shown: list[BackupChange] = []
        self._comparing, self._working = JobSlot(context, self), JobSlot(context, self)
        self.backups, self.changes = ChangeList("Backups"), ChangeList("What restoring would change")
        self.summary, self.finder = Label(role="strong", wrap=True), SearchBox("Search the changes")
        self.make = Button("Back up now", "plus", lambda: self._run(self._make()))
        self.one = Button("Restore only this", does=self._restore_one)
        self.all = Button("Restore everything", "history", self._restore_all, role="accent")
        self._empty = EmptyState("history")
        self.backups.selectionModel().currentChanged.connect(self._compare)
        self.backups.entered_row.connect(self.changes.setFocus)
        self.changes.selectionModel().currentChanged.connect(self._enable_buttons)
        self.finder.textChanged.connect(self._filter)
        self.finder.left.connect(self.changes.setFocus)
        left = framed(column((self.backups, 1), self.make, margin=8), "card")
        left.setFixedWidth(look.px(220))
        top = row((self.summary, 2), (self.finder, 1), gap=12, margin=(12, 2, 0, 0))
        right = framed(column(top, (self.changes, 1), (self._empty, 1), margin=8), "card")
        self.footer.addWidget(self.one)
        self.footer.addWidget(self.all)
        self.set_body(Label(_ADVICE, "quiet", wrap=True), (row(left, (right, 1), gap=12), 1))
        self.resize(min(look.px(900), parent.width() - 48), min(look.px(620), parent.height() - 48))
        self.backups.setFocus()
        self._show((), "Reading…", "")
        self._run(self._list())

    @property
    def _backup(self) -> Backup:
        return self._backups[self.backups.currentIndex().row()]

    @property
    def _change(self) -> BackupChange | None:
        at = self.changes.currentIndex().row()
        return self._shown[at] if 0 <= at < len(self._shown) else None

    async def _list(self) -> None:
        self._backups = await self._context.call(lambda library: library.backups.all())
        self.backups.show_rows([(backup_time(each), each.reason.label, None) for each in self._backups])
        if not self._backups:
            self._show((), "No backups yet", "Claysim makes them by itself as you play.")

    async def _make(self) -> None:
        await self._context.call(lambda library: library.backups.make(Reason.ASKED))
        await self._list()

    def _compare(self) -> None:
        async def read(backup: Backup) -> None:
            try:
                changes = (await self._context.call(lambda library: compare(library, backup))).changes
            except Refused as refusal:
                self._show((), "It cannot be read", str(refusal))
            else:
                self._show(changes, "Nothing has changed since", "Pick an earlier backup to see what differs.")

        self._comparing.cancel()
        self._show((), "Reading…", "")
        if self.backups.currentIndex().isValid():
            self._comparing.start(read(self._backup))

    def _show(self, changes: Sequence[BackupChange], title: str, advice: str) -> None:
        """Show the changes, or the title and advice if there are none."""
        self._changes = changes
        kinds = Counter(each.kind.lower() if each.kind in _NOT_SHEETS else "sheet" for each in changes)
        counts = ", ".join(counted(n, kind) for kind, n in kinds.items())
        self.summary.setText(f"Would change {counts}" if counts else "")
        self._empty.say(title, advice)
        for widget in (self.changes, self.finder, self.summary):
            widget.setVisible(bool(changes))
        self._empty.setVisible(not changes)
        self._filter()

    def _filter(self) -> None:
        wanted = self.finder.text().casefold()
        self._shown = [each for each in self._changes if wanted in f"{each.name} {each.kind}".casefold()]
        self.changes.show_rows(
            [(each.name, " · ".join((each.kind, *each.details)), each.change_kind) for each in self._shown]
        )
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        change = self._change
        self.one.setEnabled(change is not None and (change.sheet is not None or bool(change.file)))
        self.all.setEnabled(bool(self._changes))

    def _restore_one(self) -> None:
        if (change := self._change) is not None and change.sheet is not None:
            self._run(restore_sheet(self._context, self._backup, *change.sheet), closes=True)
        elif change is not None:
            self._run(restore_files(self._context, [Remedy(change.file, self._backup)]), closes=True)

    def _restore_all(self) -> None:
        self._run(restore_all(self._context, self._backup), closes=True)

    def _run(self, work: Coroutine[Any, Any, None], *, closes: bool = False) -> None:
        async def attempt() -> None:
            self.problem.say("")
            self.setCursor(Qt.CursorShape.BusyCursor)
            try:
                await work
            except Refused as refusal:
                self.problem.say(str(refusal))
            else:
                if closes:
                    self.accept()
            self.unsetCursor()

        if not self._working.running:
            self._working.start(attempt())
        else:
            work.close()
