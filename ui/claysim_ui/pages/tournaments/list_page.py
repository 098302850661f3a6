"""The list of saved tournaments."""

from functools import partial

from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu

from claysim.engine.ruleset import AnyRuleset
from claysim.library.changes import TOURNAMENTS
from claysim.library.tournaments import TournamentView
from claysim.library.tournaments.weekly import SEAL
from claysim.rulesets import RULESETS
from claysim_ui.core.context import AppContext
from claysim_ui.core.page import Page
from claysim_ui.core.routes import TournamentRoute, TournamentsRoute
from claysim_ui.dialogs.lineup.new_tournament import ask_for_tournament
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import add_action, menu_button
from claysim_ui.kit.inputs import SearchBox
from claysim_ui.kit.keys import is_delete
from claysim_ui.kit.layouts import STRETCH, column, framed, row
from claysim_ui.kit.pictures import EmptyState
from claysim_ui.kit.text import Label
from claysim_ui.kit.times import day_name
from claysim_ui.pages.tournaments.verify_dialog import VerifyDialog
from claysim_ui.widgets.bin_button import BinButton
from claysim_ui.widgets.text_table import TextCell, TextColumn, TextTable

_COLUMNS = (TextColumn("Name"), TextColumn("Game"), TextColumn("How it stands"), TextColumn("Begun", 130))


def _duellers() -> list[AnyRuleset]:
    return [ruleset for ruleset in RULESETS.values() if ruleset.duels]


class TournamentsPage(Page[TournamentsRoute]):
    topics, undo_topic = (TOURNAMENTS,), TOURNAMENTS

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Tournaments")
        self.shown: list[TournamentView] = []
        self._all: list[TournamentView] = []
        self.table, self.finder = TextTable("Tournaments", 44), SearchBox("Search the tournaments")
        self.table.entered_row.connect(self._open)
        self.finder.textChanged.connect(lambda: self._refill(""))
        self.finder.left.connect(self.table.setFocus)
        self.new_button = menu_button(Button("New tournament", "plus", role="accent"), self._fill_new)
        self._empty = EmptyState("trophy")
        self.bin = BinButton(lambda: context.spawn(self.refresh()))
        self._not_in_the_bin = (
            Button("Open", "play", self._open),
            Button("Delete", "trash", self._toggle_deleted, bare=True),
        )
        self._restore = Button("Restore", "archive-restore", self._toggle_deleted, role="accent")
        self._tools = framed(row((self.finder, 1), *self._not_in_the_bin, self._restore))
        paste = Button("Paste forms", "clipboard-paste", self._paste)
        verify = Button("Verify posts", "key-round", self._verify, tip="Check a sealed tournament from its posts")
        card = framed(column(self._tools, (self.table, 1), (self._empty, 1), margin=10), "card")
        self.lay_out(row(Label("Tournaments", "title"), STRETCH, self.bin, verify, paste, self.new_button), (card, 1))

    async def enter(self, route: TournamentsRoute) -> None:
        self.bin.setChecked(False)
        if route.select:
            self.finder.clear()
        await self.refresh(route.select or self.context.settings.tournament)

    async def refresh(self, select: str = "") -> None:
        known = {view.id for view in self._all}
        listed, binned, labels = await self.context.call(
            lambda library: (
                library.tournaments.views(),
                library.tournaments.binned(),
                library.undo.labels(TOURNAMENTS),
            )
        )
        self.bin.show_count(len(binned))
        self._all = binned if self.bin.isChecked() else listed
        self._restore.setVisible(self.bin.isChecked())
        for button in self._not_in_the_bin:
            button.setHidden(self.bin.isChecked())
        self._refill(select or next((view.id for view in self._all if view.id not in known), ""))
        self.show_undo(labels)

    def arrive(self, route: TournamentsRoute) -> None:
        (self.table if self.shown else self.new_button).setFocus()
        if route.delete:
            self._toggle_deleted()

    def search(self) -> None:
        self.finder.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        elif self.table.hasFocus() and is_delete(event) and not self.bin.isChecked():
            self._toggle_deleted()
        else:
            event.ignore()

    @property
    def _current(self) -> TournamentView | None:
        return self.shown[self.table.currentIndex().row()] if self.table.currentIndex().isValid() else None

    def _refill(self, select: str) -> None:
        words = self.finder.text().casefold().split()
        texts = ((view, " ".join((view.head.name, view.about, *view.names)).casefold()) for view in self._all)
        self.shown = [view for view, text in texts if all(word in text for word in words)]
        self.table.fill(_COLUMNS, [_row(view) for view in self.shown])
        self.table.selectRow(next((at for at, view in enumerate(self.shown) if view.id == select), 0))
        self._tools.setVisible(bool(self._all))
        self.table.setVisible(bool(self.shown))
        self._empty.setHidden(bool(self.shown))
        if self._all:
            self._empty.say("No tournament found", "Try fewer words, or an entrant's name.")
        else:
            self._empty.say("No tournaments yet", "Press New tournament, or copy a thread of forms and paste it here.")

    def _open(self) -> None:
        if self.bin.isChecked():
            self._toggle_deleted()
        elif self._current is not None:
            self.context.go(TournamentRoute(self._current.id))

    def _toggle_deleted(self) -> None:
        async def delete(view: TournamentView) -> None:
            edit = await self.context.call(
                lambda library: library.tournaments.set_deleted(view.id, not view.head.deleted)
            )
            done = f"Restored {view.head.name}." if view.head.deleted else f"Put {view.head.name} in the bin."
            self.context.offer_undo(done, edit)

        if self._current is not None:
            self.context.spawn(delete(self._current))

    def _verify(self) -> None:
        text = QGuiApplication.clipboard().text()
        VerifyDialog(self, self.context, text if SEAL in text else "").open()

    def _paste(self) -> None:
        text = QGuiApplication.clipboard().text()
        if SEAL in text:
            self._verify()
            return
        reader = max(_duellers(), key=lambda ruleset: len(ruleset.read_pasted(text)))
        if reader.read_pasted(text):
            ask_for_tournament(self, self.context, reader).read_pasted(text)
        else:
            self.context.toast("There are no forms on the clipboard. Copy the thread that holds them, and paste again.")

    def _fill_new(self, menu: QMenu) -> None:
        for ruleset in _duellers():
            add_action(menu, f"{ruleset.name}…", partial(ask_for_tournament, self, self.context, ruleset))


def _row(view: TournamentView) -> list[TextCell]:
    progress = TextCell(view.progress, "text" if view.finished else "warning")
    return [
        TextCell(view.head.name, strong=True),
        TextCell(view.about, "quiet"),
        progress,
        TextCell(day_name(view.head.begun), "quiet"),
    ]
