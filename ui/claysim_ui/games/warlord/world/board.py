"""The board of a game on a map. It draws the map, its highlights and its events, and reports the pointer."""

from collections.abc import Mapping, Sequence
from math import atan2, degrees

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QBrush, QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QWidget

from claysim.api import Cue
from claysim.rulesets.warlord.world.board import World
from claysim_ui.games.warlord.world.events import MapTimeline, flight
from claysim_ui.games.warlord.world.geometry import MapGeometry
from claysim_ui.games.warlord.world.painting import INK, SEA, SMALL_BELOW, joined, paint_trefoil, paint_world, pen
from claysim_ui.games.warlord.world.picks import Highlights
from claysim_ui.kit.paint import CENTRE, focus_ring, painting, rounded, width_of, write
from claysim_ui.theme.fonts import BOLD
from claysim_ui.theme.look import faded, look
from claysim_ui.theme.tokens import CONTROL_RADIUS, IVORY

_DANGER = "#e8402a"


class WorldBoard(QWidget):
    clicked = Signal(int, bool)  # a region, and whether Shift was held
    hovered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.shapes: MapGeometry | None = None
        self.hover: int | None = None
        self.clock = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.clock.valueChanged.connect(self.update)
        self.clock.finished.connect(self.update)
        self.highlights = Highlights()
        self._worlds = [World(0), World(0)]  # before the latest action, and now
        self._pictures: dict[int, QPixmap] = {}  # of each of those
        self._colours: Mapping[int, str] = {}
        self._timeline = MapTimeline(World(0), ())
        self._cursor: int | None = None
        self.setAccessibleName("The map")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def moving(self) -> bool:
        return self.clock.state() == QVariantAnimation.State.Running

    def show_world(self, world: World, colours: Mapping[int, str], cues: Sequence[Cue], seconds: float) -> None:
        before = self._worlds[1]
        self._worlds, self._colours = [before, world], colours
        if before.regions != world.regions:
            self._pictures.clear()
        else:
            self._pictures.pop(0, None)
        if before.number != world.number:
            self._lay_out()
        self._timeline = MapTimeline(world, cues if seconds and before.number == world.number else ())
        if self._timeline.length:
            self.clock.setDuration(round(self._timeline.length * seconds * 1000))
            self.clock.start()
        self.update()

    def show_picks(self, highlights: Highlights, cursor: int | None) -> None:
        self.highlights, self._cursor = highlights, cursor
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if self.hover in highlights.lit else Qt.CursorShape.ArrowCursor
        )
        self.update()

    def skip(self) -> None:
        if self.moving:
            self.clock.setCurrentTime(self.clock.duration())

    def minimumSizeHint(self) -> QSize:
        return QSize(300, 120)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._pictures.clear()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover_over(None if self.shapes is None else self.shapes.region_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover_over(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        number = None if self.shapes is None else self.shapes.region_at(event.position())
        if number is None or event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        else:
            self.clicked.emit(number, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = QRectF(self.rect())
        with painting(self) as painter:
            rounded(painter, whole, CONTROL_RADIUS, QColor(SEA))
            if (shapes := self.shapes) is None:
                write(painter, whole, "Four dice make the map", look.font(15), QColor(IVORY), CENTRE)
            elif self.moving:
                self._paint_events(painter, shapes, self.clock.currentValue() * self._timeline.length)
            else:
                painter.drawPixmap(0, 0, self._picture(1, shapes))
                self._paint_highlights(painter, shapes, self.highlights)
            if self.hasFocus():
                focus_ring(painter, whole, CONTROL_RADIUS)

    def _hover_over(self, number: int | None) -> None:
        if number != self.hover:
            self.hover = number
            self.hovered.emit()

    def _lay_out(self) -> None:
        hexagons = tuple(region.at for region in self._worlds[1].regions)
        self.shapes = MapGeometry(hexagons, QRectF(self.rect()).adjusted(6, 6, -6, -6)) if hexagons else None
        self.hover = None
        self._pictures.clear()

    def _picture(self, which: int, shapes: MapGeometry) -> QPixmap:
        ratio = self.devicePixelRatioF()
        if which not in self._pictures or self._pictures[which].devicePixelRatio() != ratio:
            picture = self._pictures[which] = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with painting(picture) as painter:
                paint_world(painter, self._worlds[which], shapes, self._colours)
        return self._pictures[which]

    def _paint_events(self, painter: QPainter, shapes: MapGeometry, now: float) -> None:
        painter.save()
        painter.translate(self._timeline.shake(now, shapes.radius))
        painter.drawPixmap(0, 0, self._picture(1, shapes))
        if waiting := self._timeline.waiting(now):
            painter.setClipPath(joined(shapes, waiting))
            painter.drawPixmap(0, 0, self._picture(0, shapes))
        painter.restore()
        self._timeline.paint(painter, shapes, now)

    def _paint_highlights(self, painter: QPainter, shapes: MapGeometry, shown: Highlights) -> None:
        radius, struck = shapes.radius, [] if shown.blast is None else shown.blast.struck
        if bright := {*shown.lit, *struck, shown.source, shown.target} - {None}:
            dimmed = joined(shapes, [number for number in range(len(shapes.centres)) if number not in bright])
            painter.fillPath(dimmed, faded(SEA, 0.4 if shown.lit else 0.15))
        if shown.blast is not None:
            painter.fillPath(joined(shapes, struck), faded(_DANGER, 0.35))
            painter.fillPath(joined(shapes, struck), QBrush(QColor(_DANGER).darker(), Qt.BrushStyle.BDiagPattern))
            painter.fillPath(joined(shapes, shown.blast.craters), faded(INK, 0.7))
            for crater in shown.blast.craters:
                paint_trefoil(painter, shapes.centres[crater], radius * 0.45)
        for number, width in ((self.hover, 1.5), (shown.source, 2), (self._cursor, 3)):
            if number is not None:
                painter.strokePath(shapes.outlines[number], pen(INK, width + 2.5))
                painter.strokePath(shapes.outlines[number], pen("#ffffff", width))
        if shown.source is not None and shown.target is not None:
            start, end = shapes.centres[shown.source], shapes.centres[shown.target]
            if shown.blast is None:
                _paint_arrow(painter, QLineF(start, end), radius)
            else:
                painter.strokePath(flight(start, end, radius), pen("#ffffff", 2.5, Qt.PenStyle.DashLine))
        small = radius < look.px(SMALL_BELOW)
        font = look.font(10 if small else 12, BOLD)
        for number, chance in shown.chances.items():
            chip = QRectF(0, 0, width_of(chance, font) + look.px(5 if small else 10), look.px(13 if small else 17))
            chip.moveCenter(shapes.centres[number] + QPointF(0, radius * 0.62 + chip.height() * 0.45))
            rounded(painter, chip, chip.height() / 2, QColor(INK), QColor(IVORY))
            write(painter, chip, chance, font, QColor("#ffffff"), CENTRE)


def _paint_arrow(painter: QPainter, line: QLineF, radius: float) -> None:
    """Paint an arrow across the border between two regions, clear of the counters at their centres."""
    half, wide = max(line.length() / 2 - radius * 0.62, radius * 0.26), radius * 0.1
    upper = [(-half, -wide), (half - 2.6 * wide, -wide), (half - 2.6 * wide, -2.4 * wide)]
    painter.save()
    painter.translate(line.center())
    painter.rotate(degrees(atan2(line.dy(), line.dx())))
    painter.setPen(pen(INK, 1.5))
    painter.setBrush(QColor("#ffffff"))
    painter.drawPolygon(QPolygonF([QPointF(*xy) for xy in (*upper, (half, 0), *((x, -y) for x, y in upper[::-1]))]))
    painter.restore()
