"""Keeping one job of a kind running at a time."""

from collections.abc import Awaitable

from PySide6.QtCore import QObject

from claysim_ui.core.context import AppContext, Job


class JobSlot:
    """Holds at most one job: starting another cancels it. So does destroying the `owner`."""

    def __init__(self, context: AppContext, owner: QObject | None = None) -> None:
        self._context, self._owner = context, owner
        self._job: Job | None = None

    @property
    def running(self) -> bool:
        return self._job is not None and not self._job.done()

    def start(self, work: Awaitable[object]) -> None:
        self.cancel()
        self._job = self._context.spawn(work, self._owner)

    def cancel(self) -> None:
        if self._job is not None:
            self._job.cancel()
        self._job = None
