"""The parts of the self-test that freezing the app tends to break: what is loaded by name, late, or elsewhere."""

import asyncio
import os
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontDatabase, QFontInfo, QImage, QPainter
from PySide6.QtWidgets import QWidget

import claysim_resources
import claysim_ui
from claysim.analysis.forecast import Forecast, forecast
from claysim.analysis.process_pool import ProcessPool
from claysim.library import Library
from claysim.library.battles import lineup
from claysim.library.transfer import export_library, files, merging
from claysim.library.transfer.importing import Existing
from claysim.rulesets import RULESETS
from claysim_ui.kit.photos import paint_photo, photo_from
from claysim_ui.theme.fonts import FAMILY

_RULESET = "gamebook"
_RUNS = 200
_RED_GIF = bytes.fromhex("47494638396101000100800000ff00000000002c00000000010001000002024401003b")  # Qt writes none


class Failed(Exception):
    pass


async def fonts(window: QWidget) -> None:
    if (family := QFontInfo(window.font()).family()) != FAMILY:
        raise Failed(f"The window is set in {family}.")
    # The system may have an Inter of its own, so it is not enough that the window uses one.
    for number, name in enumerate(claysim_resources.names("fonts")):
        if not any(FAMILY in family for family in QFontDatabase.applicationFontFamilies(number)):
            raise Failed(f"{name} was not loaded.")


async def modules() -> None:
    for module in walk_packages(claysim_ui.__path__, f"{claysim_ui.__name__}."):
        if not module.name.endswith("__main__"):
            import_module(module.name)


async def simulation(scratch: Path) -> None:
    def answers(pool: ProcessPool) -> tuple[Forecast, Forecast]:
        return forecast(ruleset, opening, pool, runs=_RUNS), forecast(ruleset, opening, pool)

    def compare() -> None:
        with ProcessPool(1) as pool:
            if pool.run(os.getpid) == os.getpid():
                raise Failed("It ran in the window's own process.")
            simulated, exact = answers(pool)
        if simulated != answers(ProcessPool(0))[0] or not exact.exact:
            raise Failed(f"The worker gave {simulated} and {exact}.")

    ruleset = RULESETS[_RULESET]
    opening = lineup.sample(Library(scratch / "none", read_only=True).roster(_RULESET)).opening(1)
    await asyncio.to_thread(compare)


async def workbook(scratch: Path) -> None:
    """And on to a third library, in a library file."""
    samples = RULESETS[_RULESET].sample_sheets
    book, archive = scratch / "Zoë's 鹅.xlsx", scratch / "Zoë's 鹅.claysim"
    with Library(scratch / "first") as first:
        for sheet in samples:
            first.roster(_RULESET).add(sheet)
        files.save_as(book, files.export_roster(first.roster(_RULESET), "xlsx"))
    with Library(scratch / "second") as second:
        files.import_file(second, book)
        export_library.pack(second, archive)
    with Library(scratch / "third") as third:
        merging.merge(third, archive, Existing.SKIP)
        arrived = [entry.sheet for entry in third.roster(_RULESET).entries()]
    if len(arrived) != len(samples) or any(sheet not in arrived for sheet in samples):
        raise Failed(f"They came back as {arrived}.")


async def photos(scratch: Path) -> None:
    red = QImage(32, 32, QImage.Format.Format_RGB32)
    red.fill(QColor("red"))
    (scratch / "photo.gif").write_bytes(_RED_GIF)
    for ending in ("jpg", "png", "webp", "gif"):
        path = scratch / f"photo.{ending}"
        if not path.exists() and not red.save(str(path)):
            raise Failed(f"{path.name} could not be saved.")
        shown = red.copy()
        shown.fill(QColor("blue"))
        with QPainter(shown) as painter:
            paint_photo(painter, QRectF(shown.rect()), photo_from(path))
        if (middle := shown.pixelColor(16, 16)).red() < 200 or middle.blue() > 50:
            raise Failed(f"The red of {path.name} shows as {middle.name()}.")
