"""The Campaigns page: a group's encounters, party, log and rules, with dungeon levels and competitions."""

from collections import Counter
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from claysim.campaigns.dungeon import campaigns, encounters
from claysim.campaigns.dungeon.notebook import Group
from claysim.campaigns.dungeon.notebook_file import TOPIC
from claysim.library.changes import campaign_topic, roster_topic
from claysim.library.undo import UndoLabels
from claysim_ui.core.context import AppContext
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.core.page import Page
from claysim_ui.core.routes import BattleRoute, RosterRoute
from claysim_ui.games.dungeon.builder import Builder
from claysim_ui.games.dungeon.campaign.award import open_award
from claysim_ui.games.dungeon.campaign.log import LogTab
from claysim_ui.games.dungeon.campaign.party import PartyTab
from claysim_ui.games.dungeon.campaign.rules import RulesTab
from claysim_ui.games.dungeon.campaign.switcher import Switcher
from claysim_ui.games.dungeon.levels import Levels
from claysim_ui.games.dungeon.notebook_model import NotebookModel
from claysim_ui.games.dungeon.routes import DungeonRoute, DungeonTab
from claysim_ui.games.dungeon.scorecard import Scorecard
from claysim_ui.kit.buttons import Button, Choices
from claysim_ui.kit.keys import is_delete
from claysim_ui.kit.layouts import column, framed, row
from claysim_ui.kit.text import with_key
from claysim_ui.theme.look import look
from claysim_ui.widgets.action_bar.offers import key_name
from claysim_ui.widgets.text_table import TextTable

_START = QKeySequence("Ctrl+Return")
_TABS = {
    DungeonTab.ENCOUNTERS: "Encounters",
    DungeonTab.PARTY: "Party",
    DungeonTab.LOG: "Log",
    DungeonTab.RULES: "House rules",
    DungeonTab.LEVELS: "Dungeon levels",
    DungeonTab.COMPETITION: "Competition",
}


class DungeonPage(Page[DungeonRoute]):
    topics, undo_topic = (TOPIC, roster_topic("dungeon"), campaign_topic("dungeon")), TOPIC

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Campaigns")
        self.model = model = NotebookModel(context)
        self.builder, self.levels, self.scorecard = Builder(model), Levels(model), Scorecard(model)
        self.party, self.log, self.rules = PartyTab(model), LogTab(model), RulesTab(model)
        self.switcher = Switcher(model)
        self.saved = TextTable("Saved encounters", 34)
        self.tabs, self._stack = Choices("Dungeon", _TABS, role="tab"), QStackedWidget()
        self._starting = JobSlot(context)
        self._tab: str = DungeonTab.ENCOUNTERS
        self._undo = Button("Undo", "undo-2", self.undo, bare=True)
        self._start = Button("Start the fight", "swords", self.start, role="accent", tip=with_key("Start", _START))
        tools = row(
            (Button("New", "plus", self._new, tip="A new encounter, for the same party"), 1),
            Button("Duplicate", "copy", lambda: model.add(model.encounter), bare=True),
            Button("Delete", "trash", self._delete, bare=True),
            gap=6,
        )
        side = framed(column((self.saved, 1), tools, margin=10), "card")
        side.setFixedWidth(min(look.px(210), 280))
        building = framed(row(side, (framed(column(self.builder), "card"), 1), gap=16))
        building.setFocusProxy(self.builder)
        views = (building, self.party, self.log, self.rules, self.levels, self.scorecard)
        self._views: dict[str, QWidget] = dict(zip(_TABS, views, strict=True))
        for view in self._views.values():
            self._stack.addWidget(view)
        sheets = Button("Sheets", "users", partial(context.go, RosterRoute("dungeon")), bare=True)
        heading = row((self.switcher, 1), self._undo, sheets, self._start)
        self.lay_out(column(heading, self.tabs, gap=4), (self._stack, 1))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        QShortcut(_START, self, self.start)
        QShortcut(QKeySequence("Ctrl+L"), building, self.builder.balance)
        QShortcut(QKeySequence("W"), self.levels, self.levels.roll)
        self.tabs.chosen.connect(self.show_tab)
        self.saved.row_picked.connect(
            lambda at: model.change_campaign("", replace(model.campaign, open=at), afresh=True)
        )
        self.saved.entered_row.connect(self.start)
        self.levels.wandered.connect(partial(self.show_tab, DungeonTab.ENCOUNTERS, focus=True))
        model.changed.connect(self._show)
        model.undo_changed.connect(self.show_undo)

    async def enter(self, route: DungeonRoute) -> None:
        model = self.model
        if route.award:
            await self.context.call(partial(campaigns.switch_to_that_of, entry=route.award), displayed=True)
        await model.load()
        if names := route.names:
            blank = model.blank()
            party = tuple(name for name in names if name in model.adventurers) or blank.party
            monsters = tuple(Group(*each) for each in Counter(names).items() if each[0] in model.monsters)
            model.add(replace(blank, party=party, monsters=monsters))

    def arrive(self, route: DungeonRoute) -> None:
        usual = DungeonTab.ENCOUNTERS if route.names else self._tab
        self.show_tab(route.tab or usual, focus=True)
        if route.award:
            open_award(self, self.model, route.award)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tabs.set_gap(24 if self.width() > look.px(640) else 8)

    def show_tab(self, tab: str, *, focus: bool = False) -> None:
        self._tab = tab
        self.tabs.set_value(tab)
        self._stack.setCurrentWidget(self._views[tab])
        self._start.setVisible(tab == DungeonTab.ENCOUNTERS)
        if focus:
            self._views[tab].setFocus()

    def start(self) -> None:
        async def begin() -> None:
            model, own_dice = self.model, self.context.settings.own_dice
            start = partial(encounters.start, encounter=model.encounter, campaign=model.campaign, own_dice=own_dice)
            self.context.go(BattleRoute(await self.context.call(start)))

        if self._start.isVisible() and not self._starting.running:
            self._starting.start(begin())

    @property
    def ruleset(self) -> str:
        return "dungeon"

    async def refresh(self) -> None:
        await self.model.load()

    def show_undo(self, labels: UndoLabels) -> None:
        self._undo.setEnabled(labels.undo is not None)
        super().show_undo(labels)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) == "Esc" and self.saved.isVisible():
            self.saved.setFocus()
        elif is_delete(event) and self.saved.hasFocus():
            self._delete()
        else:
            event.ignore()

    def _show(self) -> None:
        saved = self.model.campaign.encounters or [self.model.encounter]
        self.saved.fill_plain(("Saved",), [(each.title,) for each in saved], self.model.campaign.index)

    def _new(self) -> None:
        self.model.add(self.model.blank())
        self.builder.setFocus()

    def _delete(self) -> None:
        if (model := self.model).campaign.encounters:
            deleted = f"Deleted {model.encounter.title}"
            model.change_campaign("Delete an encounter", model.campaign.with_open(None), afresh=True, toast=deleted)
