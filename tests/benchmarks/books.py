"""A long-played gamebook in the real window."""

import asyncio
import time
from datetime import UTC, datetime
from random import Random
from statistics import median, quantiles

from PySide6.QtCore import QCoreApplication, QPointF, Qt
from PySide6.QtTest import QTest

from claysim.campaigns.gamebook.adventure import Adventure
from claysim.campaigns.gamebook.book import KnownFight
from claysim.campaigns.gamebook.mapping import Exit
from claysim.campaigns.gamebook.rules_files import built_in
from claysim.campaigns.gamebook.shelf import Shelf
from claysim.engine.lines import Strong, line
from claysim.library import Library
from claysim.library.rosters.edits import Note
from claysim.sheets.difference import Append
from claysim_ui.app import run_with_qt
from claysim_ui.games.gamebook.routes import AdventureRoute
from tests.benchmarks import libraries
from tests.benchmarks.measure import Figure
from tests.benchmarks.playing import FRAME, settled, until, window_on

PARAGRAPHS, ATTEMPTS, LINES = 1_000, 50, 20_000


def figures():
    return run_with_qt(in_the_window())


def well_read(folder):
    """A library with one book whose every paragraph is mapped, and a fight at every tenth."""
    random, now = Random(1), datetime.now(UTC)

    def draw(editor):
        editor.visit("1")
        for number in range(2, PARAGRAPHS + 1):
            editor.visit(str(number), str(max(number - random.randint(1, 12), 1)))
            editor.change(str(number), note=f"room {number}")
            if number % 10 == 0:
                editor.change(str(number), fight=KnownFight(f"Orc SKILL {5 + number % 7} STAMINA {4 + number // 100}"))
                editor.add_exits(str(number), [Exit(str(random.randint(1, number)))])

    with Library(folder) as library:
        shelf = Shelf(library)
        book = shelf.add(built_in()["classic"].but(title="The Long Road", choices=()))
        for attempt in range(ATTEMPTS):
            adventure = Adventure(library, book, shelf.begin(book, f"Hero {attempt}"))
            adventure.roll_hero()
            if not attempt:
                adventure.edit_map("", draw)
            trail = tuple(map(str, range(1, LINES // ATTEMPTS + 1)))
            notes = (Note(now, (line("Turns to", Strong(each)),), (Append("trail", [each]),)) for each in trail)
            entry = shelf.roster.entry(adventure.hero)
            sheet = entry.sheet.but(trail=trail, paragraph=trail[-1])
            shelf.roster.put("", [entry.but(sheet=sheet, journal=(*entry.journal, *notes))])
            before = shelf.book(book)
            shelf.change("", book, before, before.with_attempt(before.attempts[-1].but(mapped=len(trail))), "")
    return folder


async def in_the_window():
    async with window_on(well_read(libraries.new_folder())) as window:
        await window.show_route(AdventureRoute())
        await settled(window)
        page = window.page
        turns, idle = await turning(window, range(401, 441)), await keys(page)
        near, far = panning(page.map.view, 1), panning(page.map.view, 0.15)
        page.map.view.zoom = 1
        busy = await keys(page, while_solving=True)
    return [
        Figure("Turning to a paragraph, saved and drawn, in a book of 1,000", "One frame", turns, FRAME, within=1),
        Figure("Panning its map", "One frame", near, FRAME, within=1),
        Figure("The same, zoomed right out", "One frame", far, FRAME, within=1),
        Figure("A key in the one line while chances are worked out", "One frame", busy, FRAME, within=1),
        Figure("The same", "With none to work out", busy, idle),
    ]


async def turning(window, numbers):
    page, times = window.page, []
    for number in numbers:
        page.line.box.setText(str(number))
        await settled(window)
        began = time.perf_counter()
        await until(page.controller.shown, lambda: QTest.keyClick(page.line.box, Qt.Key.Key_Return))
        QCoreApplication.sendPostedEvents()  # any layout and paint that are still owed
        times.append(time.perf_counter() - began)
    return median(times)


async def keys(page, *, while_solving=False):
    times = []
    for key in "112 cellar > 47, 203":
        if while_solving and not page.context.busy:
            await page.controller.enter("+1 max stamina")  # so that every chance is worked out again
            assert page.context.busy
        began = time.perf_counter()
        QTest.keyClick(page.line.box, key)
        QCoreApplication.sendPostedEvents()
        times.append(time.perf_counter() - began)
        await asyncio.sleep(0.005)
    page.line.box.clear()
    return quantiles(times, n=10)[-1]


def panning(view, zoom):
    view.zoom, times = zoom, []
    for step in range(200):
        began = time.perf_counter()
        view.pan(QPointF(0, 9 if step < 100 else -9))
        view.repaint()
        times.append(time.perf_counter() - began)
    return quantiles(times, n=100)[-1]
