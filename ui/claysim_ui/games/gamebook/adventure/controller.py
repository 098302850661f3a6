"""Sends what the reader does to the library, and shows the results in order, each once its dice have stopped."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from claysim.campaigns.gamebook.adventure import Adventure, AdventureView, Typed
from claysim.campaigns.gamebook.line import read_line
from claysim.engine.requests import Roll
from claysim.library import Library
from claysim.library.battles.views import TrayContents
from claysim.library.rosters.sheet_actions import Done
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import BattleRoute
from claysim_ui.widgets.tray import DiceTray
from claysim_ui.widgets.tray.casting import throw_dice

Play = Callable[[Adventure, Typed], object]  # it returns `Done`, the next real `Roll`, a new battle's id, or None


@dataclass(frozen=True)
class AwaitedRoll:
    """A step that waits for real dice."""

    roll: Roll
    play: Play
    typed: tuple[str, ...]


class AdventureController(QObject):
    shown = Signal(bool)  # whether anything half typed should be dropped, as after an undo
    asked = Signal()  # `awaited` has changed
    throwing = Signal()

    view: AdventureView

    def __init__(self, context: AppContext, tray: DiceTray) -> None:
        super().__init__()
        self.context, self._tray = context, tray
        self.awaited: AwaitedRoll | None = None
        self._in_order = asyncio.Lock()

    async def open(self, find: Callable[[Library], Adventure]) -> None:
        self.view = await self.context.call(lambda library: find(library).view())
        self._tray.lay([])
        self.stop_asking()
        self.shown.emit(True)

    def submit(self, play: Play) -> None:
        self.context.spawn(self.run(play))

    def change(self, work: Callable[[Adventure], object]) -> None:
        """Do something that rolls no dice."""
        self.submit(lambda adventure, _: work(adventure))

    def do(self, action: str, detail: str = "") -> None:
        self.submit(lambda adventure, typed: adventure.do(action, detail, typed))

    def enter(self, line: str) -> Awaitable[None]:
        """Do what a line says. It is read again on the library's thread, since steps before it may not be shown yet."""

        def play(adventure: Adventure, typed: Typed) -> object:
            now = adventure.view()
            return adventure.perform(read_line(line, now.book, now.hero), typed)

        return self.run(play)

    def answer(self, text: str) -> Awaitable[None]:
        """Give real dice to the step that waits for them. With none at all, the app rolls."""
        assert self.awaited is not None
        play, typed = self.awaited.play, self.awaited.typed
        return self._send(play, (*typed, text) if typed or text.strip() else None)

    def stop_asking(self) -> None:
        if self.awaited is not None:
            self.awaited = None
            self.asked.emit()

    def run(self, play: Play, *, afresh: bool = False) -> Awaitable[None]:
        return self._send(play, () if self.context.settings.own_dice else None, afresh=afresh)

    def _send(self, play: Play, typed: tuple[str, ...] | None, *, afresh: bool = False) -> Awaitable[None]:
        book, hero = self.view.id, self.view.attempt.id

        def work(library: Library) -> tuple[object, AdventureView]:
            adventure = Adventure(library, book, hero)
            return play(adventure, typed), adventure.view()

        async def show() -> None:
            async with self._in_order:
                result, view = await sent
                if self.view.attempt.id != hero:
                    return
                if isinstance(result, Roll):
                    self.awaited = AwaitedRoll(result, play, typed or ())
                    self.asked.emit()
                    return
                if isinstance(result, Done):
                    self.stop_asking()
                    await self._throw(result)
                self.view = view
                self.shown.emit(afresh)
                if isinstance(result, str):
                    self.context.go(BattleRoute(result))

        self._tray.skip()
        sent = self.context.call(work, displayed=True)
        return show()

    async def _throw(self, done: Done) -> None:
        captions = tuple(caption for line in done.entry.journal[-1].lines for caption in line.captions)
        if done.thrown or captions:
            self.throwing.emit()
            cast = TrayContents(tuple((0, die) for die in done.thrown), captions[:4], len(done.thrown))
            await throw_dice(self._tray, cast, self.context.cast_seconds)
