"""Passing the open battle on to the players' window, less its secrets, and no sooner than the referee sees it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QKeySequence, QScreen, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from claysim.library.battles.views import LogLine, Scene, View
from claysim_ui.core.context import AppContext
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import add_action
from claysim_ui.kit.text import with_key
from claysim_ui.pages.battle.controller import BattleController
from claysim_ui.pages.battle.player_window import PlayerWindow
from claysim_ui.pages.battle.tabletop import Tabletop

_KEY = QKeySequence("Ctrl+Shift+P")


class PlayerRelay(QObject):
    """The players see live play and replays. The referee's own looks back are not passed on."""

    def __init__(self, page: QWidget, context: AppContext, table: Tabletop) -> None:
        super().__init__(page)
        self.window: PlayerWindow | None = None
        self.switch = Button("Player view", "monitor", self._toggle, tip=with_key("A window for the players", _KEY))
        self.switch.setCheckable(True)
        self._controller: BattleController | None = None
        self._view: View | None = None  # the last that the referee was shown
        self._log: list[LogLine] = []  # the whole of it, for a window that opens late
        self._last_scene: Scene | None = None
        self._seconds = 0.0
        self._playing = False  # the next throw is of live play
        self._throwing = JobSlot(context)
        QShortcut(_KEY, page, self.switch.click)
        table.thrown.connect(self._throw)
        context.stopping.connect(self.close)

    def follow(self, controller: BattleController) -> None:
        self._controller, self._view, self._last_scene, self._log = controller, None, None, []
        controller.played.connect(self._played)
        controller.shown.connect(self._shown)
        if self.window is not None:
            self.window.set_up(controller.view.for_players())

    def open(self, screen: QScreen | None = None) -> None:
        if self.window is None and self._controller is not None:
            self.window, self._last_scene, self._seconds = PlayerWindow(), None, 0
            self.window.closed.connect(self.close)
            self.window.set_up(self._controller.view.for_players())
            self.window.table.log.splice(0, replace(self._controller.view, log=tuple(self._log)).for_players().log)
            for other in (each for each in QGuiApplication.screens() if each is not self.switch.screen()):
                self.window.move(other.availableGeometry().center() - self.window.rect().center())
            self.window.show()
            self._update_window(self._controller)
        if self.window is not None and screen is not None:
            self.window.fill_screen(screen)
        self.switch.setChecked(self.window is not None)

    def close(self) -> None:
        self._throwing.cancel()
        if self.window is not None:
            self.window.hide()
            self.window.deleteLater()
        self.window = None
        self.switch.setChecked(False)

    def fill_menu(self, menu: QMenu) -> None:
        screens = menu.addMenu("Player view, full screen on")
        for number, screen in enumerate(QGuiApplication.screens(), 1):
            size, here = screen.size(), " (this one)" if screen is self.switch.screen() else ""
            add_action(screens, f"Screen {number}, {size.width()} × {size.height()}{here}", partial(self.open, screen))

    def _toggle(self) -> None:
        if self.window is None:
            self.open()
        else:
            self.close()

    def _played(self) -> None:
        self._playing = True

    def _throw(self, scene: Scene, seconds: float) -> None:
        live, self._playing, self._seconds = self._playing, False, seconds
        if (
            self.window is not None
            and seconds
            and self._controller is not None
            and (live or self._controller.replaying)
        ):
            self._throwing.start(self.window.table.throw(scene.for_players(), seconds))

    def _shown(self) -> None:
        if (controller := self._controller) is None or self.sender() is not controller:
            return
        if controller.view is not self._view:
            view = self._view = controller.view
            while self._log and self._log[-1].step >= view.log_from:
                self._log.pop()
            self._log += view.log
            if self.window is not None:
                self.window.table.log.splice(view.log_from, view.for_players().log)
        self._update_window(controller)

    def _update_window(self, controller: BattleController) -> None:
        if self.window is None or self._view is None:
            return
        if controller.past is not None and not controller.replaying and self._last_scene is not None:
            return
        scene = controller.scene if controller.replaying else self._view.scene
        if scene is self._last_scene or (controller.replaying and controller.past is None):
            return
        fresh = self._last_scene is not None and not controller.replaying
        self._last_scene, table, public = scene, self.window.table, scene.for_players()
        self._throwing.cancel()
        table.lay_dice(public)
        table.log.hide_from(scene.position if controller.replaying else None)
        table.show_scene(public, self._view.public_cues if fresh else (), self._seconds, live=False)
        table.log.view.follow()
        self.window.show_captions(public)
