"""Tornado Grid in the window: the board, Limbo and Hiding, and the forecast."""

from __future__ import annotations

from typing import TYPE_CHECKING

from claysim_ui.widgets.game_parts import GameParts

if TYPE_CHECKING:
    from PySide6.QtCore import QRectF
    from PySide6.QtGui import QPainter

    from claysim.rulesets.tornado.sheet import PieceSheet
    from claysim_ui.widgets.stage.stage import Stage


def _stage() -> Stage:
    from claysim_ui.games.tornado.stage import GridStage

    return GridStage()


def _portrait(painter: QPainter, rect: QRectF, sheet: PieceSheet) -> None:
    from claysim.rulesets.tornado.grid import Piece
    from claysim_ui.games.tornado.piece_painting import paint_piece

    paint_piece(painter, rect, Piece.of(sheet, sheet.name, (1, 1)))


PARTS = GameParts(stage=_stage, portrait=_portrait)
