"""The timer for the twenty minutes that players have for sculpting."""

import time
from math import ceil

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from claysim.rulesets.clay.sheet import SCULPTING_MINUTES
from claysim_ui.core.context import AppContext
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import row

_WHOLE = SCULPTING_MINUTES * 60.0


class SculptingTimer(QWidget):
    """A countdown button, which keeps running while other sheets and pages are shown."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.now = time.monotonic
        self._context, self._left = context, _WHOLE
        self._ends: float | None = None
        self.button = Button("", "timer", self.toggle, role="chip", tip="Start or pause the sculpting timer")
        self._reset = Button("Reset the timer", "rotate-ccw", self.reset, role="flat", bare=True)
        self._ticks = QTimer(self, interval=500, timerType=Qt.TimerType.CoarseTimer)
        self._ticks.timeout.connect(self.tick)
        self.setLayout(row(self.button, self._reset, gap=2))
        self.tick()

    def toggle(self) -> None:
        self.tick()
        self._ends = self.now() + self._left if self._ends is None else None
        self.tick()

    def reset(self) -> None:
        self._left, self._ends = _WHOLE, None
        self.tick()

    def tick(self) -> None:
        if self._ends is not None:
            self._left = self._ends - self.now()
        if self._left <= 0:
            self._left, self._ends = _WHOLE, None
            self._context.toast("Time is up. Hands off the clay!")
            QApplication.beep()
            QApplication.alert(self.window())
        running, begun = self._ends is not None, self._ends is not None or self._left < _WHOLE
        clock = "{}:{:02}".format(*divmod(ceil(self._left), 60))
        words = f"{clock} left" if running else f"Paused at {clock}" if begun else f"Sculpt for {clock}"
        self.button.relabel(words, "pause" if running else "timer")
        self._reset.setVisible(begun)
        if not running:
            self._ticks.stop()
        elif not self._ticks.isActive():
            self._ticks.start()
