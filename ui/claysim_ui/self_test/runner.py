"""`claysim --self-test`: checks an installed copy by playing in its real window."""

import asyncio
import platform
import sys
import tempfile
import traceback
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, qVersion
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from claysim import __version__
from claysim.library.rosters.edits import AnyEntry
from claysim.library.settings import DiceSpeed
from claysim.library.tournaments import TournamentPlan
from claysim.rulesets import RULESETS
from claysim_ui.app import open_window, run_with_qt
from claysim_ui.core.context import Toast
from claysim_ui.core.routes import BattleRoute, HomeRoute, RosterRoute, Route, TournamentRoute
from claysim_ui.dialogs.printing import PrintJob, PrintLayout, write_pdf
from claysim_ui.pages.battle.page import BattlePage
from claysim_ui.pages.home import HomePage
from claysim_ui.pages.tournaments.page import TournamentPage
from claysim_ui.self_test import checks
from claysim_ui.self_test.checks import Failed
from claysim_ui.shell.help import HelpDialog
from claysim_ui.shell.page_registry import IN_THE_SIDEBAR
from claysim_ui.shell.window import Window
from claysim_ui.theme.fonts import FAMILY

_TIMEOUT = 120  # seconds
_STEPS_BY_KEY = 3


def self_test(folder: Path) -> int:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"The report cannot be written to {folder}: {error.strerror}.")
    with tempfile.TemporaryDirectory(prefix="claysim-") as scratch:
        test = SelfTest(folder, Path(scratch))
        run_with_qt(test.run())
    report = "\n".join([*test.lines, "All passed." if test.passed else "FAILED.", ""])
    (folder / "report.txt").write_text(report, encoding="utf-8")
    print(report.encode("ascii", "replace").decode(), end="")
    return 0 if test.passed else 1


class SelfTest:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.lines = [
            f"Claysim {__version__}, Python {platform.python_version()}, Qt {qVersion()}, {platform.system()}"
        ]
        self.passed = True
        self._folder, self._scratch, self._library = folder, scratch, scratch / "library"
        self._played: dict[str, tuple[str, list[str]]] = {}
        self._errors: list[str] = []

    async def run(self) -> None:
        sys.excepthook = lambda kind, error, trace: self._failed(error)
        # With no console, a failure that did not reach the report would be a dialog that waits for ever.
        await self._check("The window opens and closes, twice", self._use_the_window, timeout=None)
        await self._check("Every part of the window is there", checks.modules)
        for claim, test in {
            "A worker process simulates, and works out exact odds": checks.simulation,
            "Sheets come back whole from a workbook and from a library file": checks.workbook,
            "JPEG, PNG, WebP and GIF pictures become photos": checks.photos,
        }.items():
            await self._check(claim, partial(test, self._scratch))

    async def _use_the_window(self) -> None:
        async with open_window(self._library) as window:
            self._watch(window)
            await _wait_until_idle(window)
            await self._check("The bundled fonts are in use", partial(checks.fonts, window))
            for ruleset in RULESETS:
                await self._check(f"{ruleset}: the sample fight is played", partial(self._play, window, ruleset))
        async with open_window(self._library) as window:
            self._watch(window)
            for ruleset in self._played:
                await self._check(f"{ruleset}: it opens again as it was", partial(self._reopen, window, ruleset))
            for page, entry in IN_THE_SIDEBAR.items():
                await self._check(f"The {page} page opens", partial(self._visit, window, entry.route(), page))
            await self._check("A knockout is settled, and its chances are worked out", lambda: self._knockout(window))
            await self._check("Sheets and cards are saved as PDFs", self._print)
            await self._check("The rules and credits open", lambda: self._help(window))

    def _watch(self, window: Window) -> None:
        window.context.failed.connect(self._failed)
        window.context.toast_wanted.connect(self._remarked)

    def _failed(self, error: BaseException) -> None:
        self._errors.append("".join(traceback.format_exception(error)))

    def _remarked(self, remark: Toast) -> None:
        if remark.bad:
            self._errors.append(remark.text)

    async def _check(self, claim: str, test: Callable[[], Awaitable[None]], timeout: int | None = _TIMEOUT) -> None:
        try:
            await asyncio.wait_for(test(), timeout)
        except Exception as error:
            self._failed(error)
        self.lines += [f"{'FAILED' if self._errors else 'ok'}  {claim}", *self._errors]
        self.passed &= not self._errors
        self._errors.clear()

    async def _play(self, window: Window, ruleset: str) -> None:
        window.context.change_settings(speed=DiceSpeed.INSTANT)
        await window.show_route(HomeRoute())
        assert isinstance(window.page, HomePage)
        window.page.tiles[ruleset].play.click()
        await _wait_until_idle(window)
        page = _battle_page(window)
        began = page.controller.view.scene.position
        for _ in range(_STEPS_BY_KEY):
            space = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Space, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(window.focusWidget(), space)
            await _wait_until_idle(window)
        if page.controller.view.scene.position <= began:
            raise Failed("Space did nothing.")
        self._screenshot(window, f"battle-{ruleset}")
        page.controller.finish_by_bots()
        await _wait_until_idle(window)
        if page.controller.view.scene.outcome is None:
            raise Failed("It did not end.")
        self._played[ruleset] = page.controller.view.battle, _log(page)

    async def _reopen(self, window: Window, ruleset: str) -> None:
        battle, log = self._played[ruleset]
        await self._visit(window, BattleRoute(battle), f"battle-{ruleset}-reopened")
        if _log(_battle_page(window)) != log:
            raise Failed("The log is not the same.")
        await self._visit(window, RosterRoute(ruleset), f"roster-{ruleset}")

    async def _visit(self, window: Window, route: Route, name: str) -> None:
        await window.show_route(route)
        await _wait_until_idle(window)
        self._screenshot(window, name)

    async def _knockout(self, window: Window) -> None:
        ruleset = RULESETS["mud"]
        plan = TournamentPlan(ruleset, ruleset.sample_sheets * 3)
        started = await window.context.call(lambda library: library.tournaments.start(plan).id)
        await self._visit(window, TournamentRoute(started), "tournament")
        page = window.page
        if not isinstance(page, TournamentPage) or page.title_odds.chances is None:
            raise Failed("It has no chances of the title.")
        page.settle(None)
        await _wait_until_idle(window)
        if not page.view.champions:
            raise Failed("Nobody won.")

    async def _print(self) -> None:
        for ruleset in RULESETS.values():
            entries = [AnyEntry(sheet.name, sheet) for sheet in ruleset.sample_sheets[:9]]
            for layout in (PrintLayout.SHEETS, PrintLayout.CARDS):
                path = self._folder / f"{ruleset.id}-{layout.lower()}.pdf"
                write_pdf(path, PrintJob(ruleset, entries, layout))
                if FAMILY.encode() not in path.read_bytes():
                    raise Failed(f"{path.name} is not set in {FAMILY}.")

    async def _help(self, window: Window) -> None:
        help = HelpDialog(window, "")
        help.show()
        for topic in help.topics:
            help.show_topic(topic)
            self._screenshot(help, f"help-{topic}")
        help.close()

    def _screenshot(self, widget: QWidget, name: str) -> None:
        if not widget.grab().save(str(self._folder / f"{name}.png")):
            raise Failed(f"{name}.png could not be saved.")


async def _wait_until_idle(window: Window) -> None:
    await asyncio.sleep(0.02)
    while window.context.busy:
        await asyncio.sleep(0.02)


def _battle_page(window: Window) -> BattlePage:
    if not isinstance(window.page, BattlePage):
        raise Failed("The battle page did not open.")
    return window.page


def _log(page: BattlePage) -> list[str]:
    return [str(told.line) for told in page.table.log.view.entries]
