"""Checking a sealed tournament from its posts."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from claysim.errors import Refused
from claysim.library.verifying import Verification, read_posts, verify
from claysim.text import first_lines
from claysim_ui.core.background import in_processes
from claysim_ui.core.context import AppContext
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import Dialog, ask_to_open
from claysim_ui.kit.inputs import TextBox
from claysim_ui.kit.layouts import column, row
from claysim_ui.kit.pictures import Drawing, Picture, badge
from claysim_ui.kit.text import Label, announce
from claysim_ui.widgets.text_table import TextCell, TextColumn, TextTable

_HINT = "Paste every post of a sealed tournament here, one after another. Replies between them do no harm."
_COLUMNS = (TextColumn("Bout"), TextColumn("Played again", 150))


class VerifyDialog(Dialog):
    def __init__(self, parent: QWidget, context: AppContext, text: str = "") -> None:
        super().__init__(parent, "Verify a tournament", yes="Verify", no="Close", width=760)
        self._context, self._job = context, JobSlot(context, self)
        self.posts, self.bouts = TextBox("The posts", _HINT, lines=2, own_undo=True), TextTable("Bouts", 28)
        self.verdict, self.details = Label("", "heading", wrap=True), Label("", "quiet", wrap=True)
        self.footer.insertWidget(0, Button("Open a file…", "folder-open", self._ask_for_file))
        self.footer.insertWidget(0, Button("Paste", "clipboard-paste", self._paste))
        self.sign, self.changes = Picture(44, badge("loader", "quiet")), Label("", "strong", wrap=True)
        said = row(self.sign, (column(self.verdict, self.details, gap=2), 1), gap=12)
        self.set_body((self.posts, 1), said, self.changes, (self.bouts, 2))
        self.resize(self.minimumWidth(), parent.window().height() - 80)
        self.posts.textChanged.connect(self._forget)
        self.posts.setPlainText(text)
        self.posts.setFocus()
        self._forget()
        if text:
            self.confirm()

    def confirm(self) -> None:
        self._job.start(self._verify(self.posts.toPlainText()))

    async def open_file(self, path: Path) -> None:
        try:
            self.posts.setPlainText(await self._context.call(lambda _: read_posts(path)))
        except Refused as refusal:
            self.problem.say(str(refusal))
        else:
            self.confirm()

    def _ask_for_file(self) -> None:
        kinds = "Posts (*.txt *.md *.bbcode *.html)"
        ask_to_open(self, "Open the posts", kinds, lambda path: self._context.spawn(self.open_file(path), owner=self))

    def _paste(self) -> None:
        """Add the clipboard's text after what is there, on a line of its own."""
        self.posts.appendPlainText(QGuiApplication.clipboard().text())

    def _forget(self) -> None:
        self._job.cancel()
        self._say("", "")

    async def _verify(self, text: str) -> None:
        self._say("Playing it again…", "")
        found: Verification = await in_processes(lambda pool, progress: pool.run(partial(verify, text), progress))
        if found.stands:
            self._say(found.verdict, found.summary, badge("check", "good"), found.changes)
        else:
            sign = badge("clock", "warning") if found.undecided else badge("x", "bad")
            self._say(found.verdict, first_lines(found.problems, 1), sign, found.changes)
        rows = [
            [TextCell(title), TextCell("Stands", "good") if stands else TextCell("Does not stand", "bad", strong=True)]
            for title, stands in found.bouts
        ]
        self.bouts.fill(_COLUMNS, rows)
        self.bouts.setVisible(bool(rows))
        self.bouts.clearSelection()
        if fallen := [at for at, (_, stands) in enumerate(found.bouts) if not stands]:
            self.bouts.selectRow(fallen[0])

    def _say(self, verdict: str, details: str, sign: Drawing | None = None, changes: Sequence[str] = ()) -> None:
        self.sign.setVisible(sign is not None)
        if sign is not None:
            self.sign.draw(sign)
        for label, text in ((self.verdict, verdict), (self.details, details), (self.changes, " ".join(changes))):
            label.setText(text)
            label.setVisible(bool(text))
        self.bouts.hide()
        self.problem.say("")
        if verdict:
            announce(self, f"{verdict}. {details} {self.changes.text()}".strip())
