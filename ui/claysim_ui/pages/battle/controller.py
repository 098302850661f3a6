"""Playing the open battle: sending each intent to the library in order, and showing what comes back."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import replace
from enum import Enum, auto
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from claysim.analysis.solver_process import solver_bot
from claysim.engine.live import TurnOutdated
from claysim.library import Library
from claysim.library.battles.open_battle import OpenBattle
from claysim.library.battles.views import Scene, View, bots_turn
from claysim_ui.core.context import AppContext
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.pages.battle.tabletop import Tabletop

T = TypeVar("T")
Action = Callable[[OpenBattle], View]

_ACTIONS_AT_ONCE = 100
_READING_TIME = 0.6  # between steps that nobody asked for, as a share of a cast


class PlayMode(Enum):
    """What is driving the battle."""

    STEPPING = auto()  # the user, and bots one step at a time
    REPLAYING = auto()
    FAST_FORWARDING = auto()  # bots, with no dice shown
    CLOSED = auto()  # nothing: another battle has the page


class BattleController(QObject):
    """Queues the actions on one battle and shows each result on the tabletop.

    `view` is the battle now, and `past` the earlier scene on show, if any.
    """

    played = Signal(View)  # its dice have yet to fall
    shown = Signal()

    def __init__(self, context: AppContext, table: Tabletop, view: View) -> None:
        super().__init__()
        self.view, self.mode = view, PlayMode.STEPPING
        self.past: Scene | None = None
        self._context, self._table = context, table
        self._queue, self._queued = asyncio.Lock(), 0
        self._deferred: deque[Callable[[], object]] = deque()
        self._autoplay = JobSlot(context)  # a replay, a fast-forward, or the pause before a bot's step
        table.set_up(view)

    @property
    def scene(self) -> Scene:
        return self.view.scene if self.past is None else self.past

    @property
    def busy(self) -> bool:
        return self._queued > 0

    @property
    def replaying(self) -> bool:
        return self.mode is PlayMode.REPLAYING

    def begin(self, *, pause: bool = False) -> None:
        self._context.spawn(self._enqueue(lambda: self._show(self.view, 0, go_on=not pause)))

    async def drain(self) -> None:
        """Wait until every queued action is played, and no bot is about to take another step."""
        self.interrupt()
        await self._enqueue(lambda: asyncio.sleep(0))
        self.interrupt()

    def close(self) -> None:
        """Stop showing this battle. Queued actions are still played and saved."""
        self.interrupt()
        self.mode = PlayMode.CLOSED

    def call(self, work: Callable[[OpenBattle], T]) -> Awaitable[T]:
        battle, ruleset = self.view.battle, self.view.ruleset

        def do(library: Library) -> T:
            opened = library.battles.open(battle)
            opened.use_bot(None if ruleset is None else solver_bot(ruleset))
            return work(opened)

        return self._context.call(do)

    def submit(self, action: Action, *, pause: bool = False) -> None:
        """Queue an action. With `pause`, bots then wait for a key, so that an undo is not played over at once."""
        self._context.spawn(self.run(action, pause=pause))

    def run(self, action: Action, *, pause: bool = False) -> Awaitable[None]:
        async def play() -> None:
            try:
                view = await self.call(action)
            except TurnOutdated as outdated:
                self._context.toast(str(outdated), "Restart the turn", self.restart_turn)
            else:
                await self._show(view, self._seconds(), go_on=not pause)

        self.interrupt()
        return self._enqueue(play)

    def defer(self, then: Callable[[], object]) -> None:
        """Keep a key that came before the last one's answer did, for the question that follows."""
        self._deferred.append(then)

    def restart_turn(self) -> None:
        self.submit(lambda opened: opened.act(lambda battle: battle.restart_turn()))

    def interrupt(self) -> None:
        """Stop any autoplay, and skip the animation."""
        self._autoplay.cancel()
        if self.mode is not PlayMode.CLOSED:
            self.mode = PlayMode.STEPPING
        self._table.skip()

    def finish_by_bots(self) -> None:
        self._fast_forward(lambda opened: opened.play_out(_ACTIONS_AT_ONCE), lambda: self.view.scene.outcome is None)

    def skip_bots(self) -> None:
        """Fast-forward to the next question for a person."""
        self._fast_forward(
            lambda opened: opened.play_bots(_ACTIONS_AT_ONCE), lambda: bots_turn(self.view.scene.asks, self.view.seats)
        )

    def _fast_forward(self, action: Action, more: Callable[[], bool]) -> None:
        async def play_batch() -> None:
            await self._show(await self.call(action), 0, go_on=False)

        async def play_all() -> None:
            while more():
                await self._shielded(play_batch)
            self.mode = PlayMode.STEPPING
            self.shown.emit()

        self._start_autoplay(PlayMode.FAST_FORWARDING, play_all)

    def _start_autoplay(self, mode: PlayMode, work: Callable[[], Awaitable[None]]) -> None:
        self.interrupt()
        if self.mode is not PlayMode.CLOSED:
            self.mode = mode
            self._autoplay.start(work())

    def look_at(self, step: int) -> None:
        self.interrupt()
        self._context.spawn(self._enqueue(lambda: self._look(lambda: step + 1, 0)))

    def step(self, by: int) -> None:
        self.interrupt()
        seconds = self._seconds() if by > 0 else 0
        self._context.spawn(self._enqueue(lambda: self._look(lambda: self._next(by), seconds)))

    def toggle_replay(self, *, from_the_start: bool = False) -> None:
        async def replay() -> None:
            if from_the_start or self.scene.position >= self.view.scene.position:
                await self._shielded(lambda: self._look(lambda: 1, 0))
            while self.scene.position < self.view.scene.position:
                await self._table.wait_for_stage()
                await asyncio.sleep(max(self._context.cast_seconds, 0.4) * _READING_TIME)
                await self._shielded(lambda: self._look(lambda: self._next(1), self._context.cast_seconds))
            self.leave()

        if from_the_start or not self.replaying:
            self._start_autoplay(PlayMode.REPLAYING, replay)
        else:
            self.interrupt()
        self.shown.emit()

    def leave(self) -> None:
        """Stop showing an earlier scene, and show the present one."""

        async def return_to_now() -> None:
            now = self.view.scene
            await self._show(replace(self.view, log_from=now.position, log=(), cues=()), 0, go_on=False)

        self.interrupt()
        self._context.spawn(self._enqueue(return_to_now))

    def play_on(self) -> None:
        position = self.scene.position
        self.submit(lambda opened: opened.go_back(position), pause=True)

    def _next(self, by: int) -> int:
        return self.scene.position + 1 if by > 0 else self.scene.action.start

    def _seconds(self) -> float:
        # Somebody who has already asked for the next step has no wish to watch this one.
        return 0 if self._queued > 1 or self._deferred else self._context.cast_seconds

    def _enqueue(self, work: Callable[[], Awaitable[None]]) -> asyncio.Future[None]:
        async def queued() -> None:
            async with self._queue:
                await work()

        self._queued += 1
        task = asyncio.ensure_future(queued())
        task.add_done_callback(self._dequeue)
        return task

    def _dequeue(self, _: object) -> None:
        self._queued -= 1
        while self._deferred and not self.busy and self.mode is not PlayMode.CLOSED:
            self._deferred.popleft()()

    async def _shielded(self, work: Callable[[], Awaitable[None]]) -> None:
        """Queue work that must finish even if the caller is cancelled: a step that is played must be shown."""
        step = self._enqueue(work)
        self._context.spawn(step)
        await asyncio.shield(step)

    async def _show(self, view: View, seconds: float, *, go_on: bool) -> None:
        if self.mode is not PlayMode.CLOSED:
            self.played.emit(view)
            await self._table.throw(view.scene, seconds)
        if self.mode is PlayMode.CLOSED:
            return
        self.view, self.past = view, None
        self._table.log.splice(view.log_from, view.log)
        # A click on the stage must not answer for a bot.
        scene = replace(view.scene, asks=None) if view.seat is not None and view.seat.bot else view.scene
        self._table.show_scene(scene, view.cues, min(seconds, self._seconds()), live=True)
        self.shown.emit()
        # A fast-forward that began while these dice rolled must not be replaced by a single step.
        go_on = go_on and self.mode is PlayMode.STEPPING
        if go_on and view.automatic and view.ruleset is not None and self._queued == 1:
            self._autoplay.start(self._advance_after_pause())

    async def _advance_after_pause(self) -> None:
        await self._table.wait_for_stage()
        await asyncio.sleep(self._context.cast_seconds * _READING_TIME)
        self.submit(OpenBattle.advance)

    async def _look(self, position: Callable[[], int], seconds: float) -> None:
        wanted = position()
        scene = await self.call(lambda opened: opened.look(wanted))
        if self.mode is PlayMode.CLOSED:
            return
        await self._table.throw(scene, seconds)
        self.past = scene
        self._table.log.hide_from(scene.position if self.replaying else None)
        self._table.show_scene(scene, (), seconds, live=False)
        self._table.log.view.reveal(scene.action.start if not self.replaying else scene.position)
        self.shown.emit()
