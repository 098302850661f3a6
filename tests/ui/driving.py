"""Using the real window as a person would, on a library of real files."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import qasync
from PySide6.QtCore import QEvent, QEventLoop, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QMenu

from claysim_ui.app import open_window
from claysim_ui.shell.page_registry import PAGES


def turned_by_hand(app):
    """asyncio on Qt's loop, which `wait_until` turns."""
    loop = qasync.QEventLoop(app, already_running=True)
    asyncio.set_event_loop(loop)
    loop.set_default_executor(ThreadPoolExecutor())
    return loop


def wait_until(condition, seconds=30):
    until = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < until, "it never happened"
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.0005)  # lets the worker have the interpreter


def finish(coroutine):
    task = asyncio.ensure_future(coroutine)
    wait_until(task.done)
    return task.result()


class User:
    """Each method waits until the window has done what was asked, unless `wait=False`."""

    def __init__(self, folder):
        self.folder = folder
        self.errors, self.remarks = [], []
        self.open()

    def open(self):
        self._opened = open_window(self.folder)
        self.window = finish(self._opened.__aenter__())
        self.context = self.window.context
        self.context.failed.connect(self.errors.append)
        self.context.toast_wanted.connect(lambda remark: self.remarks.append(remark.text))
        self.window.resize(1280, 800)
        self.window.activateWindow()
        self.wait()

    def close(self):
        self.window.close()
        finish(self._opened.__aexit__(None, None, None))
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def restart(self):
        size = self.window.size()
        self.close()
        self.open()
        self.window.resize(size)
        self.wait()

    @property
    def page(self):
        return self.window.page

    @property
    def dialog(self):
        shown = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        return shown[-1] if shown else None

    @property
    def focused(self):
        top = QApplication.activePopupWidget() or self.dialog or self.window
        return top.focusProxy() or top.focusWidget() or top

    @property
    def log(self):
        return [str(told.line) for told in self.page.table.log.view.entries]

    def wait(self):
        quiet = 0

        def at_rest():
            nonlocal quiet
            quiet = 0 if self.context.busy else quiet + 1
            return quiet > 3

        wait_until(at_rest)
        if self.errors:
            raise self.errors.pop()
        if (on_reopen := self.window.on_reopen) is not None:
            self.restart()
            on_reopen(self.window)
            self.wait()
        if self.dialog is None and not self.window.isActiveWindow():
            self.window.activateWindow()  # offscreen there is no window manager to hand the focus back
            QApplication.processEvents()

    def ask(self, work):
        """Something from the library, such as `lambda library: library.roster("mud").entries()`."""

        async def call():
            return await self.context.call(work)

        return finish(call())

    def go(self, page, *fields, **named):
        """Open a page by name, with the fields of its route: `go("roster", "mud")`, `go("battle", battle_id)`."""
        self.context.go(PAGES[page].route(*fields, **named))
        self.wait()
        return self.page

    def sample(self, ruleset):
        self.click(self.go("home").tiles[ruleset].play)
        return self.page

    def press(self, *keys, wait=True):
        """Keys by name, such as "Space", "A" or "Ctrl+Z", to whatever has the focus."""
        for name in keys:
            combination = QKeySequence(name)[0]
            QTest.keyClick(self.focused, combination.key(), combination.keyboardModifiers())
            if wait:
                self.wait()

    def type(self, text, into=None):
        """Over whatever is in the box. A new line at the end is Enter."""
        if into is not None:
            into.setFocus()
            into.selectAll()
        for letter in text.removesuffix("\n"):
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                key = ord(letter.upper()[0]) if letter.isascii() else 0
                QApplication.sendEvent(
                    into or self.focused, QKeyEvent(kind, key, Qt.KeyboardModifier.NoModifier, letter)
                )
        self.wait()
        if text.endswith("\n"):
            self.press("Return")

    def button(self, name):
        top = self.dialog or self.window
        found = [
            each for each in top.findChildren(QAbstractButton) if each.isVisible() and each.accessibleName() == name
        ]
        assert found, f"there is no button called {name}"
        return found[-1]

    def click(self, button, wait=True):
        """A widget, or the name of a button."""
        button = self.button(button) if isinstance(button, str) else button
        assert button.isVisible()
        assert button.isEnabled()
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        if wait:
            self.wait()

    def pick(self, *path):
        """From the menu that is open, by the start of each label."""
        top = menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        for label in path:
            action = next(each for each in menu.actions() if each.text().replace("&&", "&").startswith(label))
            menu = QMenu.menuInAction(action)
        assert action.isEnabled()
        action.trigger()
        top.close()
        self.wait()

    def shoot(self, path):
        assert (self.dialog or self.window).grab().save(str(path))
