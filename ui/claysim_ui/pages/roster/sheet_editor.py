"""One sheet: its name, its ruleset's panels, its form and its journal."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QWidget

from claysim.engine.requests import Move
from claysim.engine.ruleset import AnyRuleset
from claysim.library.rosters.edits import AnyEntry
from claysim.sheets import BadFields
from claysim.sheets.form import COMMON_FIELDS
from claysim_ui.core.context import AppContext
from claysim_ui.kit.layouts import STRETCH, column, row
from claysim_ui.kit.pinned import Pinned
from claysim_ui.kit.text import ProblemLabel
from claysim_ui.pages.roster.journal import Journal
from claysim_ui.pages.roster.labels import LabelsRow
from claysim_ui.pages.roster.win_loss import WinLossPanel
from claysim_ui.theme.look import look
from claysim_ui.widgets.forms.editor import FormEditor
from claysim_ui.widgets.forms.inputs import Input
from claysim_ui.widgets.game_parts import parts_of
from claysim_ui.widgets.portrait import PortraitButton


class SheetEditor(QWidget):
    """The editor of one sheet. `tools` is a layout beside the name, for the page's buttons."""

    edited = Signal(str, str, object)
    sheet_action_wanted = Signal(str, str)
    released = Signal()

    def __init__(self, context: AppContext, ruleset: AnyRuleset) -> None:
        super().__init__()
        self.entry: AnyEntry | None = None
        make_panels = parts_of(ruleset).panels
        self.panels = [] if make_panels is None else make_panels(context)
        self.form = FormEditor(
            ruleset.sheet, leave_out={"name", *COMMON_FIELDS, *(key for each in self.panels for key in each.owns)}
        )
        self.name, self._name_problem = Input(ruleset.sheet.slots()["name"].field, role="name"), ProblemLabel()
        self.portrait, self.labels, self.record = PortraitButton(context, ruleset), LabelsRow(), WinLossPanel(context)
        self.portrait.chosen.connect(lambda photo: self.edited.emit("photo", photo, None))
        self._rolls = bool(ruleset.deeds(ruleset.blank_sheet))
        self.journal = Journal(context, rolls=self._rolls)
        self.name.typed.connect(partial(self.edited.emit, "name"))
        if isinstance(self.name.widget, QLineEdit):
            self.name.widget.returnPressed.connect(self.released)
        self.journal.answered.connect(self.released)
        self.form.edited.connect(self.edited)
        for panel in self.panels:
            panel.edited.connect(self.edited)
            panel.sheet_action_wanted.connect(self.sheet_action_wanted)
            panel.released.connect(self.released)
        above, below = (
            [panel for panel in self.panels if panel.below == low and not panel.pinned] for low in (False, True)
        )
        form = column(*above, self.form, *below, self.record, STRETCH, gap=16, margin=(0, 2, 8, 8))
        sheet = Pinned([panel for panel in self.panels if panel.pinned], form)
        self.area = sheet.area
        self.area.installEventFilter(self)
        self.tools = row()
        about = column(row((self.name.widget, 1), self.tools), self._name_problem, self.labels, gap=2)
        heading = row(column(self.portrait, STRETCH, gap=0), (about, 1), 4, gap=10)
        self._body = row((sheet, 3), (self.journal, 2))
        self.setLayout(column(heading, (self._body, 1), gap=10, margin=(18, 14, 10, 12)))

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        if self.entry is None or entry.id != self.entry.id:
            afresh = True
            self.area.verticalScrollBar().setValue(0)
        self.entry = entry
        self.portrait.show_sheet(entry.sheet)
        self.labels.show_entries([entry])
        self.name.show(entry.sheet.name, afresh=afresh)
        if afresh:
            self._name_problem.say("")
        self.form.show_form(entry.sheet, afresh=afresh)
        for panel in self.panels:
            panel.show_sheet(entry, deeds, afresh=afresh)
        self.journal.show_notes(entry.journal, entry.sheet, afresh=afresh)
        self.journal.setVisible(self._rolls or bool(entry.journal))

    def show_validation(self, key: str, bad: BadFields | None) -> None:
        if key == "name":
            why = "" if bad is None else f"The name {bad.problems[key]}"
            self.name.mark(why)
            self._name_problem.say(why)
        self.form.show_validation(key, bad)
        for panel in self.panels:
            panel.show_validation(key, bad)

    def take_key(self, event: QKeyEvent) -> bool:
        return any(panel.take_key(event) for panel in self.panels)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            for panel in self.panels:
                panel.fit(event.size().height())
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= look.px(690)
        self._body.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)
        self.journal.set_upright(wide)
