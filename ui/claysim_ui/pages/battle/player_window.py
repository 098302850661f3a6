"""The players' window. It is only ever handed what players may see."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QContextMenuEvent, QKeyEvent, QMouseEvent, QScreen
from PySide6.QtWidgets import QAbstractButton, QDialog, QMenu, QWidget

from claysim.library.battles.views import Scene, View
from claysim_ui.kit.dialogs import add_action, popup
from claysim_ui.kit.layouts import column, row
from claysim_ui.kit.text import Elided
from claysim_ui.pages.battle.tabletop import Tabletop


class PlayerWindow(QDialog):
    """It takes no part in play: its only keys and clicks are for filling a screen."""

    closed = Signal()

    def __init__(self) -> None:
        super().__init__(None, Qt.WindowType.Window)
        self.setWindowTitle("Claysim: player view")
        self.setAccessibleName("Player view")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.title, self.subtitle, self.verdict = Elided("", "display"), Elided("", "quiet"), Elided("", "title")
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.table = Tabletop()
        self.table.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for button in self.table.log.findChildren(QAbstractButton):
            button.hide()
        heading = column(self.title, row((self.subtitle, 1), (self.verdict, 2)), gap=0)
        self.setLayout(column(heading, (self.table, 1), gap=10, margin=(24, 18, 24, 24)))
        self.setMinimumSize(720, 480)
        self.resize(QSize(1120, 700).boundedTo(self.screen().availableSize() * 0.9))

    def set_up(self, view: View) -> None:
        self.title.setText(view.title)
        self.table.set_up(view)

    def show_captions(self, scene: Scene) -> None:
        self.subtitle.setText(scene.subtitle)
        self.verdict.setText("" if scene.outcome is None else scene.outcome.text)
        for widget in self.table.findChildren(QWidget):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def fill_screen(self, screen: QScreen) -> None:
        self.showNormal()
        self.setScreen(screen)
        self.move(screen.availableGeometry().topLeft())
        self.showFullScreen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._toggle_full_screen()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        def fill(menu: QMenu) -> None:
            add_action(menu, "Full screen\tF11", self._toggle_full_screen, checked=self.isFullScreen())
            add_action(menu, "Close", self.close)

        popup(self, event.globalPos(), fill)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
