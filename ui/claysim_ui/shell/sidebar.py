"""The sidebar: a button for each page, and the save status."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QButtonGroup, QFrame, QSizePolicy

from claysim_ui.core.context import AppContext
from claysim_ui.core.library_thread import SaveStatus
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import STRETCH, column, row
from claysim_ui.kit.pictures import Picture
from claysim_ui.kit.text import Label, set_tip
from claysim_ui.shell.page_registry import IN_THE_SIDEBAR, PAGES
from claysim_ui.theme.icons import paint_icon
from claysim_ui.theme.look import look
from claysim_ui.theme.mascot import paint_mascot
from claysim_ui.theme.tokens import NARROW_WIDTH, SIDEBAR_WIDTH


class _PageButton(Button):
    """A button that gives up some of its height when the window is too short for them all."""

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), look.px(34))

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), look.px(22))


class Sidebar(QFrame):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.setProperty("role", "sidebar")
        self.buttons = {
            name: _PageButton(page.label, page.icon, partial(context.go, page.route()), role="nav")
            for name, page in IN_THE_SIDEBAR.items()
        }
        self._group = QButtonGroup(self)
        for button in self.buttons.values():
            button.setCheckable(True)
            button.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Maximum)
            self._group.addButton(button)
        self._name, self.saved, self._tick = Label("Claysim", "heading"), Label("", "quiet"), Picture(15, paint_mascot)
        *upper, settings = self.buttons.values()
        brand = row(4, Picture(28, paint_mascot), self._name, STRETCH)
        self._status = row(self._tick, 3, self.saved, STRETCH)
        self.setLayout(column(brand, 14, *upper, STRETCH, settings, 6, self._status, gap=5, margin=(10, 20, 10, 18)))
        context.save_status_changed.connect(self._show_status)
        self._show_status(context.save_status)

    def show_page(self, name: str) -> None:
        self.buttons[(PAGES[name].under or PAGES[name].route).page].setChecked(True)

    def fit(self, window_width: int) -> None:
        """Show only the icons if the window is too narrow for the labels, and nothing if it is beside a book."""
        narrow = window_width < look.px(900)
        for button in self.buttons.values():
            button.set_bare(narrow)
        self._status.setContentsMargins(look.px(11), 0, 0, 0)
        self.setHidden(window_width < look.px(NARROW_WIDTH))
        self._name.setHidden(narrow)
        self.saved.setHidden(narrow)
        self.setFixedWidth(look.px(36) + 20 if narrow else look.px(SIDEBAR_WIDTH))

    def _show_status(self, status: SaveStatus) -> None:
        words, icon, token = ("Not saved", "circle-alert", "bad") if status.trouble else ("All saved", "check", "good")
        self.saved.setText(words)
        self._tick.draw(lambda painter, rect: paint_icon(painter, icon, rect, look.colour(token)))
        set_tip(self._tick, words)
