"""The bestiary as a scatter: how long each monster lasts, against how hard it hits."""

from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen

from claysim.rulesets.dungeon.monstermark import Monstermark
from claysim_ui.kit.paint import CENTRE, RIGHT, write
from claysim_ui.theme.fonts import MEDIUM, SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.widgets.charts.chart import Chart

_TICKS = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 10_000, 100_000, 1_000_000)
_MOST_DRAWN = 3_000


class Rated(NamedTuple):
    name: str
    mark: Monstermark
    level: int

    def __str__(self) -> str:
        mark = self.mark
        return f"{self.name} · level {self.level} · D {mark.d:.1f} · {mark.damage:.3g} a round · M {mark.m:,.1f}"


class Plot(Chart):
    """A scatter plot on logarithmic scales. The deeper a monster's level, the larger and redder its dot."""

    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__("The bestiary, by D against damage a round")
        self.dots: Sequence[Rated] = ()
        self._chosen: Rated | None = None
        self._level, self._levels = 0, 1
        self._ends = (1.0, 1.0)

    def show_monsters(self, rated: Sequence[Rated], levels: int, level: int) -> None:
        """Plot the monsters. Those not of the `level`, if one is given, are faint."""
        self.dots, self._levels, self._level = rated[:: len(rated) // _MOST_DRAWN + 1], levels, level
        most = (max((dot.mark.d for dot in rated), default=9), max((dot.mark.damage for dot in rated), default=9))
        self._ends = (log1p(most[0] + 1) * 1.04, log1p(most[1] + 1) * 1.04)
        self.set_readings([str(dot) for dot in self.dots])

    def choose(self, rated: Rated | None) -> None:
        self._chosen = rated
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(240, 200)

    def zone(self, mark: int) -> QRectF:
        centre = self._place(self.dots[mark].mark.d, self.dots[mark].mark.damage)
        return QRectF(centre.x() - 6, centre.y() - 6, 12, 12)

    def click(self, mark: int) -> None:
        self.picked.emit(self.dots[mark].name)

    def draw(self, painter: QPainter) -> None:
        self._draw_axes(painter)
        painter.setPen(QPen(look.colour("card"), 1))
        for dot in self.dots:
            radius, colour = look.px(3.5) + look.px(3) * dot.level / self._levels, self._colour(dot.level)
            colour.setAlphaF(0.85 if self._level in (0, dot.level) else 0.14)
            painter.setBrush(colour)
            painter.drawEllipse(self._place(dot.mark.d, dot.mark.damage), radius, radius)
        if (shown := self._chosen if self.at is None else self.dots[self.at]) is not None:
            painter.setPen(QPen(look.colour("text"), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self._place(shown.mark.d, shown.mark.damage), look.px(9), look.px(9))
            top = QRectF(self.inside.x(), self.inside.y(), self.inside.width(), look.px(20))
            write(painter, top, str(shown), look.font(13, SEMIBOLD), look.colour("text"))

    def _draw_axes(self, painter: QPainter) -> None:
        field, px, small, quiet = self._field, look.px, look.font(11, tabular=True), look.colour("quiet")
        for tick in _TICKS:
            at = self._place(tick, tick)
            if at.x() <= field.right():
                painter.setPen(look.colour("line"))
                painter.drawLine(QLineF(at.x(), field.top(), at.x(), field.bottom()))
                write(painter, QRectF(at.x() - 40, field.bottom() + 6, 80, px(14)), f"{tick:,}", small, quiet, CENTRE)
            if at.y() >= field.top():
                painter.setPen(look.colour("line"))
                painter.drawLine(QLineF(field.left(), at.y(), field.right(), at.y()))
                write(painter, QRectF(0, at.y() - 8, field.left() - 8, 16), f"{tick:,}", small, quiet, RIGHT)
        titles = look.font(12, MEDIUM)
        write(painter, QRectF(self.inside.x(), field.top() - px(24), 200, px(18)), "↑ Damage a round", titles, quiet)
        foot = QRectF(field.x(), field.bottom() + px(22), field.width(), px(18))
        write(painter, foot, "D, the rounds it takes to kill →", titles, quiet, RIGHT)

    @property
    def _field(self) -> QRectF:
        return self.inside.adjusted(look.px(30), look.px(50), -8, -look.px(42))

    def _place(self, d: float, damage: float) -> QPointF:
        field, (right, top) = self._field, self._ends
        across, up = log1p(d) / right, log1p(damage) / top
        return QPointF(field.x() + across * field.width(), field.bottom() - up * field.height())

    def _colour(self, level: int) -> QColor:
        share = (level - 1) / max(self._levels - 1, 1) * 2
        low, high = (look.colour(name) for name in (("good", "warning") if share < 1 else ("warning", "bad")))
        share -= share >= 1
        channels = zip((low.red(), low.green(), low.blue()), (high.red(), high.green(), high.blue()), strict=True)
        return QColor(*(round(one + (other - one) * share) for one, other in channels))
