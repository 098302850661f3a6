"""The adventure page. In a wide window everything is in sight, and beside a book tabs share the middle."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QWidget

from claysim.campaigns.gamebook.adventure import Adventure, adventure_for
from claysim.campaigns.gamebook.book import NOTES, AttemptPhase
from claysim.campaigns.gamebook.shelf import GAMEBOOK, SHELF
from claysim.library.changes import BATTLES, roster_topic
from claysim_ui.core.context import AppContext
from claysim_ui.core.page import Page
from claysim_ui.core.routes import BattleRoute
from claysim_ui.games.gamebook.adventure.action_tiles import ActionTiles
from claysim_ui.games.gamebook.adventure.commands import Commands
from claysim_ui.games.gamebook.adventure.controller import AdventureController
from claysim_ui.games.gamebook.adventure.journal import JournalPanel
from claysim_ui.games.gamebook.adventure.line_entry import LineEntry
from claysim_ui.games.gamebook.adventure.map_panel import MapPanel
from claysim_ui.games.gamebook.adventure.pack import PackPanel
from claysim_ui.games.gamebook.adventure.score_tiles import ScoreTiles
from claysim_ui.games.gamebook.routes import AdventureRoute, BooksRoute
from claysim_ui.kit.buttons import Button, Choices
from claysim_ui.kit.dialogs import add_action, menu_button
from claysim_ui.kit.layouts import column, framed, row
from claysim_ui.kit.text import Elided, Label, set_role, with_key
from claysim_ui.theme.look import look
from claysim_ui.widgets.forms.inputs import Input
from claysim_ui.widgets.pin_button import PinButton
from claysim_ui.widgets.tray import DiceTray

_MY_DICE = QKeySequence("Ctrl+D")
_THREE_COLUMNS = 740  # the narrowest page that has them


class AdventurePage(Page[AdventureRoute]):
    topics = (SHELF, roster_topic(GAMEBOOK), BATTLES)
    fits_beside = True

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Adventure")
        self.tray = DiceTray()
        self.tray.set_hint("The dice land here")
        self.controller = AdventureController(context, self.tray)
        self.commands = commands = Commands(self, self.controller)
        self.scores, self.deeds, self.pack = ScoreTiles(commands), ActionTiles(commands), PackPanel(commands)
        self.map, self.journal, self.line, self.notes = (
            MapPanel(commands),
            JournalPanel(),
            LineEntry(commands),
            Input(NOTES),
        )
        self.tabs = Choices("What to show", {name: name for name in ("Journal", "Pack", "Map", "Notes")}, role="tab")
        self.tabs.set_value("Journal")
        self.title, self.subtitle = Elided("", "title"), Elided("", "quiet")
        self.back = Button(
            "Back to the books", "arrow-left", lambda: context.go(BooksRoute(self.controller.view.id)), bare=True
        )
        self.undo_button = Button("Undo", "undo-2", self.undo, tip=with_key("Undo", QKeySequence.StandardKey.Undo))
        self.my_dice = Button("My dice", "hand", self._toggle_my_dice, tip=with_key("Type real rolls", _MY_DICE))
        self.my_dice.setCheckable(True)
        self.beside = Button(
            "Beside book",
            "panel-right",
            partial(context.beside_wanted.emit, True),
            tip="A small window that stays on top",
        )
        self.pin, self.more = PinButton(context), menu_button(Button("More", "ellipsis", bare=True), self._fill_more)
        tools = row(self.undo_button, self.my_dice, self.beside, self.pin, self.more, gap=6)
        self._body, self._panes = QFrame(), dict[str, QWidget]()
        self._holder, self._stage = column(self._body), AttemptPhase.PLAYING
        self._tabbed: bool | None = None
        self.lay_out(row(self.back, (column(self.title, self.subtitle, gap=0), 1), tools), (self._holder, 1))
        self._arrange(tabbed=False)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        QShortcut(_MY_DICE, self, self.my_dice.click)
        self.controller.shown.connect(self._show)
        self.controller.throwing.connect(partial(self._show_tab, dice=True))
        self.tabs.chosen.connect(self._pick_tab)
        self.notes.typed.connect(
            lambda text, key: self.controller.change(lambda adventure: adventure.write_notes(text, key))
        )
        self.journal.battle_picked.connect(lambda battle: context.go(BattleRoute(battle)))
        self.journal.copy_wanted.connect(self._copy_journal)

    @property
    def ruleset(self) -> str:
        return GAMEBOOK

    async def enter(self, route: AdventureRoute) -> None:
        self._stage = AttemptPhase.PLAYING
        await self.controller.open(partial(adventure_for, book=route.book, hero=route.hero))
        self.my_dice.setChecked(self.context.settings.own_dice)

    def arrive(self, route: AdventureRoute) -> None:
        self.line.setFocus()
        if self._stage == AttemptPhase.ROLLING:
            self.commands.roll_hero()

    async def refresh(self) -> None:
        await self.controller.run(lambda *_: None)

    def undo(self) -> None:
        self._step(Adventure.undo, "Undone")

    def redo(self) -> None:
        self._step(Adventure.redo, "Redone")

    def search(self) -> None:
        self.tabs.set_value("Map")
        self._show_tab()
        self.map.start_search()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Send whatever is typed outside a box to the one line."""
        typed = event.text().isprintable() and event.text().strip()
        if event.key() == Qt.Key.Key_Escape:
            self.line.setFocus()
        elif (typed or event.matches(QKeySequence.StandardKey.Paste)) and not self.line.box.hasFocus():
            self.line.setFocus()
            QApplication.sendEvent(self.line.box, event.clone())
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.tray.skip()
        self.line.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow, tabbed = self.fit_margins(), self.width() < look.px(_THREE_COLUMNS)
        for button in (self.undo_button, self.my_dice, self.beside):
            button.set_bare(tabbed)
        self.beside.setHidden(narrow)
        self.back.setVisible(narrow)
        self.pin.fit(narrow)
        set_role(self.title, "strong" if narrow else "title")
        self._arrange(tabbed=tabbed)
        self.line.set_roomy(not tabbed)
        self.tray.setFixedHeight(look.px(84) if tabbed else min(max(self.height() // 4, 130), look.px(190)))

    def _arrange(self, *, tabbed: bool) -> None:
        if tabbed == self._tabbed:
            return
        self._tabbed, focused, old = tabbed, self.focusWidget(), self._body
        parts = (
            self.scores,
            self.deeds,
            self.pack,
            self.notes.widget,
            self.map,
            self.journal,
            self.tray,
            self.line,
            self.tabs,
        )
        for part in parts:
            part.setParent(self)
        if tabbed:
            pack = framed(column(self.deeds, (self.pack, 1), gap=4, margin=6), "card")
            self._panes = {"Journal": self.journal, "Pack": pack, "Map": self.map, "Notes": self.notes.widget}
            middle = ((pane, 1) for pane in self._panes.values())
            self._body = framed(column(self.scores, self.tabs, *middle, self.tray, self.line, gap=6))
        else:
            notes = column(row(4, Label("Notes on this book", "capitals")), self.notes.widget, gap=4)
            sheet = framed(column(self.scores, self.deeds, (self.pack, 1), margin=10), "card")
            sheet.setMinimumWidth(look.px(230))
            middle_column, right = (
                column((self.map, 1), self.line, gap=8),
                column(self.tray, (self.journal, 1), notes, gap=10),
            )
            self._panes, self._body = {}, framed(row((sheet, 28), (middle_column, 45), (right, 27), gap=10))
        self._holder.replaceWidget(old, self._body)
        old.hide()
        old.deleteLater()
        for part in parts:
            part.setVisible(tabbed or part is not self.tabs)
        self.map.legend.setHidden(tabbed)
        self.journal.heading.setHidden(tabbed)
        self.notes.widget.setMaximumHeight(10_000 if tabbed else self.notes.widget.sizeHint().height())
        self._show_tab()
        if focused is not None:
            (focused if focused.isVisibleTo(self) else self.line).setFocus()

    def _pick_tab(self, name: str) -> None:
        self._show_tab()
        if not any(button.hasFocus() for button in self.tabs.buttons.values()):
            (self.notes.widget if name == "Notes" else self.line).setFocus()

    def _show_tab(self, *, dice: bool = False) -> None:
        """Show the chosen tab. Beside another than the journal, the tray shows only from a roll to the next tab."""
        for name, pane in sorted(self._panes.items(), key=lambda each: each[0] == self.tabs.value):
            pane.setVisible(name == self.tabs.value)
        self.tray.setVisible(not self._tabbed or dice or self.tabs.value == "Journal")

    def _show(self, afresh: bool) -> None:
        view = self.controller.view
        hero, stage = view.hero, view.attempt.stage
        state = "has won" if stage == AttemptPhase.WON else "is dead" if hero.killed_by else ""
        self.line.show_line()  # first, as showing a button at once lays out whatever else has changed
        self.title.setText(view.book.title)
        place = f"at {hero.paragraph}" if hero.paragraph else ""
        self.subtitle.setText(
            f"{' '.join(filter(None, (hero.name, state, place)))} · attempt {view.number} · {view.book.progress}"
        )
        self.scores.show_hero(hero, rolled=stage != AttemptPhase.ROLLING or view.attempt.veteran)
        self.deeds.show_hero(hero)
        self.pack.show_hero(hero)
        self.notes.show(view.book.notes, afresh=afresh)
        self.journal.show_notes(view.entry.journal, hero)
        self.map.show_adventure(afresh=afresh)
        self.undo_button.setEnabled(view.undo_labels.undo is not None)
        self.show_undo(view.undo_labels)
        if (self._stage, stage) == (AttemptPhase.ROLLING, AttemptPhase.CHOOSING) and not afresh:
            self.commands.ask_for_choices()
        self._stage = stage

    def _step(self, step: Callable[[Adventure], str | None], verb: str) -> None:
        labels: list[str | None] = []

        async def say() -> None:
            await sent
            self.context.toast(f"{verb}: {labels[0]}" if labels[0] else f"There is nothing to be {verb.lower()}.")

        if self.controller.awaited is not None:
            self.controller.stop_asking()
            return
        self.tray.lay([])
        sent = self.controller.run(lambda adventure, _: labels.append(step(adventure)), afresh=True)
        self.context.spawn(say())

    def _toggle_my_dice(self) -> None:
        self.context.change_settings(own_dice=self.my_dice.isChecked())

    def _copy_journal(self) -> None:
        QGuiApplication.clipboard().setText(self.journal.text)
        self.context.toast("The journal is copied.")

    def _fill_more(self, menu: QMenu) -> None:
        if self.beside.isHidden():
            add_action(menu, "Full window", partial(self.context.beside_wanted.emit, False))
        add_action(menu, "Redo", self.redo, enabled=self.redoable() is not None)
        menu.addSeparator()
        self.commands.fill_more(menu)
