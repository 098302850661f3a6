"""Somebody who does anything at all with the real window, and is often too impatient to wait for it.

What it may do next depends on what is in front: a menu, a file dialog, another dialog, or a page.
"""

import random
import time
from contextlib import suppress

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QWidget,
)

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.tournaments import TournamentPlan
from claysim.rulesets import RULESETS
from claysim.store.settings import DiceSpeed, Theme
from claysim.store.tournaments import Format
from claysim_ui.core.routes import HomeRoute, TournamentRoute
from claysim_ui.shell.page_registry import PAGES
from tests.garbling import TEXTS, garbled
from tests.ui.driving import wait_until

KEYS = [
    *["Space", "Return", "Tab", "Down", "Ctrl+Z"] * 5,
    *["Escape", "Shift+Tab", "Up", "Left", "Right", "Home", "End", "PgUp", "PgDown", "Del", "Backspace", "F2"],
    *["Shift+Down", "Ctrl+Y", "Ctrl+Y", "Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+D", "Ctrl+F", "Ctrl+J", "+", "-"],
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
]
SHORT = ["1", "2", "3", "6", "7", "12", "3 4", "0", "-1", "99", ""]
NAMES = [sheet.name for ruleset in RULESETS.values() for sheet in ruleset.sample_sheets[:4]]
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
PATIENCE = 0.4  # seconds


def kept(library):
    sheets = {key: library.roster(key).entries() for key in RULESETS}
    return sheets, library.listed_battles(), library.dice.bag


class Monkey:
    def __init__(self, user, seed, files):
        """`files` is the only folder that it opens from or saves to."""
        self.user, self.chance, self.files = user, random.Random(seed), files
        self.trail, self.visited = [], set()
        user.wait = self._arrive  # a page's odds may take minutes

    def step(self):
        ways = self._ways()
        self.chance.choices(list(ways), list(ways.values()))[0]()
        self._wait(self.chance.choice([0, 0.03, *[PATIENCE] * 6]))
        self.visited.add(type(self.top if self.user.dialog else self.user.page).__name__)

    @property
    def top(self):
        return QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.user.window

    def _ways(self):
        if isinstance(self.top, QMenu):
            return {self.pick: 9, self.leave: 1}
        if isinstance(self.top, QFileDialog):
            return {self.choose_a_file: 9, self.leave: 1}
        anywhere = {self.press: 14, self.click: 22, self.type: 12, self.poke: 14, self.choose: 4, self.scroll: 1}
        if self.top is not self.user.window:
            return anywhere | {self.confirm: 8, self.leave: 4, self.reopen: 0.3}
        page = {self.go: 4, self.fight: 2, self.menu: 3, self.dress: 1.5, self.reopen: 0.7, self.paste: 0.7}
        page |= {self.hold_a_tournament: 0.7, self.find: 0.7}
        return anywhere | page | {self.play_on: 25 * (self.user.context.settings.page == "battle")}

    def _note(self, *words):
        self.trail.append(
            f"{type(self.top).__name__} over {self.user.context.settings.page}: {' '.join(map(str, words))}"
        )
        print(self.trail[-1], flush=True)  # a crash in Qt leaves nothing else to go by

    def _wait(self, seconds):
        user, until, quiet = self.user, time.monotonic() + seconds, 0

        def at_rest():
            nonlocal quiet
            quiet = 0 if user.context.busy else quiet + 1
            return quiet > 3 or (time.monotonic() > until and seconds > 0)

        if seconds:
            wait_until(at_rest)
        if user.errors:
            raise user.errors.pop()
        if (on_reopen := user.window.on_reopen) is not None:
            user.restart()
            on_reopen(user.window)
        if self.top is user.window and not user.window.isActiveWindow():
            user.window.activateWindow()

    def _arrive(self):
        wait_until(lambda: self.user.window.pages or self.user.errors)
        self._wait(PATIENCE)

    def _one(self, kind, fits=lambda widget: True):
        """Of the widgets in front. The sidebar is left to `go`, or no page would be stayed on for long."""
        window = self.user.window
        found = [
            each
            for each in self.top.findChildren(kind)
            if each.isVisible() and each.isEnabled() and each.window() is self.top and each.width() and each.height()
            if fits(each) and not window.sidebar.isAncestorOf(each) and each is not window.menuBar()
        ]
        return self.chance.choice(found) if found else None

    def _key(self, name):
        combination = QKeySequence(name)[0]
        QTest.keyClick(self.top.focusWidget() or self.top, combination.key(), combination.keyboardModifiers())

    def _text(self):
        text = self.chance.choice(self.chance.choice([SHORT, SHORT, TEXTS, TEXTS, NAMES]))
        return garbled(text, self.chance)[:300] if self.chance.random() < 0.2 else text

    def press(self):
        self._note("press", key := self.chance.choice(KEYS))
        self._key(key)

    def play_on(self):
        self._note("play on")
        self.user.page.setFocus()
        for _ in range(self.chance.choice([1, 1, 3, 8])):
            self._key("Space")
            self._wait(0.05)

    def click(self):
        if (button := self._one(QAbstractButton)) is not None:
            self._note("click", button.accessibleName() or button.text())
            QTest.mouseClick(button, LEFT)

    def type(self):
        box = self._one(self.chance.choice([QLineEdit] * 4 + [QPlainTextEdit]), lambda box: not box.isReadOnly())
        if box is not None:
            self._note("type", repr(text := self._text()), "into", box.accessibleName())
            box.setFocus()
            box.selectAll()
            for piece in text if len(text) < 12 and "\n" not in text else [text]:
                if QApplication.focusWidget() in (box, None):
                    QApplication.sendEvent(box, QKeyEvent(QEvent.Type.KeyPress, 0, PLAIN, piece))
            if self.chance.random() < 0.6:
                self._key("Return")

    def poke(self):
        """The pointer, anywhere on a table, a board or a chart."""
        views = self.chance.random() < 0.4
        widget = self._one(QAbstractItemView if views else QWidget, lambda each: min(each.size().toTuple()) > 50)
        if widget is None:
            return
        near, far = (self._spot(widget) for _ in range(2))
        target = widget.childAt(near) or widget
        near, far = target.mapFrom(widget, near), target.mapFrom(widget, far)
        self._note(how := self.chance.choice(["click"] * 4 + ["double", "menu", "drag", "hover"]), target, near)
        if how == "menu":
            reason = QContextMenuEvent.Reason.Mouse
            QApplication.sendEvent(target, QContextMenuEvent(reason, near, target.mapToGlobal(near)))
        elif how == "drag":
            QTest.mousePress(target, LEFT, PLAIN, near)
            QTest.mouseMove(target, far)
            QTest.mouseRelease(target, LEFT, PLAIN, far)
        elif how == "hover":
            QTest.mouseMove(target, near)
        else:
            held = self.chance.choice([PLAIN] * 5 + [Qt.KeyboardModifier.ShiftModifier])
            QTest.mouseClick(target, LEFT, held, near)
            if how == "double" and target.isVisible():
                QTest.mouseDClick(target, LEFT, held, near)

    def _spot(self, widget):
        # A table's rows are at its top.
        height = min(widget.height(), 160) if isinstance(widget, QAbstractItemView) else widget.height()
        return QPoint(self.chance.randrange(widget.width()), self.chance.randrange(height))

    def scroll(self):
        if (widget := self._one(QWidget, lambda each: each.height() > 100)) is not None:
            self._note("scroll", widget)
            at, turn = QPointF(self._spot(widget)), QPoint(0, self.chance.choice([-1200, -120, 120, 1200]))
            none, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
            QApplication.sendEvent(widget, QWheelEvent(at, at, QPoint(), turn, none, PLAIN, phase, False))

    def choose(self):
        if (picker := self._one(QComboBox, QComboBox.count)) is not None:
            picker.setCurrentIndex(at := self.chance.randrange(picker.count()))
            self._note("choose", picker.currentText(), "for", picker.accessibleName())
            picker.activated.emit(at)

    def pick(self):
        self._trigger(self.top.actions(), self.top)

    def menu(self):
        self._trigger([each for each in self.user.window.menus.actions if each.text() != "&Quit"])

    def _trigger(self, actions, menu=None):
        offered = [each for each in actions if each.isEnabled() and not each.isSeparator()]
        if offered and (inner := QMenu.menuInAction(action := self.chance.choice(offered))) is not None:
            self._trigger(inner.actions(), menu)
            return
        self._note("pick", action.text() if offered else "nothing")
        if menu is not None:
            menu.close()
        if offered:
            action.trigger()

    def choose_a_file(self):
        dialog = self.top
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            ending = self.chance.choice(dialog.nameFilters()).rpartition(".")[2].rstrip(")")
            file = self.files / f"saved-{len(self.trail)}.{ending}"
        else:
            file = self.chance.choice(sorted(self.files.iterdir()))
        self._note("choose", file.name)
        dialog.reject()
        dialog.fileSelected.emit(str(file))

    def confirm(self):
        self._note("confirm")
        if (yes := getattr(self.top, "yes", None)) is not None and yes.isVisible():
            yes.click()

    def leave(self):
        self._note("leave")
        self.top.close()

    def go(self):
        page = self.chance.choice([*(name for name in PAGES if name not in ("battle", "tournament")), *["roster"] * 3])
        self._note("go", page, ruleset := self.chance.choice(["", *RULESETS]) if page in ("roster", "lab") else "")
        self.user.context.go(PAGES[page].route(ruleset) if ruleset else PAGES[page].route())

    def fight(self):
        self._note("fight", ruleset := self.chance.choice(list(RULESETS)))
        self.user.context.go(HomeRoute())
        wait_until(lambda: self.user.context.settings.page == "home" or self.user.errors)
        self._wait(PATIENCE)
        if self.top is self.user.window and self.user.context.settings.page == "home":
            self.user.page.tiles[ruleset].play.click()

    def hold_a_tournament(self):
        ruleset = self.chance.choice([each for each in RULESETS.values() if each.duels])
        plan = TournamentPlan(
            ruleset, (ruleset.sample_sheets * 3)[: self.chance.randint(2, 5)], self.chance.choice(list(Format))
        )
        self._note("hold a", plan.format, "of", ruleset.id)
        with suppress(Refused):
            self.user.context.go(
                TournamentRoute(self.user.ask(lambda library: library.tournaments.start(plan).file.id))
            )

    def paste(self):
        self._note("copy", repr(text := self._text()))
        QApplication.clipboard().setText(text)
        self._key("Ctrl+V")

    def find(self):
        self._note("find anything")
        self.user.context.palette_wanted.emit()

    def dress(self):
        pick = self.chance.choice
        settings = {
            "speed": pick([DiceSpeed.INSTANT, DiceSpeed.INSTANT, DiceSpeed.FAST, DiceSpeed.NORMAL]),
            "theme": pick(list(Theme)),
            "text_size": pick([100, 100, 150]),
            "own_dice": pick([False, False, True]),
        }
        key, size = pick(["speed", *settings]), pick([(960, 540), (1280, 800), (1700, 900)])
        self._note("set", key, settings[key], size)
        self.user.context.change_settings(**{key: settings[key]})
        self.user.window.resize(*size)

    def reopen(self):
        """What the window held when it closed is what is on disk."""
        self._note("close and open again")
        library = self.user.ask(lambda library: library)
        self.user.close()
        if not library.folder.read_only:  # as it is after a restore
            library.folder.read_only = True  # or looking into it might take the lock again
            with Library(self.user.folder, read_only=True) as found:
                assert (kept(found), found.folder.problems) == (kept(library), [])
        self.user.open()
