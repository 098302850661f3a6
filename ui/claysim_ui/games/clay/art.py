"""The picture on Clay-O-Rama's tile at Home."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from claysim.rulesets.clay.samples import SAMPLES
from claysim_ui.games.clay.figure import ClayFigure, paint_figure


def paint(painter: QPainter, rect: QRectF) -> None:
    size = min(rect.height() * 0.86, rect.width() * 0.44)
    for sheet, across, scale in zip(SAMPLES, (-0.53, 0.53), (1, 0.9), strict=False):
        place = QRectF(0, 0, size * scale, size * scale)
        place.moveCenter(rect.center())
        paint_figure(painter, place.translated(across * size, (1 - scale) * size * 0.4), ClayFigure.of_sheet(sheet))
