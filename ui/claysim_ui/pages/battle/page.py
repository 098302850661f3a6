"""The battle page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QMenu

from claysim.engine.requests import Choice, Kind, Move
from claysim.errors import Refused
from claysim.library.battles.open_battle import OpenBattle
from claysim.library.battles.views import View
from claysim_ui.core.context import AppContext
from claysim_ui.core.page import Page
from claysim_ui.core.routes import BattleAction, BattleRoute, Route, TournamentRoute
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import add_action, menu_button, popup
from claysim_ui.kit.keys import is_delete
from claysim_ui.kit.layouts import column, framed, row
from claysim_ui.kit.text import Elided, set_role, with_key
from claysim_ui.pages.battle.coach import Coach
from claysim_ui.pages.battle.controller import Action, BattleController, PlayMode
from claysim_ui.pages.battle.ending import TournamentLink, final_question, tournament_of
from claysim_ui.pages.battle.player_relay import PlayerRelay
from claysim_ui.pages.battle.referee import Referee
from claysim_ui.pages.battle.sharing import Sharing
from claysim_ui.pages.battle.tabletop import Tabletop
from claysim_ui.theme.look import look
from claysim_ui.widgets.action_bar import questions
from claysim_ui.widgets.action_bar.bar import ActionBar, Question
from claysim_ui.widgets.action_bar.offers import Offer, key_name
from claysim_ui.widgets.game_parts import parts_of
from claysim_ui.widgets.pin_button import PinButton
from claysim_ui.widgets.stage.card_stage import CardStage
from claysim_ui.widgets.stage.stage import Stage

_MY_DICE = QKeySequence("Ctrl+D")
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class BattlePage(Page[BattleRoute]):
    controller: BattleController

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Battle")
        self.opened = False
        self.title, self.subtitle = Elided("", "title"), Elided("", "quiet")
        self.table, self.bar = Tabletop(), ActionBar()
        self.table.under_stage.addWidget(self.bar)
        self.coach = Coach(self, context)
        self.coach.advised.connect(self._show)
        self.table.over_log.addWidget(self.coach.panel)
        self.players = PlayerRelay(self, context, self.table)
        self._tournament: TournamentLink | None = None
        self._origin: Route | None = None
        self.back = Button("Back to the tournament", "arrow-left", self._go_back, bare=True)
        self.undo_button = Button("Undo", "undo-2", self.undo, tip=with_key("Undo", QKeySequence.StandardKey.Undo))
        self.redo_button = Button("Redo", "redo-2", self.redo, bare=True)
        self.my_dice = Button("My dice", "hand", self._toggle_my_dice, tip=with_key("Type real rolls", _MY_DICE))
        self.my_dice.setCheckable(True)
        self.seats = Button("Who plays, and who rolls", "users", bare=True)
        menu_button(self.seats, lambda menu: self.referee.fill_seats(menu))
        self.more = menu_button(Button("More", "ellipsis", bare=True), self._fill_more)
        self.pin, self._narrow = PinButton(context), False
        # Beside a book there is no room for these, and the More menu has them.
        self._roomy = framed(row(self.players.switch, self.coach.switch, self.seats))
        self.tools = row(self.undo_button, self.redo_button, self.my_dice, self._roomy, self.pin, self.more)
        self.lay_out(row(self.back, (column(self.title, self.subtitle, gap=2), 1), self.tools), (self.table, 1))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        QShortcut(_MY_DICE, self, self.my_dice.click)
        self.table.stage_changed.connect(self._connect_stage)
        self.table.log.view.picked.connect(lambda step: self.controller.look_at(step))
        self.table.log.copy_wanted.connect(lambda: self.sharing.copy_log())
        self.bar.typed.connect(self.table.skip)
        self.bar.released.connect(self.setFocus)

    async def enter(self, route: BattleRoute) -> None:
        battle = route.battle or self.context.settings.battle
        if self.opened:
            await self.controller.drain()
        view = await self.context.call(lambda library: library.battles.open(battle).view())
        self._tournament = await self.context.call(partial(tournament_of, battle=view.battle))
        if self.opened:
            self.controller.close()
        origin_of = parts_of(view.ruleset).battle_origin
        self._origin = TournamentRoute(self._tournament.id) if self._tournament else origin_of and origin_of(view)
        self.back.setVisible(self._origin is not None)
        self.back.relabel("Back" if self._origin is None else f"Back to the {self._origin.page}")
        self.controller, self.opened = BattleController(self.context, self.table, view), True
        if (link := parts_of(view.ruleset).link_stage) is not None:
            link(self.context, self.table.stage, view.battle)
        self.fits_beside = type(self.table.stage) is CardStage
        self.referee = Referee(self, self.context, self.controller)
        self.sharing = Sharing(self, self.context, self.controller)
        self.controller.shown.connect(self._show)
        self.coach.follow(self.controller)
        self.players.follow(self.controller)
        self.context.change_settings(battle=view.battle)
        self.controller.begin(pause=route.action is BattleAction.REPLAY)
        if route.action is BattleAction.REPLAY:
            self.controller.toggle_replay(from_the_start=True)
        elif route.action is BattleAction.ROLL and _has_one_real_move(view):
            self.controller.submit(OpenBattle.advance)

    @property
    def ruleset(self) -> str:
        return self.controller.view.ruleset.id if self.opened and self.controller.view.ruleset is not None else ""

    def undoable(self) -> str | None:
        return self.controller.view.undo_label if self.opened and self.controller.view.can_undo else None

    def redoable(self) -> str | None:
        return self.controller.view.redo_label if self.opened and self.controller.view.can_redo else None

    def undo(self) -> None:
        self.controller.submit(OpenBattle.undo, pause=True)

    def redo(self) -> None:
        self.controller.submit(OpenBattle.redo, pause=True)

    def search(self) -> None:
        self.table.log.start_search()

    def advance(self) -> None:
        self._answer(OpenBattle.advance)

    def skip_bots(self) -> None:
        self.controller.skip_bots()

    def take(self, move: Move) -> None:
        picked = self.table.stage.detail_for(move)
        if picked is None and move.takes is not None and move.takes.kind != Kind.SPOT:
            submit = partial(self._typed, lambda text: lambda opened: opened.choose(move.id, text))
            self.bar.ask(questions.detail_question(move, move.takes, submit, self._show))
        else:
            self._choose(move.id, picked or "")

    def type_in(self, text: str) -> None:
        self._typed(lambda text: lambda opened: opened.enter(text), text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.opened or event.key() in _MODIFIERS:
            event.ignore()
        elif event.key() == Qt.Key.Key_Backspace and not is_delete(event):
            self.undo()
        elif key_name(event) == "Enter" and any(offer.does == self.skip_bots for offer in self.bar.question.offers):
            self.skip_bots()  # a bot's dice are nearly always rolling, and would take the key
        elif self.table.tray.rolling and not self.controller.replaying:
            self.table.skip()
        elif self.controller.busy and self.controller.mode is PlayMode.STEPPING:
            self.controller.defer(partial(self._take_key, event.clone()))
        else:
            event.setAccepted(self._take_key(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.table.skip()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for button in (self.undo_button, self.my_dice):
            button.set_bare(self.width() < look.px(700))
        self.players.switch.set_bare(self.width() < look.px(900))
        self._narrow = narrow = self.fit_margins()
        for widget in (self.redo_button, self._roomy):
            widget.setHidden(narrow)
        set_role(self.title, "strong" if narrow else "title")
        self.pin.fit(narrow)
        self.table.set_narrow(narrow)
        self.coach.fit(self.height(), narrow=narrow)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.opened and not event.spontaneous():
            self.controller.interrupt()

    def _take_key(self, event: QKeyEvent) -> bool:
        self.table.stage.skip()
        if event.key() == Qt.Key.Key_Space and self.coach.hold_key(partial(self.bar.take_key, event.clone())):
            return True
        if (self.controller.past is None and self.table.stage.take_key(event)) or self.bar.take_key(event):
            return True
        if event.key() == Qt.Key.Key_Escape:
            self.table.log.end_search()
            self._show()
            self._focus()
        return event.key() == Qt.Key.Key_Escape

    def _focus(self) -> None:
        (self if self.bar.question.typing is None else self.bar.entry).setFocus()

    def _connect_stage(self, stage: Stage) -> None:
        stage.chose.connect(self._choose)
        stage.acted.connect(lambda action: self.controller.submit(lambda opened: opened.act(action)))
        stage.joining_wanted.connect(lambda text: self.controller.submit(lambda opened: opened.reinforce(text)))
        stage.deferred.connect(self._when_shown)
        stage.picked.connect(self._show)
        stage.intervened.connect(
            lambda act, fighter, cells: self.controller.submit(lambda opened: opened.intervene(act, fighter, cells))
        )
        stage.menu_wanted.connect(self._fighter_menu)
        stage.referee_action_wanted.connect(lambda act, fighter: self.referee.intervene(act, fighter))
        stage.report_wanted.connect(lambda *kind: self.sharing.copy_round(*kind))
        stage.task_wanted.connect(partial(self.context.spawn, owner=stage))

    def _show(self) -> None:
        view = self.controller.view
        self.title.setText(view.title)
        within = "" if self._tournament is None else f"{self._tournament.name} · "
        self.subtitle.setText(within + self.controller.scene.subtitle)
        self.undo_button.setEnabled(view.can_undo)
        self.redo_button.setEnabled(view.can_redo)
        self.my_dice.setChecked(any(seat.own_dice for seat in view.seats))
        for button in (self.my_dice, self.seats):
            button.setEnabled(view.ruleset is not None)
        self._ask(view)
        self.changed.emit()

    def _ask(self, view: View) -> None:
        """Put the question in the action bar, unless the stage asks it."""
        stage, controller = self.table.stage, self.controller
        live = controller.past is None and controller.mode is not PlayMode.FAST_FORWARDING
        on_stage, was_on_stage = stage.take_question(view if live else None), self.bar.isHidden()
        self.setFocusProxy(stage if on_stage else None)  # type: ignore[arg-type]  # None clears it
        self.bar.setHidden(on_stage)
        self.bar.ask(Question("") if on_stage else self._question(view))
        if on_stage != was_on_stage:
            self._focus()

    def _when_shown(self, then: Callable[[], object]) -> None:
        self.table.skip()
        if self.controller.busy:
            self.controller.defer(then)
        else:
            then()

    def _question(self, view: View) -> Question:
        if self.controller.past is not None:
            return questions.past_question(self.controller.past, view, self.controller)
        if self.controller.mode is PlayMode.FAST_FORWARDING:
            return Question(
                "Bots are playing it out", [Offer("Stop", self.controller.leave, "Keeps what has been played")]
            )
        over = final_question(self.context, self.controller, self.sharing, self._tournament)
        return over or self.coach.annotate(questions.question(view, self, self.table.stage.amended))

    def _answer(self, action: Action) -> None:
        """Submit an answer. While the dice roll it only stops them, as the next question has not been seen yet."""
        if self.controller.busy:
            self.table.skip()
        else:
            self.controller.submit(action)

    def _choose(self, move: str, detail: str) -> None:
        self._answer(lambda opened: opened.choose(move, detail))

    def _typed(self, action_for: Callable[[str], Action], text: str) -> None:
        async def submit() -> None:
            try:
                await self.controller.run(action_for(text))
            except Refused as refusal:
                self.bar.refuse(str(refusal), text)

        if text.strip():
            self.context.spawn(submit())

    def _toggle_my_dice(self) -> None:
        own = self.my_dice.isChecked()
        self.controller.submit(lambda opened: opened.use_own_dice(own))

    def _fill_more(self, menu: QMenu) -> None:
        if self._narrow:
            add_action(menu, "Redo", self.redo, enabled=self.controller.view.can_redo)
            add_action(menu, "Show the odds", self.coach.switch.click, checked=self.coach.switch.isChecked())
            self.referee.fill_seats(menu.addMenu(self.seats.accessibleName()))
            add_action(menu, "Full window", partial(self.context.beside_wanted.emit, False))
            menu.addSeparator()
        self.referee.fill(menu)
        menu.addSeparator()
        add_action(menu, "Replay from the start", partial(self.controller.toggle_replay, from_the_start=True))
        self.sharing.fill(menu)
        self.players.fill_menu(menu)

    def _go_back(self) -> None:
        if self._origin is not None:
            self.context.go(self._origin)

    def _fighter_menu(self, fighter: int, at: QPoint) -> None:
        if self.controller.past is None:
            popup(self, at, lambda menu: self.referee.fill_for(menu, fighter))


def _has_one_real_move(view: View) -> bool:
    asks = view.scene.asks
    return not isinstance(asks, Choice) or sum(not (move.minor or move.blocked) for move in asks.moves) == 1
