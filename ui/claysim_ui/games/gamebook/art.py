"""The picture on the gamebook's tile at Home."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from claysim_ui.widgets.tray import TrayDie, paint_die


def paint(painter: QPainter, rect: QRectF) -> None:
    radius = min(rect.height() * 0.3, rect.width() * 0.16)
    for face, across, down, turn in ((6, -1.08, -0.16, 22), (5, 1.08, 0.12, -17)):
        paint_die(painter, rect.center() + QPointF(across, down) * radius, radius, TrayDie(6, face), turn=turn)
