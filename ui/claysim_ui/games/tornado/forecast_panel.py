"""The forecast beside the board."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from claysim.analysis.forecast import percent
from claysim.api import Number, Refused
from claysim.rulesets.tornado.forecast import DayForecast, forecast
from claysim.rulesets.tornado.grid import Grid
from claysim_ui.core.background import in_solver
from claysim_ui.kit.inputs import LineEdit, set_wrong
from claysim_ui.kit.layouts import STRETCH, column, framed, row, scrolled
from claysim_ui.kit.paint import RIGHT, rounded, write
from claysim_ui.kit.text import Label, set_tip
from claysim_ui.theme.fonts import CAPITALS, SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.widgets.charts.chart import Chart

_DAYS = Number("Days", low=1, high=365)
_ROW = 20
_COUNTS = ("None", "One", "Two")
_HEADINGS = (0, len(_COUNTS) + 1)  # which rows they are


class _ForecastTable(Chart):
    """A table of the chances of each number of tornadoes, and of each piece being struck or lost."""

    def __init__(self) -> None:
        super().__init__("The forecast")
        self._rows: list[tuple[str, str, str]] = []
        self._seen = range(0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_forecast(self, grid: Grid, found: DayForecast, first: int | None) -> None:
        counts = [(name, "", percent(chance, 1)) for name, chance in zip(_COUNTS, found.tornadoes, strict=True)]
        pieces = []
        for number in sorted(found.fates, key=lambda number: number != first):
            piece, fate = grid.fighters[number], found.fates[number]
            rough = piece.kind.flung and not piece.must_exist and fate.struck > 0
            pieces.append((piece.name, _small(fate.struck), ("≈" if rough else "") + _small(fate.lost)))
        self._rows = [("TORNADOES", "", ""), *counts, ("PIECE", "STRUCK", "LOST"), *pieces]
        readings = [f"{name}: {chance}" for name, _, chance in counts]
        fates = [f"{name}: struck {struck}, lost {lost}" for name, struck, lost in pieces]
        self.set_readings(["Tornadoes", *readings, "Pieces", *fates])

    def sizeHint(self) -> QSize:
        return QSize(100, look.px(_ROW) * len(self._rows) + 8)

    def zone(self, mark: int) -> QRectF:
        return QRectF(4, 4 + mark * look.px(_ROW), self.width() - 8, look.px(_ROW))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._seen = range(max(event.rect().top() // look.px(_ROW) - 1, 0), event.rect().bottom() // look.px(_ROW) + 1)
        super().paintEvent(event)

    def draw(self, painter: QPainter) -> None:
        for mark, (name, middle, last) in zip(self._seen, self._rows[self._seen.start :], strict=False):
            zone, heading, wide = self.zone(mark), mark in _HEADINGS, look.px(60)
            font = look.font(CAPITALS - 1, SEMIBOLD) if heading else look.font(12, tabular=True)
            colour = look.colour("quiet" if heading else "text")
            if mark == self.at and not heading:
                rounded(painter, zone.adjusted(-3, 0, 3, 0), 5, look.colour("text", 0.07))
            write(painter, zone.adjusted(0, 0, -wide * (bool(middle) + bool(last)) + 6, 0), name, font, colour)
            write(painter, zone.adjusted(0, 0, -wide, 0), middle, font, colour, RIGHT)
            write(painter, zone, last, font, colour, RIGHT)


class ForecastPanel(QFrame):
    """The forecast for a typed number of days. It is calculated in another process, so it lags the grid briefly."""

    changed = Signal()  # the days, or the forecast
    task_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.days = 7
        self.entry, self.figures = LineEdit("Days to forecast", own_undo=True), _ForecastTable()
        self._known: tuple[Grid, DayForecast] | None = None
        self._calculating = False
        self.entry.setText(str(self.days))
        self.entry.setFixedWidth(look.px(54))
        self.entry.textEdited.connect(self._typed)
        set_tip(self.entry, f"From {_DAYS.low} to {_DAYS.high}")
        self.setProperty("role", "raised")
        top = row(Label("Next", "quiet"), self.entry, Label("days", "quiet"), STRETCH, gap=6, margin=(4, 0, 0, 0))
        area = scrolled(framed(column(self.figures, STRETCH, gap=0)))
        self.setLayout(column(top, (area, 1), gap=2, margin=6))

    def show_grid(self, grid: Grid, first: int | None) -> DayForecast | None:
        """Show and return the latest forecast, with piece `first` on top, and ask for a new one if it is stale."""
        known, found = self._known or (None, None)
        if not self._calculating and (found is None or known is not grid or found.days != self.days):
            self._calculating = True
            self.task_wanted.emit(self._calculate(grid))
        if known is None or found is None or (known.width, known.height) != (grid.width, grid.height):
            return None
        self.figures.show_forecast(known, found, first)
        return found

    async def _calculate(self, grid: Grid) -> None:
        try:
            self._known = grid, await in_solver(partial(forecast, grid, self.days))
        finally:
            self._calculating = False
        self.changed.emit()

    def _typed(self, text: str) -> None:
        try:
            self.days = _DAYS.read(text) or 1
        except Refused:
            set_wrong(self.entry, True)
        else:
            set_wrong(self.entry, False)
            self.changed.emit()


def _small(chance: float) -> str:
    """Format a chance, as "1 in 5k" where a percentage would round to nothing."""
    if chance >= 0.001 or not chance:
        return percent(chance, 2 if chance < 0.1 else 1) if chance else "0%"
    return f"1 in {1e-3 / chance:.0f}k" if chance > 1.001e-6 else f"1 in {1e-6 / chance:.0f}M"
