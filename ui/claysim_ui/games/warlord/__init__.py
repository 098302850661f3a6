"""Warlord in the window: a single front or a whole map, and the die that is hidden in an assault."""

from __future__ import annotations

from typing import TYPE_CHECKING

from claysim_ui.kit.buttons import Button
from claysim_ui.widgets.game_parts import GameParts

if TYPE_CHECKING:
    from PySide6.QtCore import QRectF
    from PySide6.QtGui import QPainter
    from PySide6.QtWidgets import QWidget

    from claysim.rulesets.warlord.sheet import Warlord
    from claysim.rulesets.warlord.world.board import War
    from claysim_ui.core.context import AppContext
    from claysim_ui.widgets.stage.stage import Stage


def _stage() -> Stage:
    from claysim_ui.games.warlord.stage import FrontStage

    return FrontStage()


def _stage_for(state: War) -> Stage | None:
    from claysim_ui.games.warlord.world.stage import WorldStage

    return None if state.world is None else WorldStage()


def _tools(context: AppContext) -> list[QWidget]:
    def ask_who_plays() -> None:
        from claysim_ui.games.warlord.world.seating import MapGameDialog

        MapGameDialog(button.window(), context).open()

    button = Button("Play on a map", "rocket", ask_who_plays, tip="The whole game, for 2 to 6 people or bots")
    return [button]


def _portrait(painter: QPainter, rect: QRectF, sheet: Warlord) -> None:
    from claysim.rulesets.warlord.sheet import PAINTS
    from claysim_ui.kit.paint import paint_badge
    from claysim_ui.theme.look import look

    paint_badge(painter, rect, "castle", look.side(0, PAINTS[sheet.banner] if sheet.banner else ""))


PARTS = GameParts(stage=_stage, stage_for=_stage_for, portrait=_portrait, roster_tools=_tools, tile_tools=_tools)
