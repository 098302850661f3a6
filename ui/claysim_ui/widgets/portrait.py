"""A sheet's picture: its photo, or else whatever its ruleset draws."""

import asyncio
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu

from claysim.engine.ruleset import AnyRuleset
from claysim.sheets import Sheet
from claysim_ui.core.context import AppContext
from claysim_ui.kit import photos
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import add_action, ask_to_open, menu_button
from claysim_ui.kit.paint import focus_ring, paint_badge, painting
from claysim_ui.kit.pictures import Drawing
from claysim_ui.theme.look import look
from claysim_ui.widgets.game_parts import parts_of


def paint_portrait(painter: QPainter, rect: QRectF, ruleset: AnyRuleset, sheet: Sheet) -> None:
    if sheet.photo:
        photos.paint_photo(painter, rect, sheet.photo)
    elif (own := parts_of(ruleset).portrait) is not None:
        own(painter, rect, sheet)
    else:
        paint_badge(painter, rect, ruleset.icon, look.colour("accent"))


def portrait_of(ruleset: AnyRuleset, sheet: Sheet) -> Drawing:
    return lambda painter, rect: paint_portrait(painter, rect, ruleset, sheet)


class PortraitButton(Button):
    chosen = Signal(str)  # a photo, or nothing to take it off

    def __init__(self, context: AppContext, ruleset: AnyRuleset) -> None:
        super().__init__("Photo", bare=True, tip="Choose a photo")
        self._context, self._ruleset = context, ruleset
        self._sheet: Sheet = ruleset.blank_sheet
        menu_button(self, self._fill)

    def show_sheet(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.update()

    def take(self, path: Path) -> None:
        async def read() -> None:
            self.chosen.emit(await asyncio.to_thread(photos.photo_from, path))

        self._context.spawn(read())

    def sizeHint(self) -> QSize:
        return QSize(look.px(56), look.px(56))

    def paintEvent(self, event: QPaintEvent) -> None:
        disc = QRectF(0, 0, min(self.width(), self.height()), min(self.width(), self.height()))
        with painting(self) as painter:
            paint_portrait(painter, disc, self._ruleset, self._sheet)
            if self.hasFocus():
                focus_ring(painter, disc, disc.width() / 2)

    def _fill(self, menu: QMenu) -> None:
        add_action(menu, "Choose a photo…", lambda: ask_to_open(self, "Choose a photo", photos.KINDS, self.take))
        add_action(menu, "Take the photo off", lambda: self.chosen.emit(""), enabled=bool(self._sheet.photo))
