"""A histogram of the chance of each whole number."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from math import ceil, gcd

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from claysim.analysis.forecast import percent
from claysim_ui.kit.paint import CENTRE, RIGHT, rounded, width_of, write
from claysim_ui.theme.fonts import CAPITALS, SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.widgets.charts.chart import Chart

_TAIL = 0.001  # so little at either end is counted into the outermost column


@dataclass(frozen=True)
class Bin:
    first: int
    label: str
    chance: float


def binned(chances: Mapping[int, float], *, most: int = 40, intact: int = 0) -> list[Bin]:
    """Group chances into at most `most` bins, as shares of their total.

    Values that come in steps, such as even health, leave no gaps. Thin tails are merged into the end bins,
    unless there are no more than `intact` values.
    """
    values, total = sorted(value for value, chance in chances.items() if chance > 0), sum(chances.values())
    if not values:
        return []
    sums = accumulate(chances[value] / total for value in values)
    kept = [v for v, so_far in zip(values, sums, strict=True) if _TAIL < so_far < 1 - _TAIL + chances[v] / total]
    kept = values if len(values) <= intact else kept
    low, high = kept[0], kept[-1]
    step = gcd(*(value - low for value in kept)) or 1
    width = step * ceil(((high - low) // step + 1) / most)
    shares = [0.0] * ((high - low) // width + 1)
    for value in values:
        shares[min(max((value - low) // width, 0), len(shares) - 1)] += chances[value] / total

    def label(first: int) -> str:
        last = first + width - step
        if len(shares) > 1 and first == low > values[0]:
            return f"{last:,} or fewer"
        if len(shares) > 1 and high <= last < values[-1]:
            return f"{first:,} or more"
        return f"{first:,}" if first == last else f"{first:,} to {last:,}"

    return [Bin(low + place * width, label(low + place * width), share) for place, share in enumerate(shares)]


class Histogram(Chart):
    def __init__(self, title: str, colour: str | int = "focus") -> None:
        """Make an empty histogram. `colour` is a palette token or a side."""
        super().__init__(title)
        self.bins: list[Bin] = []
        self.summary = ""
        self._title, self._colour = title, colour
        self._marked: int | None = None

    def show_bins(self, bins: list[Bin]) -> None:
        self.bins, self._marked = bins, None
        self.set_readings([f"{each.label}: {percent(each.chance, 1)}" for each in bins])

    def set_summary(self, summary: str, marked: int | None = None) -> None:
        """Set the summary text, and highlight the column that holds the `marked` value."""
        self.summary = summary
        self._marked = None if marked is None else max(sum(each.first <= marked for each in self.bins) - 1, 0)
        self.setAccessibleName(f"{self._title}: {summary}")
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(look.px(90), look.px(116))

    def zone(self, mark: int) -> QRectF:
        plot = self._plot()
        width = min(plot.width() / len(self.bins), look.px(56))
        left = plot.center().x() - width * len(self.bins) / 2
        return QRectF(left + mark * width, plot.top(), width, plot.height())

    def draw(self, painter: QPainter) -> None:
        plot, quiet, small = self._plot(), look.colour("quiet"), look.font(CAPITALS, tabular=True)
        head = QRectF(self.inside.x(), self.inside.y(), self.inside.width(), look.px(20))
        said = write(painter, head, self.reading or self.summary, look.font(13, SEMIBOLD), look.colour("text"), RIGHT)
        # A side's name is shown as it was typed.
        title, size = (self._title, 13) if isinstance(self._colour, int) else (self._title.upper(), CAPITALS)
        write(painter, head.adjusted(0, 0, -said - 8, 0), title, look.font(size, SEMIBOLD), quiet)
        top = _round_above(max((each.chance for each in self.bins), default=1))
        for share in (0, 0.5, 1):
            y = round(plot.bottom() - share * plot.height())
            painter.fillRect(QRectF(plot.x(), y, plot.width(), 1), look.colour("line"))
            write(painter, QRectF(0, y - 8, plot.x() - 6, 16), f"{top * share * 100:g}%", small, quiet, RIGHT)
        if not self.bins:
            return
        room = max(width_of(f"{each.first:,}", small) for each in self.bins) + look.px(12)
        every = ceil(room / max(self.zone(0).width(), 1))
        for mark, each in enumerate(self.bins):
            zone = self.zone(mark)
            colour = look.side(self._colour) if isinstance(self._colour, int) else look.colour(self._colour)
            colour.setAlphaF(0.85 if self.at is None else 1 if mark == self.at else 0.45)
            if mark == self._marked:
                colour = look.colour("accent")
            gap, height = min(zone.width() * 0.12, 3), zone.height() * each.chance / top
            bar = QRectF(zone.x() + gap, zone.bottom() - height, zone.width() - 2 * gap, height)
            rounded(painter, bar, min(3, bar.width() / 3, height / 2), colour)
            if mark % every == 0:
                under = QRectF(zone.center().x() - room / 2, zone.bottom() + 3, room, look.px(15))
                write(painter, under, f"{each.first:,}", small, quiet, CENTRE)

    def _plot(self) -> QRectF:
        return self.inside.adjusted(look.px(34), look.px(32), -look.px(6), -look.px(18))


def _round_above(chance: float) -> float:
    return next((top / 100 for top in (2, 4, 6, 8, 10, 12, 16, 20, 30, 40, 50, 60, 80) if chance <= top / 100), 1)
