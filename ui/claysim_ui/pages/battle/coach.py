"""The coach on the battle page. It works ahead while the dice roll, and shows only what the page has shown."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from claysim.analysis.advice_cache import AdviceCache
from claysim.analysis.coach import Advice
from claysim.analysis.moments import Moment, moments
from claysim.analysis.side_odds import SideAdviceCache, review
from claysim.analysis.verdict import Verdict, verdict
from claysim.engine.capabilities import CoachedBySimulation
from claysim.engine.requests import Choice
from claysim.engine.ruleset import AnyRuleset
from claysim.library.battles.views import View
from claysim_ui.core.background import in_processes, in_solver
from claysim_ui.core.context import AppContext
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.text import with_key
from claysim_ui.pages.battle.coach_panel import CoachPanel
from claysim_ui.pages.battle.controller import BattleController
from claysim_ui.pages.battle.move_odds import with_odds
from claysim_ui.widgets.action_bar.bar import Question

T = TypeVar("T")

SWITCH = QKeySequence("Ctrl+J")
_LONGEST_HOLD = 0.1  # seconds


class Coach(QObject):
    advised = Signal()  # the question on show has other figures than it had

    def __init__(self, page: QWidget, context: AppContext) -> None:
        super().__init__(page)
        self.panel = CoachPanel()
        self.switch = Button("Coach", "chart-line", self._toggle, bare=True, tip=with_key("Show the odds", SWITCH))
        self.switch.setCheckable(True)
        self._context = context
        self._controller: BattleController | None = None
        self._cache: AdviceCache | None = None
        self._filling = JobSlot(context)
        self._advice_shown: Advice | None = None
        self._updated = asyncio.Event()
        self._holding_key, self._has_room = False, True
        QShortcut(SWITCH, page, self.switch.click)
        context.settings_changed.connect(self._apply_setting)
        self.panel.trend.picked.connect(self._look)
        self.panel.sides.picked.connect(self._look)
        self.panel.hide()

    def follow(self, controller: BattleController) -> None:
        self._controller, self._advice_shown = controller, None
        controller.played.connect(self._played)
        controller.shown.connect(self._draw)
        self._drop_cache()
        self._apply_setting()

    def fit(self, height: int, *, narrow: bool) -> None:
        """Size the chart. A narrow page has none, and only its moves show the odds."""
        self._has_room = not narrow
        self.panel.setVisible(self._cache is not None and not narrow)
        self.panel.fit(height)

    def annotate(self, question: Question) -> Question:
        self._advice_shown, asks = self._advice(), self._choice()
        return question if self._advice_shown is None or asks is None else with_odds(question, self._advice_shown, asks)

    def hold_key(self, press: Callable[[], object]) -> bool:
        """A quick Space can outrun the advice by a moment. It is kept that long, so that it takes the best move."""

        async def wait() -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_HOLD):
                    while self._advice() is None:
                        self._updated.clear()
                        await self._updated.wait()
            self._holding_key = False
            if self._choice() is asked:
                press()

        asked = self._choice()
        # Simulated figures never change what Space takes, so there is nothing to wait for.
        if (
            asked is None
            or self._cache is None
            or isinstance(self._cache, SideAdviceCache)
            or self._advice() is not None
        ):
            return False
        if not self._holding_key:
            self._holding_key = True
            self._context.spawn(wait())
        return True

    def _choice(self) -> Choice | None:
        controller = self._controller
        asks = None if controller is None or controller.past is not None else controller.view.scene.asks
        return asks if isinstance(asks, Choice) else None

    def _advice(self) -> Advice | None:
        entry = self._cache.at(self._controller.view.scene.position) if self._cache and self._controller else None
        return None if entry is None else entry.advice

    def _toggle(self) -> None:
        self._context.change_settings(coach=self.switch.isChecked())

    def _look(self, position: int) -> None:
        if self._controller is not None:
            self._controller.look_at(position - 1)

    def _apply_setting(self) -> None:
        if (controller := self._controller) is None:
            return
        ruleset = controller.view.ruleset
        offered = controller.view.coached
        self.switch.setVisible(offered)
        self.switch.setEnabled(offered)
        self.switch.setChecked(self._context.settings.coach)
        if ruleset is None or not (offered and self._context.settings.coach):
            self._drop_cache()
        elif self._cache is None:
            self._cache = _new_cache(ruleset, controller)
            self.panel.show_every_side(isinstance(self._cache, SideAdviceCache))
            self._fill(self._cache)
        self.panel.setVisible(self._cache is not None and self._has_room)
        self._advice_changed()

    def _drop_cache(self) -> None:
        self._filling.cancel()
        self._cache = None

    def _played(self, view: View) -> None:
        if self._cache is not None:
            self._cache.invalidate_after(view.log_from)
            self._fill(self._cache)

    def _fill(self, cache: AdviceCache) -> None:
        async def work() -> None:
            while await cache.update():
                self._advice_changed()

        if not self._filling.running:
            self._filling.start(work())

    def _advice_changed(self) -> None:
        if self._choice() is not None and self._advice() is not self._advice_shown:
            self.advised.emit()
        self._draw()
        self._updated.set()

    def _draw(self) -> None:
        controller, cache = self._controller, self._cache
        if controller is None or cache is None:
            return
        entries = cache.up_to((controller.scene if controller.replaying else controller.view.scene).position)
        if isinstance(cache, SideAdviceCache):
            view, over = controller.view, controller.scene.outcome is not None and cache.complete
            side = _reviewed_side(view)
            told = review(entries, side, view.sides[side]) if over else ""
            self.panel.show_shares(view, entries, controller.scene.position, told)
            return
        judgement: Verdict | None = None
        noun = controller.view.round_noun
        if controller.scene.outcome is not None and cache.complete:
            judgement = verdict([(entry.moment, entry.advice or Advice(None)) for entry in entries], noun)
        self.panel.show_advice(controller.view.sides[0], entries, controller.scene.position, judgement, noun)


def _new_cache(ruleset: AnyRuleset, controller: BattleController) -> AdviceCache:
    def moments_after(position: int) -> Awaitable[list[Moment]]:
        return controller.call(lambda opened: moments(opened.record, position))

    if not isinstance(ruleset, CoachedBySimulation):
        return AdviceCache(ruleset, moments_after, in_solver)
    cache = SideAdviceCache(ruleset, moments_after, _in_pool)
    cache.is_persons = lambda seat: not controller.view.seats[seat].bot
    return cache


async def _in_pool(task: Callable[[], T]) -> T:
    """Run a simulation away from the resident process, where it would keep a bot from thinking."""
    return await in_processes(lambda pool, progress: pool.run(task, progress))


def _reviewed_side(view: View) -> int:
    """Return the side of the first person at the table, or else the first side."""
    people = (entrant.side for entrant, seat in zip(view.scene.entrants, view.seats, strict=False) if not seat.bot)
    return next(people, 0)
