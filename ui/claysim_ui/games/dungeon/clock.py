"""A competition's clock."""

from collections.abc import Callable
from datetime import timedelta
from math import ceil

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from claysim_ui.kit.text import Label


def reading(left: timedelta) -> str:
    minutes, seconds = divmod(ceil(left.total_seconds()), 60)
    return "Time is up" if left < timedelta() else f"{minutes}:{seconds:02} left"


class Clock(Label):
    """A label that calls `tick` each second while it is visible."""

    def __init__(self, role: str, tick: Callable[[], object]) -> None:
        super().__init__("", role)
        self._timer = QTimer(self, interval=1000)
        self._timer.timeout.connect(tick)

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
