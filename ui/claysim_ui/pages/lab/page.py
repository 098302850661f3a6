"""The Lab page."""

import asyncio
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from claysim.errors import Refused
from claysim.library.transfer.files import save_as
from claysim.library.transfer.lab_csv import figures_csv
from claysim.rulesets import RULESETS
from claysim_ui.core.background import in_processes, release_workers
from claysim_ui.core.context import AppContext, Job
from claysim_ui.core.page import Page
from claysim_ui.core.routes import LabRoute
from claysim_ui.kit.buttons import ENTER, Button, Choices
from claysim_ui.kit.dialogs import ask_to_save
from claysim_ui.kit.layouts import STRETCH, column, framed, row, scrolled
from claysim_ui.kit.pictures import EmptyState
from claysim_ui.kit.text import Label, ProblemLabel, announce
from claysim_ui.pages.lab.experiment_editor import Experiment, ExperimentEditor
from claysim_ui.pages.lab.report import Report
from claysim_ui.theme.look import look

_STEPS = 1_000


class LabPage(Page[LabRoute]):
    """Each ruleset keeps its own editor and its last report."""

    editor: ExperimentEditor

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Lab")
        self._editors: dict[str, ExperimentEditor] = {}
        self._reports: dict[str, Report] = {}
        self._running: Job | None = None
        self.tabs = Choices("Ruleset", {key: ruleset.name for key, ruleset in RULESETS.items()}, role="tab")
        self.save_figures = Button("Figures", "download", lambda: self._ask_to_save("csv"), tip="Export them as CSV")
        self.save_picture = Button("Picture", "image-down", lambda: self._ask_to_save("png"), tip="Export it as PNG")
        self.run_button = Button("Work it out", "play", self.run, role="accent", tip="Work it out (Enter)")
        self.cancel_button = Button("Cancel", "x", self.cancel, tip="Cancel (Esc)")
        self.problem, self.status = ProblemLabel(), Label("", "quiet", wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress")
        self._working = framed(column(self.status, self.progress, self.cancel_button))
        self._editor_layout, self._report_layout = column(margin=(14, 14, 14, 4)), column()
        foot = column(self.problem, self._working, self.run_button, margin=(14, 0, 14, 14))
        self._side = framed(column((scrolled(framed(self._editor_layout)), 1), foot), "card")
        self.empty = EmptyState("flask-conical")
        self.empty.say("How would it go?", "Pick the sides and press Enter. Nothing is saved, and nobody gets hurt.")
        self._placeholder = framed(column(self.empty), "card")
        self._report_layout.addWidget(self._placeholder)
        head = row(Label("Lab", "title"), STRETCH, self.save_figures, self.save_picture)
        self.lay_out(
            column(head, self.tabs, gap=4), (row(self._side, (scrolled(framed(self._report_layout)), 1), gap=16), 1)
        )
        self._working.hide()
        self.tabs.chosen.connect(self._select_ruleset)

    async def enter(self, route: LabRoute) -> None:
        wanted = (route.ruleset, self.tabs.value, self.context.settings.roster)
        self._select_ruleset(next((key for key in wanted if key in RULESETS), next(iter(RULESETS))))

    def arrive(self, route: LabRoute) -> None:
        self.editor.setFocus()

    @property
    def ruleset(self) -> str:
        return self.tabs.value or ""

    @property
    def report(self) -> Report | None:
        return self._reports.get(self.ruleset)

    def run(self, *, only_if_quick: bool = False) -> None:
        self.cancel()
        self._running = self.context.spawn(self._run(self.editor, only_if_quick))

    def cancel(self) -> None:
        if self._running is not None:
            self._running.cancel()
        self._running = None
        self._show_working(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.run()
        elif event.key() == Qt.Key.Key_Escape and self._running is not None:
            self.cancel()
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(round(min(max(self.width() * 0.33, look.px(316)), look.px(400), self.width() * 0.44)))

    def hideEvent(self, event: QHideEvent) -> None:
        release_workers()

    def _select_ruleset(self, ruleset: str) -> None:
        self.tabs.set_value(ruleset)
        if ruleset not in self._editors:
            editor = self._editors[ruleset] = ExperimentEditor(self.context, RULESETS[ruleset])
            editor.changed.connect(lambda: self.problem.say(""))
            self._editor_layout.addWidget(editor)
        else:
            self.context.spawn(self._editors[ruleset].fighters.load_names())
        if self._editors[ruleset] is not getattr(self, "editor", None):
            self.editor = self._editors[ruleset]
            self.cancel()
            self.problem.say("")
            if self.report is None:
                self.run(only_if_quick=True)
        had_focus = any(widget.hasFocus() for widget in self._side.findChildren(QWidget))
        self._show()
        if had_focus:
            self.editor.setFocus()

    async def _run(self, editor: ExperimentEditor, only_if_quick: bool) -> None:
        try:
            experiment = await editor.experiment()
            if experiment.solved or not only_if_quick:
                self._begin(experiment)
                finding = await in_processes(experiment.run, self._show_progress)
                self._show_report(Report(experiment, finding))
        except Refused as refusal:
            self.problem.say("" if only_if_quick else str(refusal))
        finally:
            if self._running is asyncio.current_task():
                self._running = None
                self._show_working(False)

    def _begin(self, experiment: Experiment) -> None:
        self.problem.say("")
        self.status.setText(f"{experiment.warning or ('Solving' if experiment.solved else 'Simulating')}…")
        self.progress.setRange(0, 0 if look.motion else _STEPS)
        self.progress.reset()
        self._show_working(True)

    def _show_progress(self, share: float) -> None:
        self.progress.setRange(0, _STEPS)
        self.progress.setValue(round(share * _STEPS))

    def _show_working(self, working: bool) -> None:
        old, new = (self.run_button, self.cancel_button) if working else (self.cancel_button, self.run_button)
        had_focus = old.hasFocus()
        self._working.setVisible(working)
        self.run_button.setVisible(not working)
        if had_focus:
            new.setFocus()

    def _show_report(self, report: Report) -> None:
        if (old := self.report) is not None:
            old.hide()
            old.deleteLater()
        self._reports[self.ruleset] = report
        self._report_layout.addWidget(report)
        self._show()
        announce(self, f"{report.title}. {report.method.text()}")

    def _show(self) -> None:
        for key, widget in (*self._editors.items(), *self._reports.items()):
            widget.setVisible(key == self.ruleset)
        self._placeholder.setVisible(self.report is None)
        for button in (self.save_figures, self.save_picture):
            button.setEnabled(self.report is not None)

    def _ask_to_save(self, first: str) -> None:
        async def save(path: Path, ending: str) -> None:
            if (report := self.report) is not None:
                content = report.picture() if ending == "png" else figures_csv(report.finding)
                await self.context.call(lambda library: save_as(path, content))
                self.context.toast(f"Saved as {path.name}.")

        names = {"csv": "Figures", "png": "Picture"}
        if self.report is not None:
            kinds = {first: names[first]} | names
            ask_to_save(self, "Export", self.report.title, kinds, lambda *to: self.context.spawn(save(*to)))
