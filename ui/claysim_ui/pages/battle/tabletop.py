"""The stage, the tray and the log, kept in step: nothing shows a result before the dice do."""

import asyncio
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from claysim.engine.lines import Cue
from claysim.library.battles.views import Scene, View
from claysim_ui.kit.layouts import column, framed, row
from claysim_ui.theme.look import look
from claysim_ui.widgets.game_parts import parts_of
from claysim_ui.widgets.log.panel import LogPanel
from claysim_ui.widgets.stage.card_stage import CardStage
from claysim_ui.widgets.stage.stage import Stage
from claysim_ui.widgets.tray import DiceTray
from claysim_ui.widgets.tray.casting import lay_dice, throw_dice


class Tabletop(QWidget):
    """`under_stage` and `over_log` are layouts for whatever else goes in the two columns."""

    stage_changed = Signal(Stage)
    thrown = Signal(Scene, float)  # and how many seconds its dice will take

    def __init__(self) -> None:
        super().__init__()
        self.stage: Stage = CardStage()
        self.tray, self.log = DiceTray(), LogPanel()
        self.under_stage, self.over_log = column(), column(gap=12)
        self._middle = column(self.stage, (self.tray, 1), self.under_stage, gap=12)
        self._aside = column()
        self._right = column(self._aside, self.over_log, (self.log, 1), gap=12)
        self._side = framed(self._right)
        self._board = self._narrow = False
        self._columns = row((self._middle, 1), self._side, gap=16)
        self.setLayout(self._columns)

    @property
    def moving(self) -> bool:
        return self.tray.rolling or self.stage.moving

    def set_up(self, view: View) -> None:
        """Clear it for another battle."""
        self.skip()
        old, self.stage = self.stage, parts_of(view.ruleset).new_stage(view.scene.state)
        self._middle.replaceWidget(old, self.stage)
        for widget in filter(None, (old, old.aside)):
            widget.hide()
            widget.deleteLater()
        if self.stage.aside is not None:
            self._aside.addWidget(self.stage.aside)
        self.tray.lay([])
        self.tray.set_hint("The dice land here")
        self.log.end_search()
        self.log.view.follow()
        self.stage_changed.emit(self.stage)

    async def throw(self, scene: Scene, seconds: float) -> None:
        self.thrown.emit(scene, seconds)
        await throw_dice(self.tray, scene.cast, seconds, scene.colours)

    def lay_dice(self, scene: Scene) -> None:
        """Have its dice at rest at once."""
        self.tray.skip()
        lay_dice(self.tray, scene.cast, scene.colours)

    def show_scene(self, scene: Scene, cues: Sequence[Cue], seconds: float, *, live: bool) -> None:
        """Show what came of the dice."""
        self._arrange(self.stage.needs_large_area(scene))
        self.stage.show_scene(scene, cues, seconds, live=live)
        self.log.view.colours = scene.colours
        self.log.view.mark(scene.action, dim_later=not live)

    async def wait_for_stage(self) -> None:
        if self.stage.moving:
            rested = asyncio.Event()
            self.stage.rested.connect(lambda: rested.set(), Qt.ConnectionType.SingleShotConnection)
            await rested.wait()

    def skip(self) -> None:
        self.tray.skip()
        self.stage.skip()

    def set_narrow(self, narrow: bool) -> None:
        """Put the log under the tray, or beside it."""
        if narrow != self._narrow:
            self._narrow = narrow
            (self._columns if narrow else self._middle).removeWidget(self._side)
            if narrow:
                self._middle.insertWidget(self._middle.count() - 1, self._side, 1)
            else:
                self._columns.addWidget(self._side)
            self._middle.setSpacing(8 if narrow else 12)
            self.tray.setMinimumHeight(100 if narrow else 0)
            self.log.heading.setHidden(narrow)
            self.log.view.setMinimumHeight(24 if narrow else 0)
            self._size_side()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_side()

    def _size_side(self) -> None:
        width = round(min(max(self.width() * 0.32, 260), look.px(420)))
        self._side.setMinimumWidth(0 if self._narrow else width)
        self._side.setMaximumWidth(10_000 if self._narrow else width)
        self._size_tray()

    def _arrange(self, board: bool) -> None:
        self._middle.setStretchFactor(self.stage, int(board))
        if board != self._board:
            self._board = board
            if board:
                self._right.insertWidget(1, self.tray)
            else:
                self._middle.insertWidget(1, self.tray, 1)
            self._size_tray()

    def _size_tray(self) -> None:
        self.tray.setMaximumHeight(max(round(self.height() * 0.27), 130) if self._board else 10_000)
