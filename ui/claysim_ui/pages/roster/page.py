"""The Roster page."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QSplitter

from claysim.engine.ruleset import AnyRuleset
from claysim.engine.wording import wording
from claysim.library import Library
from claysim.library.battles.taking_back import latest_battle
from claysim.library.changes import roster_topic
from claysim.library.rosters import bulk
from claysim.library.rosters.edits import sheets_of
from claysim.library.rosters.query import Change, Query, run_query, warm_search_cache
from claysim.library.rosters.roster import Roster
from claysim.library.rosters.search import FLAGGED
from claysim.rulesets import RULESETS
from claysim_ui.core.context import AppContext
from claysim_ui.core.page import Page
from claysim_ui.core.routes import RosterAction, RosterRoute
from claysim_ui.dialogs import export_roster
from claysim_ui.dialogs.importing import sources
from claysim_ui.dialogs.lineup.new_battle import ask_who_fights
from claysim_ui.kit.buttons import Button, Choices
from claysim_ui.kit.dialogs import add_action, menu_button
from claysim_ui.kit.keys import is_delete
from claysim_ui.kit.layouts import STRETCH, clear, column, framed, row
from claysim_ui.kit.pictures import EmptyState
from claysim_ui.kit.text import Label
from claysim_ui.pages.roster.details import Details
from claysim_ui.pages.roster.editing import SheetSnapshot
from claysim_ui.pages.roster.sheet_list import SheetList
from claysim_ui.theme.look import look
from claysim_ui.widgets.game_parts import parts_of


class RosterPage(Page[RosterRoute]):
    topics = tuple(map(roster_topic, RULESETS))

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Roster")
        self._shown = ""  # the ruleset that the page is laid out for
        self.tabs = Choices("Ruleset", {key: ruleset.name for key, ruleset in RULESETS.items()}, role="tab")
        self.tabs.chosen.connect(lambda ruleset: context.go(RosterRoute(ruleset)))
        self.sheets = SheetList(
            context, context.settings.roster if context.settings.roster in RULESETS else next(iter(RULESETS))
        )
        self.sheets.queried.connect(
            lambda: context.spawn(self._reload(self._keeping_selection(), reveal=False, edited=False))
        )
        self.sheets.selected.connect(lambda: context.spawn(self._show_selection()))
        self.sheets.entered.connect(self._edit_name)
        self.sheets.model.cell_edited.connect(lambda one, key, text: self._bulk(bulk.set_field, key, text, ids=[one]))
        self.fight_button = Button("Fight", "swords", self.fight)
        self.widen = Button("Hide the list", "maximize-2", self._toggle_list, role="flat", bare=True)
        self.more = menu_button(Button("More", "ellipsis", role="flat", bare=True), self._fill_more)
        self.details = Details(context, framed(row(self.fight_button, self.widen, self.more, gap=4)))
        self.details.changed.connect(self._edited)
        self.details.released.connect(self._focus_list)
        self.details.labelled.connect(lambda key, name, on: self._bulk(partial(bulk.label, on=on), key, name))
        self.details.several.field_set.connect(lambda key, text: context.spawn(self._set_for_all(key, text)))
        self.details.bin.restore.clicked.connect(lambda: self._bulk(bulk.restore))
        self.details.bin.discard.clicked.connect(self.delete)
        self.details.bin.leave.clicked.connect(lambda: self.sheets.ask(bin=False))
        self._split = QSplitter(childrenCollapsible=False, handleWidth=14)
        self._split.addWidget(self.sheets)
        self._split.addWidget(self.details)
        self._empty = EmptyState("users", Button("Add the samples", "user-plus", self._add_samples))
        self._vacant = framed(column(self._empty), "card")
        self.undo_button = Button("Undo", "undo-2", self.undo, bare=True)
        self._files = (
            Button("Paste", "clipboard-paste", lambda: sources.ask_for_paste(self, context, self.game)),
            Button("Import", "download", lambda: sources.ask_for_file(self, context, self.game)),
            menu_button(Button("Export", "upload"), self._fill_export),
            Button("Print", "printer", self.print),
        )
        self._own_tools = row()
        new = Button("New sheet", "plus", lambda: context.go(RosterRoute(action=RosterAction.NEW)), role="accent")
        heading = row(Label("Roster", "title"), STRETCH, self._own_tools, self.undo_button, *self._files, new)
        self.lay_out(column(heading, self.tabs, gap=4), (self._split, 1), (self._vacant, 1))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def ruleset(self) -> str:
        return self.sheets.query.ruleset

    @property
    def game(self) -> AnyRuleset:
        return RULESETS[self.ruleset]

    async def enter(self, route: RosterRoute) -> None:
        select = list(route.sheets) or self._picked() or [self.context.settings.sheet]
        if route.ruleset in RULESETS and route.ruleset != self.ruleset:
            self.sheets.query = Query(route.ruleset)
        if route.action is RosterAction.SHOW_FLAGGED:
            self.sheets.query = Query(self.ruleset, FLAGGED)
        new = route.action is RosterAction.NEW
        await self._reload(lambda roster: [roster.add().id] if new else select, reveal=new or bool(route.sheets))

    def arrive(self, route: RosterRoute) -> None:
        self._focus_list()
        self.context.spawn(self.context.call(partial(warm_search_cache, ruleset=self.ruleset)))
        if route.action is RosterAction.NEW:
            self._edit_name()
        elif route.action is RosterAction.FOCUS_PANEL and self.details.editor is not None:
            any(panel.take_focus() for panel in self.details.editor.panels)
        elif route.action is RosterAction.EXPORT:
            export_roster.export_roster(self, self.context, self.game, None)
        elif route.action is RosterAction.PRINT:
            self.print()

    def delete(self) -> None:
        ids, then, binned = self._picked(), self.sheets.neighbour(), self.sheets.query.bin
        roster_id = self.ruleset

        async def delete() -> None:
            remove = bulk.discard if binned else bulk.to_the_bin
            removed = self.context.call(lambda library: remove(library.roster(roster_id), ids), displayed=True)
            await self._reload(lambda roster: then)
            names, edit = await removed
            self.context.offer_undo(f"Discarded {names}." if binned else f"Put {names} in the bin.", edit)

        if ids:
            self.context.spawn(delete())

    def fight(self) -> None:
        editor = self.details.editor
        if editor is None or not any(panel.start_own_fight() for panel in editor.panels):
            ask_who_fights(self, self.context, self.game, [entry.sheet.name for entry in self.sheets.selection])

    def hold_tournament(self) -> None:
        from claysim_ui.dialogs.lineup.new_tournament import ask_for_tournament

        ask_for_tournament(self, self.context, self.game, [entry.sheet.name for entry in self.sheets.selection])

    def print(self) -> None:
        from claysim_ui.dialogs.printing import PrintDialog

        PrintDialog(
            self, self.context, self.game, [each.entry for each in self.sheets.model.rows], self.sheets.selection
        ).open()

    def change(self, change: Change, *, reveal: bool = True) -> None:
        self.context.spawn(self._reload(change, reveal=reveal))

    async def refresh(self) -> None:
        await self._reload(self._keeping_selection(), reveal=False)

    def undo(self) -> None:
        picked = self._picked()
        first = picked[0] if picked else None

        def take_back(library: Library) -> str:
            roster = library.roster(ruleset)
            if (battle := latest_battle(library, roster, first)) is not None:
                library.undo.reverse(battle)
            return "" if battle is None else battle.label

        async def undo() -> None:
            if fight := await self.context.call(take_back):
                self.context.toast(f"Undone: {fight}", "Redo", self.redo)
            else:
                self.change(lambda roster: sheets_of(roster.undo(first)) or picked)

        ruleset = self.ruleset
        self.context.spawn(undo())

    def redo(self) -> None:
        picked = self._picked()
        self.change(lambda roster: sheets_of(roster.redo()) or picked)

    def search(self) -> None:
        if self.sheets.isHidden():
            self._toggle_list()
        self.sheets.search.setFocus()
        self.sheets.search.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.details.skip()
        if event.key() == Qt.Key.Key_Escape:
            self._focus_list()
        elif isinstance(self.focusWidget(), QLineEdit):
            event.ignore()
        elif event.matches(QKeySequence.StandardKey.Paste):
            sources.paste(self, self.context, self.game)
        elif is_delete(event) and self.sheets.view.hasFocus():
            self.delete()
        elif not self.details.take_key(event):
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for button in self._files:
            button.set_bare(self.width() < look.px(760 + 130 * self._own_tools.count()))
        for tool in self.findChildren(Button, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if self._own_tools.indexOf(tool) >= 0:
                tool.set_bare(self.width() < look.px(640))
        self.tabs.set_gap(24 if self.width() > look.px(860) else 12)

    async def _reload(self, change: Change, *, reveal: bool = True, edited: bool = True) -> None:
        query = self.sheets.query
        result = await self.context.call(
            lambda library: run_query(library, query, change, reveal=reveal), displayed=True
        )
        if query != self.sheets.query:
            return  # the answer to a later question is on its way
        for key, button in self.tabs.buttons.items():
            button.relabel(RULESETS[key].name + (f" {result.counts[key]:,}" if result.counts[key] else ""))
        self._split.setVisible(result.total + result.binned > 0)
        self._vacant.setVisible(self._split.isHidden())
        before = self._picked()
        self.sheets.show_result(result)
        self.details.know_labels(result.labels)
        if self._shown != self.ruleset:
            self._switch_ruleset(self.game)
        if edited or self._picked() != before or not before:
            await self._show_selection(afresh=edited)

    def _switch_ruleset(self, ruleset: AnyRuleset) -> None:
        self._shown = ruleset.id
        self.tabs.set_value(ruleset.id)
        self._empty.say(f"No {ruleset.name} sheets yet", "Press New sheet, import a file, or start from the samples.")
        self.fight_button.relabel(*wording(ruleset).start_button)
        clear(self._own_tools)
        if (tools := parts_of(ruleset).roster_tools) is not None:
            for tool in tools(self.context):
                self._own_tools.addWidget(tool)
        # A sheet that is played from needs the room, where a referee's list does.
        share = 29 if ruleset.deeds(ruleset.blank_sheet) and not ruleset.sheet.figures() else 44
        self._split.setSizes([share * 100, (100 - share) * 100])
        self.resizeEvent(QResizeEvent(self.size(), self.size()))

    async def _show_selection(self, *, afresh: bool = False) -> None:
        picked = self.sheets.selection
        await self.details.show_entries(self.game, picked, binned=self.sheets.query.bin, afresh=afresh)
        self.context.change_settings(roster=self.ruleset, sheet=picked[0].id if picked else "")

    def _picked(self) -> list[str]:
        return [entry.id for entry in self.sheets.selection]

    def _keeping_selection(self) -> Change:
        picked = self._picked()
        return lambda roster: picked

    def _bulk(self, do: Callable[..., object], *arguments: str, ids: Sequence[str] = ()) -> None:
        picked = self._picked()

        def change(roster: Roster) -> list[str]:
            do(roster, ids or picked, *arguments)
            return picked

        self.change(change, reveal=do is bulk.restore)

    async def _set_for_all(self, key: str, text: str) -> None:
        ruleset, picked = self.ruleset, self._picked()
        edit = await self.context.call(lambda library: bulk.set_field(library.roster(ruleset), picked, key, text))
        if edit is not None:
            self.details.several.clear_sum()
            self.context.offer_undo(f"Done: {edit.label}.", edit)

    def _edited(self, now: SheetSnapshot) -> None:
        undo = now.undo_labels.undo
        if now.row is not None:
            self.sheets.model.show_row(now.row, self.sheets.view.currentIndex().row())
        self.undo_button.setEnabled(undo is not None)
        self.undo_button.relabel("Undo" if undo is None else f"Undo: {undo}")
        self.show_undo(now.undo_labels)

    def _focus_list(self) -> None:
        (self.sheets.view if self.sheets.view.isVisible() else self).setFocus()

    def _edit_name(self) -> None:
        self.details.take_focus()

    def _toggle_list(self) -> None:
        hide = not self.sheets.isHidden()
        self.setFocus()
        self.sheets.setHidden(hide)
        self.widen.relabel("Show the list" if hide else "Hide the list", "minimize-2" if hide else "maximize-2")

    def _fill_more(self, menu: QMenu) -> None:
        picked = self._picked()
        add_action(menu, "Duplicate", partial(self.change, lambda roster: bulk.duplicate(roster, picked)))
        add_action(menu, "Tournament…", self.hold_tournament, enabled=self.game.duels)
        add_action(menu, "Print…", self.print)
        add_action(menu, "Delete\tDel", self.delete)

    def _fill_export(self, menu: QMenu) -> None:
        export_roster.fill(menu, self, self.context, self.game, self.sheets.selection)

    def _add_samples(self) -> None:
        self.change(lambda roster: bulk.add(roster, roster.ruleset.sample_sheets)[:1])
