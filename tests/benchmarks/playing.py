"""The real window: keys, frames and memory."""

import asyncio
import gc
import shutil
import time
from contextlib import asynccontextmanager
from functools import partial
from itertools import pairwise
from statistics import median, quantiles

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer
from PySide6.QtTest import QTest

from claysim.analysis.forecast import forecast
from claysim.analysis.process_pool import SHARED_POOL
from claysim.engine.lines import line
from claysim.library.battles.lineup import line_up, sample
from claysim.library.battles.views import LogLine
from claysim.rulesets import RULESETS
from claysim.store.settings import DiceSpeed
from claysim_ui.app import open_window, run_with_qt
from claysim_ui.core.background import in_processes
from claysim_ui.core.routes import BattleRoute, BattlesRoute, DiceRoute, RosterRoute
from claysim_ui.widgets.tray import TrayDie
from tests.benchmarks import libraries
from tests.benchmarks.measure import MEGABYTES, Figure
from tests.benchmarks.probe import memory

FRAME = 1 / 60


def figures():
    return run_with_qt(measured())


async def measured():
    async with window_on(libraries.new_folder()) as window:
        found = [*await memories(window), await frames(window), await scrolling(window)]
        first = await steps(window, afresh=True)
        late = await steps(window, played=10_000)
    async with window_on(libraries.stocked(100)) as window:
        few = await edits(window)
    async with window_on(shutil.copytree(libraries.large(), libraries.new_folder() / "copy")) as window:
        crowded, many, searches = await steps(window, afresh=True), await edits(window), await searching(window)
    against = "The first step in an empty library"
    return [
        *found,
        Figure("From a key to its step saved, in the large library", against, crowded, first, within=1.5),
        Figure("The same, from step 10,000 of a battle", against, late, first, within=1.5),
        Figure("From a sheet's edit to saved, among 10,000", "Among 100", many, few, within=1.5),
        Figure("A keystroke of search among 10,000 sheets", "One frame", searches, FRAME, within=1),
    ]


@asynccontextmanager
async def window_on(folder):
    async with open_window(folder) as window:
        window.context.failed.connect(print)
        window.context.change_settings(speed=DiceSpeed.INSTANT, coach=False)
        await settled(window)
        yield window


async def settled(window):
    await asyncio.sleep(0.005)
    while window.context.busy:
        await asyncio.sleep(0.005)


async def until(signal, cause):
    """Seconds from doing something to the signal that it leads to."""
    heard = asyncio.get_running_loop().create_future()
    signal.connect(lambda *_: heard.set_result(time.perf_counter()), Qt.ConnectionType.SingleShotConnection)
    began = time.perf_counter()
    cause()
    return await heard - began


async def long_fight(window, played=0):
    def start(library):
        battle = library.battles.start(line_up(library.roster("gamebook"), ["Giant 7 10000"], ["Wall 7 10000"], {}), 1)
        while battle.record.position < played:
            battle.act(lambda battle: [battle.choose("attack") for _ in range(50)])
        return battle.id

    await window.show_route(BattleRoute(await window.context.call(start)))
    await settled(window)


async def steps(window, afresh=False, played=0):
    times = []
    for count in range(48):
        if afresh or not count:
            await long_fight(window, played)
        times.append(await until(window.page.controller.played, lambda: QTest.keyClick(window.page, Qt.Key.Key_A)))
        await settled(window)
    return median(times)


async def edits(window):
    await window.show_route(RosterRoute("gamebook"))
    await settled(window)
    details, times = window.page.details, []
    for letter in "abcdefghijklmnopqrstuvwxyz":
        times.append(await until(details.changed, lambda key=letter: QTest.keyClick(details.editor.name.widget, key)))
        await settled(window)
    return median(times)


async def searching(window):
    """Until the list has been painted again. Each text is typed, and then rubbed out."""
    sheets, times = window.page.sheets, []
    for text in ("florence 12", "skill>8 #set"):
        for key in (*text, *[Qt.Key.Key_Backspace] * len(text)):
            began = time.perf_counter()
            await until(sheets.model.modelReset, lambda key=key: QTest.keyClick(sheets.search, key))
            QCoreApplication.sendPostedEvents()  # any layout and paint that are still owed
            times.append(time.perf_counter() - began)
            await settled(window)
    return quantiles(times, n=10)[-1]


async def scrolling(window):
    await long_fight(window, 200)
    log, times = window.page.table.log, []
    lines = [told.line for told in log.view.entries]
    log.splice(
        0,
        [
            LogLine(at, at // 3, line(*lines[at % len(lines)].spans, str(at)), f"Round {at // 3}")
            for at in range(100_000)
        ],
    )
    bar = log.view.verticalScrollBar()
    for value in range(0, bar.maximum(), bar.maximum() // 300):
        began = time.perf_counter()
        bar.setValue(value)
        log.view.viewport().repaint()
        times.append(time.perf_counter() - began)
    return Figure("Scrolling a log of 100,000 lines", "One frame", quantiles(times, n=100)[-1], FRAME, within=1)


class Paints(QObject):
    def __init__(self, widget, times):
        super().__init__(widget)
        self.times = times

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.times.append(time.perf_counter())
        return False


async def frames(window):
    await window.show_route(DiceRoute())
    await settled(window)
    ticks, paints, tray = [], [], window.page.tray
    timer = QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    await asyncio.sleep(8)
    timer.stop()
    fight = await window.context.call(lambda library: sample(library.roster("gamebook")))
    gaps = []
    tray.installEventFilter(Paints(tray, paints))
    with SHARED_POOL:
        opening = fight.opening(1)
        simulation = asyncio.ensure_future(in_processes(partial(forecast, fight.ruleset, opening, runs=1_000_000)))
        await asyncio.sleep(2)
        for throw in range(10):
            paints.clear()
            dice = [TrayDie(6, (throw + at) % 6 + 1, at % 2) for at in range(24)]
            await until(tray.settled, lambda dice=dice: tray.throw(dice))
            gaps += (later - earlier for earlier, later in pairwise(paints))
        assert not simulation.done()
        simulation.cancel()
        await asyncio.sleep(0.2)
    idle = [later - earlier for earlier, later in pairwise(ticks)]
    what = "99th-percentile gap between frames, with 24 dice rolling and a simulation running"
    return Figure(what, "An idle 60 Hz timer", *(quantiles(each, n=100)[-1] for each in (gaps, idle)), within=1.25)


async def memories(window):
    """Each ruleset's sample in turn, with the coach on."""
    window.context.change_settings(coach=True)
    sizes = {}
    for count in range(1, 201):
        key = list(RULESETS)[count % len(RULESETS)]
        battle = await window.context.call(lambda it, key=key: it.battles.start(sample(it.roster(key))).id)
        await window.show_route(BattleRoute(battle))
        await asyncio.sleep(0.02)
        window.page.controller.submit(lambda opened: opened.play_out(8), pause=True)
        await settled(window)
        await window.show_route(BattlesRoute())
        await settled(window)
        gc.collect()
        sizes[count] = memory()
    window.context.change_settings(coach=False)
    return [
        Figure(
            "Memory after 200 battles opened and closed", "After 20", sizes[200], sizes[20], within=1.1, unit=MEGABYTES
        )
    ]
