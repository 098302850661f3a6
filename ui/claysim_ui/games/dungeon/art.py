"""The picture on Dungeon's tile at Home."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from claysim_ui.widgets.tray import TrayDie, paint_die


def paint(painter: QPainter, rect: QRectF) -> None:
    paint_die(painter, rect.center(), rect.height() * 0.4, TrayDie(20, 20, colour="#a692e6"), turn=8)
