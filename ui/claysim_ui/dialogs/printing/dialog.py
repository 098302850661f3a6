"""The print dialog, with its options and preview."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from claysim.engine.ruleset import AnyRuleset
from claysim.errors import Refused
from claysim.library.rosters.edits import AnyEntry
from claysim.sheets import Sheet
from claysim.text import counted
from claysim_ui.core.context import AppContext
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.dialogs.printing import output
from claysim_ui.dialogs.printing.paper import Page, Paper
from claysim_ui.dialogs.printing.preview import Preview
from claysim_ui.dialogs.printing.print_job import PrintJob, PrintLayout
from claysim_ui.dialogs.prompts import labelled
from claysim_ui.kit.buttons import Button, Choices
from claysim_ui.kit.dialogs import Dialog, ask_to_save
from claysim_ui.kit.inputs import Picker
from claysim_ui.kit.layouts import STRETCH, column, framed, row
from claysim_ui.kit.text import Label
from claysim_ui.widgets.game_parts import parts_of

T = TypeVar("T")

_ABOUT = {
    PrintLayout.SHEETS: "A page each, with room to write.",
    PrintLayout.CARDS: "Nine to a page, each the size of a playing card.",
    PrintLayout.LIST: "One table, with a row for each.",
}
_NEEDS_A_PRINTER = sys.platform in ("win32", "darwin")  # or their own dialog does not open
_FRAME = 0.012  # seconds of work between the window's own turns


class PrintDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        context: AppContext,
        ruleset: AnyRuleset,
        entries: Sequence[AnyEntry],
        selected: Sequence[AnyEntry],
    ) -> None:
        super().__init__(parent, f"{ruleset.name}: print", yes="Save as PDF…", width=760)
        self.pages: list[Page] = []
        self._context, self._ruleset, self._at = context, ruleset, 0
        self._layout_task = JobSlot(context, self)
        self._groups = {"selected": tuple(selected), "all": tuple(entries), "blank": ()}
        labels = {"selected": f"{len(selected):,} selected", "all": f"All {len(entries):,}", "blank": "Blank"}
        offered = {key: label for key, label in labels.items() if self._groups[key] or key == "blank"}
        self.who = Choices("Who", offered)
        self.kind = Choices("Print as", {layout: layout.value for layout in PrintLayout})
        self.paper = Choices("Paper", {paper: paper.value for paper in Paper})
        self._blanks = self._kinds_of_blank(selected)
        self.blank_for = Picker("Blank sheet for", {label: label for label in self._blanks})
        self.blank_for.chosen.connect(self._lay_out)
        self._blank_row = framed(labelled(self.blank_for))
        self.preview, self._about, self._count = Preview(), Label("", "quiet", wrap=True), Label("", "quiet")
        self._back = Button("Previous page", "chevron-left", partial(self._turn, -1), role="flat", bare=True)
        self._on = Button("Next page", "chevron-right", partial(self._turn, 1), role="flat", bare=True)
        self._print = Button("Print…", "printer", self._ask_for_printer)
        self._progress = QProgressBar()
        self._progress.setAccessibleName("Pages done")
        self.footer.insertWidget(0, self._progress, 2)
        self.footer.insertWidget(3, self._print)
        side = column(gap=14)
        for choices, value in (
            (self.kind, PrintLayout.SHEETS),
            (self.who, next(iter(offered))),
            (self.paper, Paper.local()),
        ):
            choices.set_value(value)
            choices.chosen.connect(self._lay_out)
            side.addLayout(column(Label(choices.accessibleName(), "field"), choices, gap=4))
        self._side = framed(column(side, self._blank_row, self._about, STRETCH, gap=14))
        self._side.setFixedWidth(max(self.who.sizeHint().width(), self.kind.sizeHint().width()) + 16)
        pager = row(STRETCH, self._back, self._count, self._on, STRETCH)
        self.set_body((row(self._side, (column((self.preview, 1), pager, gap=4), 1), gap=16), 1))
        self._progress.hide()
        self.resize(self.minimumWidth() + 60, parent.window().height() - 50)
        self._lay_out()

    @property
    def job(self) -> PrintJob:
        pattern = self._blanks.get(self.blank_for.value)
        return PrintJob(self._ruleset, self._groups[self.who.value], self.kind.value, self.paper.value, pattern)

    def confirm(self) -> None:
        ask_to_save(self, "Save as PDF", self.job.title, {"pdf": "PDF"}, lambda path, _: self.save(path))

    def save(self, path: Path) -> None:
        self._context.spawn(self._run(output.saved(path, self.job), f"Saved as {path.name}"), owner=self)

    def print_on(self, printer: QPrinter) -> None:
        job, ranges = self.job, printer.pageRanges()
        pages = (page for n, page in enumerate(job.pages(), 1) if ranges.isEmpty() or ranges.contains(n))
        printer.setFullPage(True)
        self._context.spawn(self._run(output.printed(printer, pages, job.paper), "Sent to the printer", printer), self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._turn(-1 if event.key() == Qt.Key.Key_PageUp else 1)
        else:
            super().keyPressEvent(event)

    def _ask_for_printer(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        if _NEEDS_A_PRINTER and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            self.problem.say("This computer has no printer. Add one in its settings, or save as a PDF.")
            return
        printer.setDocName(self.job.title)
        printer.setPageSize(self.job.paper.page_size)
        asking = QPrintDialog(printer, self)
        asking.accepted.connect(lambda: self.print_on(printer))
        QDialog.open(asking)  # its own `open` wants a slot by name

    def _kinds_of_blank(self, selected: Sequence[AnyEntry]) -> dict[str, Sheet]:
        own = parts_of(self._ruleset).blank_sheets
        like = {"Like the selected one": selected[0].sheet} if selected else {}
        return like | ({} if own is None else dict(own()))

    def _lay_out(self) -> None:
        async def lay_out() -> None:
            async for page in _without_blocking(pages):
                self.pages.append(page)
                self._turn(0)

        self._layout_task.cancel()
        pages = self.job.pages()
        self.pages, self._at = [next(pages)], 0
        self.preview.show_page(self.pages[0], self.paper.value)
        self._blank_row.setVisible(
            self.who.value == "blank" and len(self._blanks) > 1 and self.kind.value != PrintLayout.LIST
        )
        self._about.setText(_ABOUT[self.kind.value])
        self._turn(0)
        self._layout_task.start(lay_out())

    def _turn(self, by: int) -> None:
        if by and 0 <= self._at + by < len(self.pages):
            self._at += by
            self.preview.show_page(self.pages[self._at], self.paper.value)
        self._count.setText(f"Page {self._at + 1:,} of {len(self.pages):,}")
        self._back.setEnabled(self._at > 0)
        self._on.setEnabled(self._at + 1 < len(self.pages))

    async def _run(self, run: output.Run, news: str, printer: QPrinter | None = None) -> None:
        self._set_working(True)
        done = 0
        with closing(run):
            try:
                async for done in _without_blocking(run):
                    self._progress.setRange(0, max(len(self.pages), done))
                    self._progress.setValue(done)
            except Refused as refusal:
                self._set_working(False)
                self.problem.say(str(refusal))
                return
            except asyncio.CancelledError:
                if printer is not None:
                    printer.abort()
                raise
        self._context.toast(f"{news}: {counted(done, 'page')}.")
        self.accept()

    def _set_working(self, working: bool) -> None:
        self.problem.say("")
        self._progress.setVisible(working)
        for control in (self._side, self._print, self.yes):
            control.setDisabled(working)


async def _without_blocking(work: Iterable[T]) -> AsyncIterator[T]:
    """Iterate, pausing for the event loop once a frame so that Cancel still works."""
    due = time.monotonic() + _FRAME
    for result in work:
        yield result
        if time.monotonic() > due:
            await asyncio.sleep(0.001)
            due = time.monotonic() + _FRAME
