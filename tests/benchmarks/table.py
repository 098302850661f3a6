"""A turn entered at the Dungeon table, in the real window."""

import asyncio
import time
from functools import partial
from statistics import median

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtTest import QTest

from claysim.library.battles.lineup import line_up
from claysim_ui.app import run_with_qt
from claysim_ui.core.routes import BattleRoute
from tests.benchmarks import libraries
from tests.benchmarks.measure import Figure
from tests.benchmarks.playing import FRAME, until, window_on

TURNS = 30


def figures():
    return run_with_qt(measured())


async def measured():
    def start(library):
        lineup = line_up(library.roster("dungeon"), ["Aldric x50"], ["Troll x50"], {"morale": "off"})
        battle = library.battles.start(lineup, seed=1)
        battle.advance()
        battle.intervene("Next", None, {"text": "next"})
        return battle.id

    async with window_on(libraries.new_folder()) as window:
        await window.show_route(BattleRoute(await window.context.call(start)))
        await asyncio.sleep(0.5)
        line, times = window.page.table.stage.line, []
        for _ in range(TURNS):
            QTest.keyClicks(line, "17 6")
            await asyncio.sleep(0.02)
            began = time.perf_counter()
            await until(window.page.controller.shown, partial(QTest.keyClick, line, Qt.Key.Key_Return))
            for _ in range(2):  # the layout that is owed, and then its paint
                QCoreApplication.sendPostedEvents()
            times.append(time.perf_counter() - began)
            await asyncio.sleep(0.05)  # not `settled`, which would wait for the party's chance
    return [Figure("A turn at the table saved and drawn, 50 against 50", "One frame", median(times), FRAME, within=2)]
