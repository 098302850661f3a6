"""The card beside the roster's list: one sheet's editor, or what can be done with several."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QStackedLayout, QWidget

from claysim.engine.ruleset import AnyRuleset
from claysim.library.rosters.edits import AnyEntry
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import BattleRoute
from claysim_ui.kit.pictures import EmptyState
from claysim_ui.pages.roster.editing import SheetController, SheetSnapshot
from claysim_ui.pages.roster.labels import LabelsRow
from claysim_ui.pages.roster.multi_selection import BinPanel, MultiSelectionPanel
from claysim_ui.pages.roster.sheet_editor import SheetEditor


class Details(QFrame):
    changed = Signal(SheetSnapshot)
    labelled = Signal(str, str, bool)
    released = Signal()

    editing: SheetController

    def __init__(self, context: AppContext, tools: QWidget) -> None:
        """`tools` goes beside the heading of whatever is showing."""
        super().__init__()
        self.setProperty("role", "card")
        self._context, self._tools = context, tools
        self._controllers: dict[str, SheetController] = {}
        self._known: dict[str, Sequence[str]] = {}
        self._asked = 0
        self._nothing, self.several, self.bin = EmptyState("users"), MultiSelectionPanel(), BinPanel()
        self._nothing.say("No sheet is picked", "Pick one in the list.")
        self._stack = QStackedLayout(self)
        for widget in (self._nothing, self.several, self.bin):
            self._stack.addWidget(widget)
        self._connect(self.several.labels)

    @property
    def editor(self) -> SheetEditor | None:
        shown = self._stack.currentWidget()
        return shown if isinstance(shown, SheetEditor) else None

    def know_labels(self, labels: Mapping[str, Mapping[str, int]]) -> None:
        self._known.update({key: list(names) for key, names in labels.items()})

    async def show_entries(
        self, ruleset: AnyRuleset, entries: Sequence[AnyEntry], *, binned: bool, afresh: bool
    ) -> None:
        self._asked = asked = self._asked + 1
        self.editing = editing = self._controllers.get(ruleset.id) or self._build(ruleset)
        await editing.show(entries[0].id if len(entries) == 1 and not binned else None, afresh=afresh)
        if asked != self._asked:
            return
        if binned:
            self.bin.show_entries(entries)
            self._stack.setCurrentWidget(self.bin)
        elif not entries:
            self._stack.setCurrentWidget(self._nothing)
        else:
            if len(entries) > 1:
                self.several.show_entries(entries)
            shown = editing.editor if len(entries) == 1 else self.several
            if shown.tools.indexOf(self._tools) < 0:
                shown.tools.addWidget(self._tools)
            self._stack.setCurrentWidget(shown)

    def take_focus(self) -> None:
        if self.editor is not None and isinstance(name := self.editor.name.widget, QLineEdit):
            name.setFocus()
            name.selectAll()
        elif self._stack.currentWidget() is self.several:
            self.several.labels.ask("tags")
        elif self._stack.currentWidget() is self.bin:
            self.bin.restore.setFocus()

    def take_key(self, event: QKeyEvent) -> bool:
        return self.editor is not None and self.editor.take_key(event)

    def skip(self) -> None:
        if self.editor is not None:
            self.editor.journal.tray.skip()

    def minimumSizeHint(self) -> QSize:
        return QSize(380, 200)

    def _build(self, ruleset: AnyRuleset) -> SheetController:
        editing = self._controllers[ruleset.id] = SheetController(self._context, ruleset)
        editing.changed.connect(self.changed)
        editing.editor.released.connect(self.released)
        editing.editor.journal.battle_picked.connect(lambda battle: self._context.go(BattleRoute(battle)))
        self._connect(editing.editor.labels)
        self._stack.addWidget(editing.editor)
        return editing

    def _connect(self, labels: LabelsRow) -> None:
        labels.known = self._known
        labels.labelled.connect(self.labelled)
        labels.released.connect(self.released)
