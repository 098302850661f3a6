"""Schedules routine backups. Nothing runs until the library changes."""

import asyncio

from PySide6.QtCore import QObject, QTimer, Signal

from claysim.errors import Refused
from claysim.library import Library
from claysim_ui.core.context import AppContext

_SOON = 2_000  # milliseconds, so that the first change is on screen before any copying starts
_SLICE, _PAUSE = 0.004, 0.004  # seconds of copying on the library's thread, and between
_FINAL_SECONDS = 1.5


class BackupScheduler(QObject):
    _behind = Signal()

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent)
        self._context = context
        self.soon, self.later = QTimer(self, singleShot=True), QTimer(self, singleShot=True)
        self.soon.timeout.connect(lambda: context.spawn(_finish_backup(context)))
        self.later.timeout.connect(lambda: context.spawn(back_up_gradually(context)))
        self._behind.connect(self._schedule)
        self._stopped = False
        context.stopping.connect(self._stop)
        context.spawn(context.call(lambda library: library.backups.watch(self._behind.emit)))

    def _schedule(self) -> None:
        from claysim.library.backups import EVERY

        if not self._stopped:
            self.soon.start(_SOON)
            self.later.start(round(EVERY.total_seconds() * 1000))

    def _stop(self) -> None:
        self._stopped = True
        self.soon.stop()
        self.later.stop()
        self._context.spawn(self._context.call(_final_backup))


async def back_up_gradually(context: AppContext) -> None:
    """Make a routine backup, a little at a time. One that must be made at once then has next to nothing to copy."""
    await _finish_backup(context)
    await context.call(lambda library: library.backups.begin())
    await _finish_backup(context)


async def _finish_backup(context: AppContext) -> None:
    while not await context.call(lambda library: _copy_for(library, _SLICE)):
        await asyncio.sleep(_PAUSE)


def _copy_for(library: Library, seconds: float) -> bool:
    try:
        return library.backups.work(seconds)
    except Refused as refusal:
        library.backups.report_failure(refusal)
        return True


def _final_backup(library: Library) -> None:
    """Back up on quitting, within a time limit. What is left is copied after the next change."""
    library.backups.watch(None)
    if not library.folder.read_only and _copy_for(library, _FINAL_SECONDS) and library.backups.behind:
        library.backups.begin()
        _copy_for(library, _FINAL_SECONDS)
