"""One tournament: its bouts, its standings, and what can be done with the bout that is picked."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from claysim.analysis.solver_process import solver_bot
from claysim.library import Library
from claysim.library.changes import BATTLES, TOURNAMENTS
from claysim.library.tournaments import Bout, OpenTournament, TournamentView
from claysim.library.tournaments.post import seal_warning
from claysim.library.undo import Edit
from claysim.text import counted
from claysim_ui.core.battle_actions import copy_battle, go_to_bout, usual_format
from claysim_ui.core.context import AppContext, Job
from claysim_ui.core.page import Page
from claysim_ui.core.routes import BattleAction, BattleRoute, TournamentRoute
from claysim_ui.dialogs.prompts import AskText
from claysim_ui.kit.buttons import Button, Choices
from claysim_ui.kit.dialogs import menu_button
from claysim_ui.kit.layouts import column, framed, row
from claysim_ui.kit.pictures import EmptyState
from claysim_ui.kit.text import Elided, Label, with_key
from claysim_ui.pages.tournaments.bracket import Bracket
from claysim_ui.pages.tournaments.menus import fill_entrants, fill_more
from claysim_ui.pages.tournaments.post_dialog import ask_to_post
from claysim_ui.pages.tournaments.questions import question
from claysim_ui.pages.tournaments.standings import Race, Standings
from claysim_ui.pages.tournaments.title_odds import TitleOdds
from claysim_ui.theme.look import look
from claysim_ui.widgets.action_bar.bar import ActionBar, Question
from claysim_ui.widgets.action_bar.offers import Offer

_STRETCH = 0.08  # seconds of settling between two pictures of it


class TournamentPage(Page[TournamentRoute]):
    topics = (TOURNAMENTS, BATTLES)
    view: TournamentView

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Tournament")
        self.opened = False
        self._settling: Job | None = None
        self._to_post: int | None = None  # the round that was last settled by itself
        self._settled_from = 0  # the round at which Settle all began
        self.title, self.subtitle, self.method = Elided("", "title"), Elided("", "quiet"), Elided("", "quiet")
        self.method.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.bracket, self.standings, self.race, self.bar = Bracket(), Standings(), Race(), ActionBar()
        self.title_odds = TitleOdds(context, self._show_figures)
        self.tabs = Choices("Show", {self.bracket: "Bracket", self.standings: "Standings"}, role="tab")
        self._stack = QStackedWidget()
        for widget in self.tabs.buttons:
            self._stack.addWidget(widget)
        self._undrawn, self.warning = EmptyState("key-round"), Label("", "problem", wrap=True)
        self._stack.addWidget(self._undrawn)
        self.undo_button = Button("Undo", "undo-2", self.undo, tip=with_key("Undo", QKeySequence.StandardKey.Undo))
        self.redo_button = Button("Redo", "redo-2", self.redo, bare=True)
        entrants = menu_button(Button("Entrants", "users"), partial(self._fill, fill_entrants))
        more = menu_button(Button("More", "ellipsis", bare=True), partial(self._fill, fill_more))
        tools = row(self.undo_button, self.redo_button, entrants, Button("Post", "send", self.post), more)
        body = row((framed(column(self._stack, margin=10), "card"), 1), self.race, gap=12)
        heading = row((column(self.title, self.subtitle, gap=2), 1), tools)
        self.lay_out(heading, (column(row(self.tabs, (self.method, 1)), (body, 1), self.warning, self.bar, gap=10), 1))
        self.tabs.chosen.connect(self._show_tab)
        self.bracket.picked.connect(self._ask)
        self.bracket.entered.connect(self.enter_bout)
        self.bar.released.connect(self._focus)

    async def enter(self, route: TournamentRoute) -> None:
        wanted = route.tournament or self.context.settings.tournament
        view = await self.context.call(lambda library: library.tournaments.open(wanted).view())
        another = not self.opened or view.id != self.view.id
        self._stop()
        self.context.change_settings(tournament=view.id)
        self._show(view, move_on=another or view.bouts != self.view.bouts)
        if another:
            self._to_post, self._settled_from = None, 0
            self.tabs.buttons[self.bracket].relabel("Bracket" if view.knockout else "Bouts")
            self._show_tab(self.bracket)

    def arrive(self, route: TournamentRoute) -> None:
        self._focus()

    @property
    def ruleset(self) -> str:
        return self.view.head.ruleset if self.opened and self.view.ruleset is not None else ""

    @property
    def bout(self) -> Bout:
        return self.view.bouts[self.bracket.at]

    async def refresh(self) -> None:
        tournament = self.view.id
        view = await self.context.call(lambda library: library.tournaments.open(tournament).view(), displayed=True)
        if tournament == self.view.id:
            self._show(view)

    def undo(self) -> None:
        self._act(OpenTournament.undo)

    def redo(self) -> None:
        self._act(OpenTournament.redo)

    def post(self) -> None:
        ask_to_post(self, self.context, self.view, self._to_post, self._settled_from)

    def ask_for_word(self) -> None:
        async def give(word: str) -> None:
            await self.context.call(lambda library: library.tournaments.open(tournament).give_word(word))

        tournament, advice = self.view.id, "Type it just as the reader wrote it. The draw and all dice come from it."
        AskText(self, self.context, "The reader’s word", give, yes="Make the draw", advice=advice).open()

    def settle(self, number: int | None, last_round: int | None = None) -> None:
        """Let bots play one bout, or with None all that are left. With `last_round`, stop there and offer its post."""

        def some(library: Library) -> tuple[bool, TournamentView]:
            opened, until = library.tournaments.open(tournament), time.monotonic() + _STRETCH
            while (more := opened.settle(number, merge_key, bot, last_round)) and time.monotonic() < until:
                pass
            return more, opened.view()

        async def all_of_it() -> None:
            try:
                while (step := await self.context.call(some, displayed=True))[0]:
                    self._show(step[1])
            finally:
                self._settling = None if self._settling is job else self._settling
                self._ask()
            self._show(step[1])
            self._to_post = None
            if number is not None:
                self.context.toast(f"{self.view.told(self.view.bouts[number])}.")
            elif last_round is not None:
                ask_to_post(self, self.context, self.view, last_round)
                self._to_post = self.view.reached

        assert self.view.ruleset is not None
        tournament, merge_key, bot = self.view.id, object(), solver_bot(self.view.ruleset)
        self._settled_from = self.view.current_round or 0 if number is None and last_round is None else 0
        self._stop()
        self.title_odds.forget()
        job = self._settling = self.context.spawn(all_of_it())
        self._ask()

    def enter_bout(self) -> None:
        if self.bout.fought:
            self.context.go(BattleRoute(self.bout.fights[-1].battle))
        elif self.bout.ready:
            self.context.spawn(go_to_bout(self.context, self.view.id, self.bout.number, watch=False))

    def watch_bout(self) -> None:
        if self.bout.fought:
            self.context.go(BattleRoute(self.bout.fights[-1].battle, BattleAction.REPLAY))
        else:
            self.context.spawn(go_to_bout(self.context, self.view.id, self.bout.number, watch=True))

    def copy_bout(self) -> None:
        self.context.spawn(copy_battle(self.context, self.bout.fights[-1].battle, usual_format(self.context)))

    def take_back(self) -> None:
        def take_back(library: Library) -> tuple[int, Edit | None]:
            opened = library.tournaments.open(tournament)
            return opened.take_back(number), opened.last_edit

        async def tell() -> None:
            later, edit = await self.context.call(take_back)
            followed = f", with {counted(later, 'later bout')}" if later else ""
            self.context.offer_undo(f"{name} is taken back{followed}.", edit)

        tournament, number, name = self.view.id, self.bout.number, self.view.bout_name(self.bout)
        self.context.spawn(tell())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.opened and self.bar.take_key(event))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._stop()
            self.title_odds.stop()

    def _stop(self) -> None:
        if self._settling is not None:
            self._settling.cancel()
        self._settling = None

    def _act(self, action: Callable[[OpenTournament], object]) -> None:
        tournament = self.view.id
        self._interrupt()
        self.context.run(lambda library: action(library.tournaments.open(tournament)))

    def _interrupt(self) -> None:
        """Stop any settling, and show how far it came."""
        if self._settling is not None:
            self._stop()
            self.context.spawn(self.refresh())

    def _show(self, view: TournamentView, *, move_on: bool = True) -> None:
        self.view, self.opened = view, True
        self.title.setText(view.head.name)
        sealed = " · sealed" if view.head.seal and not view.awaits_word else ""
        self.subtitle.setText(f"{view.about}{sealed} · {view.progress}")
        self.undo_button.setEnabled(view.undo_labels.undo is not None)
        self.redo_button.setEnabled(view.undo_labels.redo is not None)
        self.bracket.show_view(view)
        keep = not move_on and self.bracket.at < len(view.bouts)
        self.bracket.pick(self.bracket.at if keep else (view.next_bout or view.bouts[-1]).number)
        self.warning.setText(seal_warning(view))
        self.warning.setVisible(bool(self.warning.text()))
        self._undrawn.say("The dice are sealed", "Nobody knows the draw until a reader has named a word.")
        if self._settling is None:
            self.title_odds.follow(view)
        self._show_figures()
        self._show_tab(self.tabs.value or self.bracket)
        self.show_undo(view.undo_labels)

    def _show_figures(self) -> None:
        self.method.setText(self.title_odds.words)
        self.standings.show_view(self.view, self.title_odds.chances)
        self.race.show_view(self.view, self.title_odds.chances)

    def _show_tab(self, widget: Bracket | Standings) -> None:
        self.tabs.set_value(widget)
        self._stack.setCurrentWidget(self._undrawn if self.view.awaits_word else widget)
        self.tabs.setHidden(self.view.awaits_word)
        self._fit()

    def _fit(self) -> None:
        """Hide the chances beside the bracket if it needs their room. They are in the standings too."""
        self.race.setFixedWidth(look.px(250))
        columns = min(self.view.bouts[-1].round, 4) if self.opened and self.view.knockout else 3
        self.race.setVisible(
            self._stack.currentWidget() is self.bracket and self.width() >= look.px(340 + 156 * columns)
        )

    def _focus(self) -> None:
        (self if self.view.awaits_word else self.tabs.value).setFocus()

    def _ask(self) -> None:
        if self._settling is None:
            self.bar.ask(question(self.view, self.bout, self))
        else:
            stop = Offer("Stop", self._interrupt, "Keeps what has been played", "Esc")
            self.bar.ask(Question(f"Settling: {self.view.progress}", [stop], None))

    def _fill(self, fill: Callable[[QWidget, AppContext, TournamentView, QMenu], None], menu: QMenu) -> None:
        self._interrupt()
        fill(self, self.context, self.view, menu)
