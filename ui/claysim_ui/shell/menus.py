"""The menu bar, with each platform's usual keys."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from claysim_ui.core.context import PALETTE_KEY, AppContext
from claysim_ui.core.page import Page
from claysim_ui.core.routes import BattlesRoute, RosterAction, RosterRoute, SettingsRoute
from claysim_ui.kit.text import escape_mnemonics
from claysim_ui.shell.actions import WindowActions
from claysim_ui.shell.page_registry import IN_THE_SIDEBAR

Key = QKeySequence.StandardKey

# On macOS the system's file dialogs have these keys only if the menu does. Qt finds the items by their labels.
_TEXT_COMMANDS = {"Cu&t": Key.Cut, "&Copy": Key.Copy, "&Paste": Key.Paste, "Select &All": Key.SelectAll}


class Menus:
    def __init__(
        self, window: QMainWindow, context: AppContext, window_actions: WindowActions, page: Callable[[], Page[Any]]
    ) -> None:
        self._page = page
        file, edit, go = (window.menuBar().addMenu(title) for title in ("&File", "&Edit", "&Go"))
        if sys.platform == "darwin":
            _add_window_menu(window.menuBar().addMenu("&Window"), window)
        help = window.menuBar().addMenu("&Help")
        _add(file, "New &sheet", lambda: context.go(RosterRoute(page().ruleset, action=RosterAction.NEW)), Key.New)
        _add(file, "New &battle…", partial(context.go, BattlesRoute(new=True)), "Ctrl+B")
        file.addSeparator()
        _add(file, "&Import…", window_actions.ask_to_import, "Ctrl+I")
        _add(file, "&Export the roster…", partial(context.go, RosterRoute(action=RosterAction.EXPORT)), "Ctrl+E")
        _add(file, "Export the &library…", window_actions.export_library)
        _add(file, "Bac&kups…", window_actions.open_backups)
        _add(file, "&Print sheets…", partial(context.go, RosterRoute(action=RosterAction.PRINT)), Key.Print)
        file.addSeparator()
        _add(file, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)
        self.undo = _add(edit, "&Undo", lambda: page().undo(), Key.Undo)
        self.redo = _add(edit, "&Redo", lambda: page().redo(), Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z")
        edit.addSeparator()
        clipboard = [_add_text_command(edit, label, key) for label, key in _TEXT_COMMANDS.items()]
        edit.addSeparator()
        _add(edit, "&Find", lambda: page().search(), Key.Find)
        finder = _add(go, "Find &anything…", context.palette_wanted.emit, PALETTE_KEY)
        go.addSeparator()
        for number, entry in enumerate(IN_THE_SIDEBAR.values(), 1):
            settings = entry.route is SettingsRoute
            action = _add(
                go, entry.label, partial(context.go, entry.route()), "Ctrl+," if settings else f"Ctrl+{number}"
            )
            action.setMenuRole(QAction.MenuRole.PreferencesRole if settings else QAction.MenuRole.NoRole)
        _add(help, "&Rules and keys", lambda: context.help_wanted.emit(page().ruleset), "F1", Key.HelpContents)
        _add(help, "&About Claysim", partial(context.help_wanted.emit, "about")).setMenuRole(QAction.MenuRole.AboutRole)
        self.actions = [
            each
            for menu in (go, file, edit, help)
            for each in menu.actions()
            if each.text() and each not in (finder, *clipboard)
        ]

    def refresh(self) -> None:
        page = self._page()
        for action, verb, what in ((self.undo, "&Undo", page.undoable()), (self.redo, "&Redo", page.redoable())):
            # They stay enabled, so that a key pressed hard on the heels of an edit is never lost.
            action.setText(f"{verb}: {escape_mnemonics(what[:60])}" if what else verb)


def _add_text_command(menu: QMenu, label: str, key: Key) -> QAction:
    """Add an item that passes its standard key to the focused widget, or to the first parent that takes it."""

    def pass_on() -> None:
        keys, widget = QKeySequence(key)[0], QApplication.focusWidget()  # type: ignore[index]
        while widget is not None:
            # Sent in the usual way, the key would come back to this item as its shortcut.
            event = QKeyEvent(QEvent.Type.KeyPress, keys.key(), keys.keyboardModifiers())
            if widget.event(event) and event.isAccepted():
                return
            widget = None if widget.isWindow() else widget.parentWidget()

    return _add(menu, label, pass_on, key)


def _add_window_menu(menu: QMenu, main: QMainWindow) -> None:
    def front() -> QWidget:
        return QApplication.activeWindow() or main

    def zoom() -> None:
        front().setWindowState(front().windowState() ^ Qt.WindowState.WindowMaximized)

    _add(menu, "Minimise", lambda: front().showMinimized(), "Ctrl+M")
    _add(menu, "Zoom", zoom)
    _add(menu, "Close", lambda: front().close(), "Ctrl+W")
    for action in menu.actions():
        action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)  # so also in the player view


def _add(menu: QMenu, label: str, does: Callable[[], object], *keys: Key | str) -> QAction:
    action = menu.addAction(label)
    bindings = (QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)] for key in keys)
    action.setShortcuts(list({each.toString(): each for binding in bindings for each in binding}.values()))
    action.triggered.connect(lambda: does())
    return action
