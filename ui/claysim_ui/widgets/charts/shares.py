"""A bar chart of named chances, with their confidence intervals."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRectF, QSize
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QSizePolicy

from claysim.analysis.forecast import percent
from claysim.analysis.simulation import interval
from claysim_ui.kit.paint import RIGHT, rounded, width_of, write
from claysim_ui.theme.fonts import BOLD, SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.widgets.charts.chart import Chart


@dataclass(frozen=True)
class ChanceBar:
    name: str
    chance: float
    runs: int = 0  # none if it is exact
    colour: str | int = "focus"  # a token, or a side
    note: str = ""

    @property
    def range(self) -> str:
        return "{:.1%} to {:.1%}".format(*interval(self.chance, self.runs)) if self.runs else ""


class Shares(Chart):
    def __init__(self, name: str, shares: Sequence[ChanceBar]) -> None:
        super().__init__(name)
        self.shares = shares
        self._row = 32 if len(shares) < 5 else 24
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.set_readings([", ".join(filter(None, (s.name, percent(s.chance, 1), s.range, s.note))) for s in shares])

    def sizeHint(self) -> QSize:
        return QSize(look.px(240), look.px(self._row) * len(self.shares) + 8)

    def zone(self, mark: int) -> QRectF:
        height = look.px(self._row)
        return QRectF(self.inside.x(), self.inside.y() + mark * height, self.inside.width(), height)

    def draw(self, painter: QPainter) -> None:
        large, width = self._row > 24, self.inside.width()
        names, figures = look.font(14 if large else 13, SEMIBOLD), look.font(18 if large else 13, BOLD, tabular=True)
        small = look.font(12, tabular=True)
        remarks = [" · ".join(filter(None, (share.range, share.note))) for share in self.shares]
        left = min(max(width_of(share.name, names) for share in self.shares) + 14, width * 0.3)
        right = min(max(width_of(remark, small) + 12 * bool(remark) for remark in remarks), width * 0.36)
        figure = width_of(">99.9%", figures) + 12
        for mark, (share, remark) in enumerate(zip(self.shares, remarks, strict=True)):
            zone, ink = self.zone(mark), look.colour("text")
            if mark == self.at:
                rounded(painter, zone.adjusted(-4, 0, 4, 0), 6, look.colour("text", 0.06))
            write(painter, zone.adjusted(0, 0, left - 10 - width, 0), share.name, names, ink)
            write(painter, zone.adjusted(0, 0, -right, 0), percent(share.chance, 1), figures, ink, RIGHT)
            write(painter, zone.adjusted(width - right + 11, 0, 0, 0), remark, small, look.colour("quiet"), RIGHT)
            thick = look.px(12 if large else 10)
            track = QRectF(zone.x() + left, zone.center().y() - thick / 2, width - left - right - figure, thick)
            _draw_bar(painter, track, share)


def _draw_bar(painter: QPainter, track: QRectF, share: ChanceBar) -> None:
    colour = look.side(share.colour) if isinstance(share.colour, int) else look.colour(share.colour)
    colour.setAlphaF(0.85)
    rounded(painter, track, 4, look.colour("line"))
    rounded(painter, QRectF(track.x(), track.y(), track.width() * share.chance, track.height()), 4, colour)
    if share.runs:
        low, high = (track.x() + track.width() * end for end in interval(share.chance, share.runs))
        whiskers = [QLineF(x, track.top() - 3, x, track.bottom() + 3) for x in (low, high)]
        for token, width in (("card", 3), ("text", 1)):
            painter.setPen(QPen(look.colour(token), width))
            painter.drawLines([*whiskers, QLineF(low, track.center().y(), high, track.center().y())])
