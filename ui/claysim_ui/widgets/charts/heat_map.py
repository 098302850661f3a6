"""A heat map of the chance to win at each point of a sweep."""

from math import ceil

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QLinearGradient, QPainter

from claysim.analysis.forecast import percent
from claysim.analysis.simulation import interval
from claysim.analysis.sweep import Sweep, SweepCell
from claysim_ui.kit.paint import CENTRE, LEFT, RIGHT, rounded, width_of, write
from claysim_ui.theme.contrast import blend, contrast, legible
from claysim_ui.theme.fonts import SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import DARK, LIGHT
from claysim_ui.widgets.charts.chart import Chart

_DEEPEST = 0.58  # so that one ink can be read on every cell


class HeatMap(Chart):
    """A grid of chances from orange to blue, which suits colour-blind readers. The battle as set up is ringed."""

    def __init__(self, sweep: Sweep) -> None:
        super().__init__(f"The chance that {sweep.side} wins")
        self.sweep, self._across = sweep, sweep.axes[0]
        self._down = sweep.axes[1] if len(sweep.axes) > 1 else None
        self._rows = [()] if self._down is None else [(value,) for value in self._down.values]
        self._points = [(value, *row) for row in self._rows for value in self._across.values]
        self._mixed = len({bool(cell.runs) for cell in sweep.cells.values() if cell.chance is not None}) > 1
        self.set_readings([self._words(point) for point in self._points])

    def minimumSizeHint(self) -> QSize:
        return QSize(look.px(160), look.px(250))

    def stride(self) -> int:
        return len(self._across.values)

    def zone(self, mark: int) -> QRectF:
        grid, (row, column) = self._grid(), divmod(mark, self.stride())
        width, height = grid.width() / self.stride(), grid.height() / len(self._rows)
        return QRectF(grid.x() + column * width, grid.y() + row * height, width, height)

    def draw(self, painter: QPainter) -> None:
        self._draw_axes(painter)
        first, now = self.zone(0), tuple(axis.variable.now for axis in self.sweep.axes)
        widest = "≈100%" if self._mixed else "100%"
        fonts = (look.font(size, SEMIBOLD, tabular=True) for size in (14, 12, 10) if look.px(size) + 4 < first.height())
        font = next((font for font in fonts if width_of(widest, font) + 4 < first.width()), None)
        gap = 1 if min(first.width(), first.height()) > 14 else 0.4
        for mark, point in enumerate(self._points):
            cell, zone = self.sweep.cells[point], self.zone(mark).adjusted(gap, gap, -gap, -gap)
            fill = look.palette.page if cell.chance is None else _heat(cell.chance)
            ink = look.colour(_ink_on(fill))
            rounded(painter, zone, 4 * gap, look.colour(fill))
            if mark == self.at or point == now:
                rounded(painter, zone, 4 * gap, None, ink if mark == self.at else look.colour("text"), 2)
            if font is not None:
                text = "–" if cell.chance is None else percent(cell.chance, rough=self._mixed and cell.runs > 0)
                write(painter, zone, text, font, ink, CENTRE)
        self._draw_key(painter, now in self.sweep.cells)

    def _draw_axes(self, painter: QPainter) -> None:
        grid, first, quiet = self._grid(), self.zone(0), look.colour("quiet")
        names, small, line = look.font(13, SEMIBOLD), look.font(12, tabular=True), look.px(20)
        title = QRectF(grid.x(), self.inside.y(), grid.width(), line)
        write(painter, title, self._across.variable.label, names, quiet, CENTRE)
        room = max(width_of(f"{value:,}", small) for value in self._across.values) + 8
        for mark in range(0, self.stride(), ceil(room / max(first.width(), 1))):
            over = QRectF(self.zone(mark).center().x() - room / 2, grid.y() - line, room, line)
            write(painter, over, f"{self._across.values[mark]:,}", small, quiet, CENTRE)
        if self._down is None:
            return
        for row in range(0, len(self._rows), ceil(look.px(15) / max(first.height(), 1))):
            beside = QRectF(0, self.zone(row * self.stride()).y(), grid.x() - 8, first.height())
            write(painter, beside, f"{self._down.values[row]:,}", small, quiet, RIGHT)
        painter.save()
        painter.translate(self.inside.x(), grid.center().y())
        painter.rotate(-90)
        reach = max(grid.height(), self.height() * 0.4)
        write(painter, QRectF(-reach / 2, 0, reach, line), self._down.variable.label, names, quiet, CENTRE)
        painter.restore()

    def _draw_key(self, painter: QPainter, ringed: bool) -> None:
        grid, quiet, small = self._grid(), look.colour("quiet"), look.font(12)
        foot = QRectF(grid.x(), grid.bottom() + look.px(10), grid.width(), look.px(20))
        if self.reading:
            write(painter, foot, self.reading, look.font(13, SEMIBOLD), look.colour("text"))
            return
        used = write(painter, foot.adjusted(0, 0, -foot.width() * 0.6, 0), f"{self.sweep.side} loses", small, quiet)
        scale = QRectF(foot.x() + used + 8, foot.center().y() - 4, look.px(96), 8)
        shades = QLinearGradient(scale.topLeft(), scale.topRight())
        for chance in (0, 0.5, 1):
            shades.setColorAt(chance, look.colour(_heat(chance)))
        painter.fillRect(scale, shades)
        foot.setLeft(scale.right() + 8)
        foot.setLeft(foot.left() + write(painter, foot, "wins", small, quiet, LEFT) + 8)
        if ringed:
            write(painter, foot, "Ringed: as set up", small, quiet, RIGHT)

    def _grid(self) -> QRectF:
        values = () if self._down is None else self._down.values
        left = max((width_of(f"{value:,}", look.font(12, tabular=True)) + look.px(34) for value in values), default=0)
        grid = self.inside.adjusted(left, look.px(42), 0, -look.px(32))
        grid.setHeight(min(grid.height(), look.px(72) * len(self._rows)))
        return grid

    def _words(self, point: tuple[int, ...]) -> str:
        at = ", ".join(f"{axis.variable.label} {value:,}" for axis, value in zip(self.sweep.axes, point, strict=True))
        return f"{_figure(self.sweep.cells[point])} with {at}"


def _figure(cell: SweepCell) -> str:
    if cell.chance is None:
        return "No battle"
    spread = " ({:.1%} to {:.1%})".format(*interval(cell.chance, cell.runs)) if cell.runs else ""
    return percent(cell.chance, 1) + spread


def _ink_on(fill: str) -> str:
    return legible(max((DARK.page, LIGHT.card), key=lambda ink: contrast(ink, fill)), fill)


def _heat(chance: float) -> str:
    palette = look.palette
    return blend(palette.raised, palette.focus if chance > 0.5 else palette.accent, abs(chance - 0.5) * 2 * _DEEPEST)
