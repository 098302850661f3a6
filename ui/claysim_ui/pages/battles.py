"""The list of saved battles."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QMenu

from claysim.library.battles.battles import Summary
from claysim.library.changes import BATTLES, TOURNAMENTS
from claysim.library.tournaments import FoldedBouts
from claysim.rulesets import RULESETS
from claysim_ui.core.battle_actions import rematch
from claysim_ui.core.context import AppContext
from claysim_ui.core.page import Page
from claysim_ui.core.routes import BattleAction, BattleRoute, BattlesRoute, TournamentRoute
from claysim_ui.dialogs.lineup.new_battle import ask_who_fights
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import add_action, menu_button
from claysim_ui.kit.inputs import SearchBox
from claysim_ui.kit.keys import is_delete
from claysim_ui.kit.layouts import STRETCH, column, framed, row
from claysim_ui.kit.lists import PaintedList, paint_lines
from claysim_ui.kit.paint import RIGHT, paint_badge, write
from claysim_ui.kit.pictures import EmptyState
from claysim_ui.kit.text import Label
from claysim_ui.kit.times import moment_name
from claysim_ui.theme.look import look
from claysim_ui.widgets.bin_button import BinButton


def _about(summary: Summary) -> str:
    ruleset = RULESETS.get(summary.ruleset)
    return f"{summary.ruleset if ruleset is None else ruleset.name} · {summary.standing}"


def _paint(painter: QPainter, rect: QRectF, summary: Summary) -> None:
    ruleset, rect = RULESETS.get(summary.ruleset), rect.adjusted(10, look.px(10), -14, -look.px(10))
    disc = QRectF(rect.x(), rect.y(), rect.height(), rect.height())
    icon = "trophy" if isinstance(summary, FoldedBouts) else "swords" if ruleset is None else ruleset.icon
    paint_badge(painter, disc, icon, look.colour("quiet" if summary.finished else "accent"))
    write(painter, rect, moment_name(summary.played), look.font(12.5), look.colour("quiet"), RIGHT)
    rect.adjust(disc.width() + 12, 0, -look.px(130), 0)
    paint_lines(painter, rect, summary.title, _about(summary), "" if summary.finished else "Unfinished", "warning")


class BattlesPage(Page[BattlesRoute]):
    topics, undo_topic = (BATTLES, TOURNAMENTS), BATTLES

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Battles")
        self._all: list[Summary] = []
        self._folded: list[Summary] = []  # the same, with one row for each tournament
        self._of_sheet = ""
        self.table = PaintedList("Battles", 58, lambda summary: f"{summary.title}. {_about(summary)}", _paint)
        self.finder = SearchBox("Search the battles")
        self.table.entered_row.connect(self._open)
        self.table.selectionModel().currentChanged.connect(self._picked)
        self.finder.textChanged.connect(lambda: self._refill(""))
        self.finder.left.connect(self.table.setFocus)
        self.finder.returnPressed.connect(self.table.setFocus)
        self.open_button = Button("Resume", "play", self._open)
        self.replay_button = Button("Replay", "rotate-ccw", partial(self._open, BattleAction.REPLAY))
        self.rematch_button = Button("Rematch", "swords", self._rematch)
        self.delete_button = Button("Delete", "trash", self._toggle_deleted, bare=True)
        self.new_button = menu_button(Button("New battle", "plus", role="accent"), self._fill_new)
        self.everyone = Button("Show everyone's battles", does=partial(context.go, BattlesRoute()), role="link")
        self._empty, self.bin = EmptyState("swords"), BinButton(lambda: context.spawn(self.refresh()))
        self.restore_button = Button("Restore", "archive-restore", self._toggle_deleted, role="accent")
        tools = (self.open_button, self.replay_button, self.rematch_button, self.delete_button)
        self._tools = framed(row((self.finder, 1), *tools, self.restore_button))
        card = framed(column(self._tools, (self.table, 1), (self._empty, 1), margin=10), "card")
        self.lay_out(row(Label("Battles", "title"), STRETCH, self.everyone, self.bin, self.new_button), (card, 1))

    async def enter(self, route: BattlesRoute) -> None:
        self._of_sheet = route.of_sheet
        self.bin.setChecked(False)
        await self._read()
        self.everyone.setVisible(bool(route.of_sheet))
        self._refill(route.select)

    async def refresh(self) -> None:
        known, near = {each.id for each in self._folded}, self.table.rows[max(self.table.currentIndex().row(), 0) :]
        await self._read()
        ids = dict.fromkeys(each.id for each in (*self._folded, *self._all))
        known |= ids.keys() - {each.id for each in self._folded}
        # One that has come back, or else the nearest that is left.
        wanted = (*(id for id in ids if id not in known), *(each.id for each in (*near, *self.table.rows[::-1])))
        self._refill(next((id for id in wanted if id in ids), ""))

    def arrive(self, route: BattlesRoute) -> None:
        (self.table if self.table.rows else self.new_button).setFocus()
        if route.new:
            self.new_button.click()

    def search(self) -> None:
        self.finder.setFocus()
        self.finder.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_delete(event) and self.table.hasFocus() and not self.bin.isChecked():
            self._toggle_deleted()
        else:
            event.ignore()

    async def _read(self) -> None:
        listed, binned, labels = await self.context.call(
            lambda library: (library.listed_battles(), library.binned_battles(), library.undo.labels(BATTLES))
        )
        self.bin.show_count(len(binned))
        listed = binned if self.bin.isChecked() else listed
        self.restore_button.setVisible(self.bin.isChecked())
        for button in (self.open_button, self.replay_button, self.rematch_button, self.delete_button):
            button.setHidden(self.bin.isChecked())
        self._all = [summary for summary in listed if not self._of_sheet or self._of_sheet in summary.sheets]
        singly, shown = self._of_sheet or self.bin.isChecked(), self._all
        self._folded = shown if singly else await self.context.call(lambda library: library.tournaments.folded(shown))
        self.show_undo(labels)

    def _refill(self, select: str) -> None:
        words = self.finder.text().casefold().split()
        # A search finds a tournament by its name, and its bouts singly.
        among = (
            [*(each for each in self._folded if isinstance(each, FoldedBouts)), *self._all] if words else self._folded
        )
        rows = [s for s in among if all(word in f"{s.title} {_about(s)}".casefold() for word in words)]
        self.table.show_rows(rows, next((at for at, summary in enumerate(rows) if summary.id == select), 0))
        self.finder.set_count(f"{len(self.table.rows):,} of {len(among):,}" if words else "")
        self._tools.setVisible(bool(self._all))
        self.table.setVisible(bool(self.table.rows))
        self._empty.setHidden(bool(self.table.rows))
        if self._all:
            self._empty.say("No battle found", "Try fewer words.")
        else:
            self._empty.say("No battles yet", "Press New battle, or start a sample fight from Home.")
        self._picked()

    def _picked(self) -> None:
        current = self.table.current
        self.open_button.setEnabled(current is not None)
        for button in (self.replay_button, self.rematch_button, self.delete_button):
            button.setEnabled(current is not None and not isinstance(current, FoldedBouts))
        self.open_button.relabel("Open" if current is None or current.finished else "Resume")

    def _open(self, action: BattleAction | None = None) -> None:
        if self.bin.isChecked():
            self._toggle_deleted()
        elif isinstance(self.table.current, FoldedBouts):
            self.context.go(TournamentRoute(self.table.current.id))
        elif self.table.current is not None:
            self.context.go(BattleRoute(self.table.current.id, action))

    def _rematch(self) -> None:
        if self.table.current is not None:
            self.context.spawn(rematch(self.context, self.table.current.id))

    def _toggle_deleted(self) -> None:
        async def delete(summary: Summary) -> None:
            edit = await self.context.call(lambda library: library.battles.set_deleted(summary.id, not summary.deleted))
            done = f"Restored {summary.title}." if summary.deleted else f"Put {summary.title} in the bin."
            self.context.offer_undo(done, edit)

        if isinstance(self.table.current, FoldedBouts):
            self.context.toast("A tournament is deleted from its own page, or in Tournaments.")
        elif self.table.current is not None:
            self.context.spawn(delete(self.table.current))

    def _fill_new(self, menu: QMenu) -> None:
        for ruleset in RULESETS.values():
            add_action(menu, f"{ruleset.name}…", partial(ask_who_fights, self, self.context, ruleset))
