"""The app's context: how pages reach the library, the settings and each other."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import msgspec
from PySide6.QtCore import QObject, Signal

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.changes import SETTINGS
from claysim.library.settings import DiceSpeed
from claysim.library.undo import Edit
from claysim_ui.core.library_thread import LibraryThread, SaveStatus
from claysim_ui.core.routes import Route

T = TypeVar("T")

PALETTE_KEY = "Ctrl+K"
_CAST_SECONDS = {DiceSpeed.SLOW: 1.4, DiceSpeed.NORMAL: 0.8, DiceSpeed.FAST: 0.4, DiceSpeed.INSTANT: 0.0}


class Job(Protocol):
    def cancel(self) -> bool: ...
    def done(self) -> bool: ...


@dataclass(frozen=True)
class Toast:
    """A short message that shows for a moment, perhaps with one button."""

    text: str
    bad: bool = False
    offer: str = ""
    then: Callable[[], object] | None = None


class AppContext(QObject):
    library_changed = Signal(object)  # the set of topics that an operation changed
    settings_changed = Signal()
    save_status_changed = Signal(SaveStatus)
    stopping = Signal()
    route_wanted = Signal(Route)
    toast_wanted = Signal(Toast)
    help_wanted = Signal(str)  # a ruleset's id, or another topic
    palette_wanted = Signal()
    beside_wanted = Signal(bool)  # to shrink the window beside a book, or to bring it back
    reopening = Signal(object)  # the library's files were replaced; with what to do on the new window's context
    failed = Signal(object)  # an error that is not a refusal

    def __init__(self, thread: LibraryThread) -> None:
        super().__init__()
        self.root = thread.root
        self.save_status = SaveStatus()
        self.settings = thread.submit(lambda library: library.settings.value).result()
        self._thread = thread
        self._tasks: set[asyncio.Future[Any]] = set()

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    @property
    def cast_seconds(self) -> float:
        """How long dice tumble, in seconds."""
        return 0.0 if self.settings.reduced_motion else _CAST_SECONDS[self.settings.speed]

    def call(self, work: Callable[[Library], T], *, displayed: bool = False) -> Awaitable[T]:
        """Run `work` on the library's thread, in turn. It must touch no widget, and return only immutable values.

        What it changes is announced by `library_changed`, unless the caller says that it has `displayed` that itself.
        """
        changes: set[str] = set()
        # The work is done even if whoever asked stops waiting: it may be somebody's edit.
        done = asyncio.wrap_future(self._thread.submit(work, changes))
        done.add_done_callback(lambda _: self._announce(set() if displayed else changes))
        waited = asyncio.shield(done)
        done.add_done_callback(lambda _: self._report_unawaited(done, waited))
        return waited

    def run(self, work: Callable[[Library], object]) -> Job:
        """Start an operation whose result is not needed. The pages that show what it changes refresh themselves."""
        return self.spawn(self.call(work))

    def spawn(self, work: Awaitable[Any], owner: QObject | None = None) -> Job:
        """Run a coroutine as a task. A refusal is shown as a toast, and any other error in a dialog.

        It is cancelled if its `owner`, such as a dialog, is destroyed first.
        """
        task = asyncio.ensure_future(work)
        if owner is not None:
            owner.destroyed.connect(lambda: task.cancel())
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def change_settings(self, **values: Any) -> None:
        changed = msgspec.structs.replace(self.settings, **values)
        if changed != self.settings:
            self.settings = changed
            self.spawn(self.call(lambda library: library.settings.change(**values), displayed=True))
            self.settings_changed.emit()

    def go(self, route: Route) -> None:
        self.route_wanted.emit(route)

    def toast(self, text: str, offer: str = "", then: Callable[[], object] | None = None) -> None:
        self.toast_wanted.emit(Toast(text, offer=offer, then=then))

    def offer_undo(self, text: str, edit: Edit | None) -> None:
        """Show a toast whose Undo takes back this very edit, whatever has been done since."""
        if edit is not None:
            self.toast(text, "Undo", lambda: self.run(lambda library: library.undo.take_back(edit)))

    async def stop(self) -> None:
        # A turn of the loop lets work that has only just been asked for reach the thread.
        await asyncio.sleep(0)
        self.stopping.emit()
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    async def _reread_settings(self) -> None:
        self.settings = await self.call(lambda library: library.settings.value)
        self.settings_changed.emit()

    def _announce(self, changes: set[str]) -> None:
        if SETTINGS in changes:
            self.spawn(self._reread_settings())
        if changes:
            self.library_changed.emit(changes)
        if self._thread.save_status != self.save_status:
            self.save_status = self._thread.save_status
            self.save_status_changed.emit(self.save_status)

    def _report_unawaited(self, done: asyncio.Future[Any], waited: asyncio.Future[Any]) -> None:
        """Report the error of work that nobody awaits any more, unless it is only a refusal."""
        if waited.cancelled() and not isinstance(error := done.exception(), Refused | None):
            self.failed.emit(error)

    def _finished(self, task: asyncio.Future[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, Refused):
            self.toast_wanted.emit(Toast(str(error), bad=True))
        elif error is not None:
            self.failed.emit(error)
