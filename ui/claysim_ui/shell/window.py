"""The main window: it shows one page at a time, and remembers which.

It is on screen before the library or any widget is imported, so this module imports those only as it needs them.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication

from claysim.errors import Refused
from claysim_ui.shell.frame import Frame

if TYPE_CHECKING:
    from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent

    from claysim_ui.core.context import AppContext
    from claysim_ui.core.page import Page
    from claysim_ui.core.routes import Route


class Window(Frame):
    closed = Signal()

    def build(self, context: AppContext) -> None:
        from claysim_ui.core.backup_scheduler import BackupScheduler
        from claysim_ui.core.page import Page
        from claysim_ui.kit.accessibility import install_accessibility
        from claysim_ui.kit.keyboard_layouts import follow_any_layout
        from claysim_ui.kit.layouts import column, framed, row
        from claysim_ui.shell.actions import WindowActions
        from claysim_ui.shell.beside import WindowFit
        from claysim_ui.shell.error_dialog import ErrorReporter
        from claysim_ui.shell.menus import Menus
        from claysim_ui.shell.notifications import ToastView, WarningBar
        from claysim_ui.shell.page_area import PageArea
        from claysim_ui.shell.sidebar import Sidebar
        from claysim_ui.theme.style import apply_theme

        install_accessibility()
        follow_any_layout()
        apply_theme(context.settings)
        self.context = context
        self.pages: dict[str, Page[Any]] = {}
        self.backup_scheduler = BackupScheduler(self, context)
        self.on_reopen: Callable[[Window], object] | None = None  # set if it closes only to be reopened
        self._navigating = asyncio.Lock()
        self._quit_anyway = False
        self.page_area = PageArea()
        self._stack = self.page_area.stack
        self._stack.addWidget(Page(context, "Opening"))
        self.sidebar, self.warnings, self.toast = Sidebar(context), WarningBar(context), ToastView(self.page_area)
        self.window_actions = WindowActions(self, context)
        self.menus = Menus(self, context, self.window_actions, lambda: self.page)
        self.error_reporter = ErrorReporter(self, context)
        pages = column(self.warnings, (self.page_area, 1), gap=0)
        self.setCentralWidget(framed(row(self.sidebar, (pages, 1), gap=0)))
        self._fit = WindowFit(self, context)
        self.setAcceptDrops(True)
        self.sidebar.fit(self.width())
        context.route_wanted.connect(self._go)
        context.reopening.connect(self._reopen)
        context.toast_wanted.connect(self.toast.show_toast)
        context.help_wanted.connect(self.window_actions.open_help)
        context.palette_wanted.connect(lambda: self.window_actions.open_palette(self.menus.actions))
        context.settings_changed.connect(self._apply_theme)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        context.spawn(self._show_last_page())

    @property
    def page(self) -> Page[Any]:
        return cast("Page[Any]", self._stack.currentWidget())

    async def show_route(self, route: Route) -> None:
        from claysim_ui.shell.page_registry import build_page, route_to

        async with self._navigating:
            try:
                if route.page not in self.pages:
                    page = self.pages[route.page] = build_page(route.page, self.context)
                    page.changed.connect(self.menus.refresh)
                    self._stack.addWidget(page)
                page = self.pages[route.page]
                await page.enter(route)
            finally:
                self.sidebar.show_page(route_to(self.context.settings.page).page)
            self._stack.setCurrentWidget(page)
            self._fit.fit_page(page.fits_beside)
            self.sidebar.show_page(route.page)
            self.toast.raise_()
            page.arrive(route)
            self.menus.refresh()
            self.context.change_settings(page=route.page)

    def focusNextPrevChild(self, next: bool) -> bool:
        from claysim_ui.kit.tabbing import tab

        return tab(self, forwards=next)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.built:
            self.sidebar.fit(self.width())
            self.toast.reposition()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        dropped = event.mimeData()
        if event.source() is None and (dropped.hasText() or any(url.isLocalFile() for url in dropped.urls())):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.window_actions.open_dropped(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.built:
            event.ignore()  # it is a matter of moments
            return
        if (focused := self.focusWidget()) is not None:
            focused.clearFocus()  # which commits a number that is still being typed
        if self.context.save_status.trouble and not self._quit_anyway:
            event.ignore()
            from claysim_ui.shell.quit_dialog import QuitDialog

            QuitDialog(self, self.context, self._close_anyway).open()
            return
        self.context.change_settings(window=bytes(self.saveGeometry().toBase64().data()).decode())
        self.closed.emit()

    def _go(self, route: Route) -> None:
        if self.pages.get(route.page) is not self.page:
            self.toast.hide()  # now, so that one that is shown on the way to the page stays
        self.context.spawn(self.show_route(route))

    async def _show_last_page(self) -> None:
        from claysim_ui.core.routes import HomeRoute
        from claysim_ui.shell.page_registry import route_to

        try:
            await self.show_route(route_to(self.context.settings.page))
        except Refused:
            await self.show_route(HomeRoute())

    def _reopen(self, then: Callable[[AppContext], object]) -> None:
        geometry = self.saveGeometry()

        async def take_over(new: Window) -> None:
            new.restoreGeometry(geometry)
            async with new._navigating:
                then(new.context)

        self.on_reopen = lambda new: new.context.spawn(take_over(new))
        self.closed.emit()

    def _apply_theme(self) -> None:
        from claysim_ui.theme.style import apply_theme

        apply_theme(self.context.settings)
        self.sidebar.fit(self.width())

    def _close_anyway(self) -> None:
        self._quit_anyway = True
        self.close()
