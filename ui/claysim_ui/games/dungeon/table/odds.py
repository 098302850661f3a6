"""The party's chance as the fight stands. Other processes simulate it, so that it never delays a key."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

import msgspec
from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from claysim.analysis.forecast import percent
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.campaigns.dungeon import live_odds
from claysim.campaigns.dungeon.live_odds import PartyOdds
from claysim.rulesets.dungeon.fight import Fight
from claysim.text import counted
from claysim_ui.core.background import in_processes, release_workers
from claysim_ui.kit.layouts import column, row
from claysim_ui.kit.text import Elided, Label, set_tip

_PAUSE = 300  # milliseconds without a change before simulating begins


class OddsPanel(QFrame):
    def __init__(self, run: Callable[[Coroutine[Any, Any, None]], object]) -> None:
        super().__init__()
        self.odds = PartyOdds()
        self.chance, self.deaths = Label("…", "title"), Elided("Simulating", "quiet")
        self._fight: Fight | None = None
        self._run, self._running = run, False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._begin)
        self.setProperty("role", "card")
        self.setAccessibleName("The party's chance")
        words = column(Elided("The party to win", "strong"), self.deaths, gap=0)
        self.setLayout(row((words, 1), self.chance, margin=(14, 8, 14, 8)))

    def follow(self, fight: Fight | None) -> None:
        """Simulate from this state, or with None hide. The last figures stay, faded, until there are new ones."""
        self._fight, self.odds = fight, PartyOdds()
        self.setHidden(fight is None)
        self.chance.setEnabled(False)
        self._pause.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._pause.start()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._running or self.odds.runs:
            release_workers()

    def _begin(self) -> None:
        if not self._running and self.isVisible():
            self._running = True
            self._run(self._simulate())

    async def _simulate(self) -> None:
        # A batch is short, so a change waits for it, where cancelling would cost a new process.
        try:
            while (fight := self._fight) and self.isVisible() and not self.odds.done and not self._pause.isActive():
                odds = await in_processes(partial(_batch, msgspec.json.encode(fight), self.odds))
                if fight is self._fight:
                    self._show(odds)
        finally:
            self._running = False

    def _show(self, odds: PartyOdds) -> None:
        self.odds = odds
        self.chance.setText(percent(odds.wins / odds.runs, rough=True))
        self.chance.setEnabled(True)
        self.deaths.setText(f"{odds.deaths / odds.runs:.1f} deaths expected")
        self.setAccessibleDescription(f"{self.chance.text()} to win, {self.deaths.text()}")
        set_tip(self, f"From {counted(odds.runs, 'fight')} that bots played on from here. Players do not see it.")


def _batch(packed: bytes, odds: PartyOdds, pool: ProcessPool, progress: Progress) -> PartyOdds:
    return pool.run(partial(live_odds.refined, packed, odds), progress)
