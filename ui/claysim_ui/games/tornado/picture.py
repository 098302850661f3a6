"""The picture of the grid. It takes no input."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from claysim.api import Cue
from claysim.rulesets.tornado.grid import REACH, Grid, Square
from claysim.rulesets.tornado.sheet import Weather
from claysim_ui.games.tornado import motion
from claysim_ui.games.tornado.camera import Camera
from claysim_ui.games.tornado.piece_painting import paint_piece, paint_tornado
from claysim_ui.kit.paint import CENTRE, RIGHT, focus_ring, painting, rounded, write
from claysim_ui.theme.fonts import BOLD, SEMIBOLD
from claysim_ui.theme.look import look

_MOST_BEATS = 5  # more events than this share the same time
_NAMED = 38  # pixels to a square, from which pieces show their names


class GridPicture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.grid = Grid([], 1, 1, Weather(), 1)
        self.camera = Camera()
        self.heat: Mapping[Square, float] = {}
        self.square: Square | None = None  # the one that is picked
        self.piece: int | None = None  # the one that is picked, on that square unless it is in hand
        self.hand: QPointF | None = None  # where a piece that the pointer carries is
        self.carrying = False
        self.clock = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.clock.valueChanged.connect(self.update)
        self._cues: list[Cue] = []
        self._cached: tuple[Mapping[Square, float], str, QImage] | None = None

    @property
    def moving(self) -> bool:
        return self.clock.state() == QVariantAnimation.State.Running

    def show_grid(self, grid: Grid, cues: Sequence[Cue], seconds: float) -> None:
        self.skip()
        self.grid, self._cues = grid, motion.beats(cues)
        self._frame()
        for cue in self._cues[-1:]:
            for spot in cue.spots:
                self.camera.reveal(spot)
        if seconds and self._cues:
            self.clock.setDuration(round(seconds * 1100 * min(len(self._cues), _MOST_BEATS)))
            self.clock.start()
        self.update()

    def skip(self) -> None:
        if self.moving:
            self.clock.setCurrentTime(self.clock.duration())

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 140)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._frame()

    def paintEvent(self, event: QPaintEvent) -> None:
        done = self.clock.currentValue() if self.moving else 1.0
        time = done * len(self._cues)
        poses = motion.poses(self.grid, self._cues, time)
        with painting(self) as painter:
            self._paint_numbers(painter)
            painter.setClipRect(self.camera.viewport.adjusted(-2, -2, 2, 2))
            self._paint_ground(painter)
            self._paint_pieces(painter, poses)
            painter.setClipping(self.camera.zoomed)
            for eye, grown in motion.tornadoes(self.grid, self._cues, time):
                paint_tornado(painter, self.camera.box(eye), done * 2 * min(len(self._cues), _MOST_BEATS), grown)
            self._paint_flying(painter, poses)
            self._paint_cursor(painter)
            painter.setClipping(False)
            if self.hasFocus():
                focus_ring(painter, self.camera.visible.adjusted(-3, -3, 3, 3), 8)

    def _frame(self) -> None:
        viewport = QRectF(self.rect()).adjusted(look.px(24), 16, -6, -look.px(20))
        self.camera.frame(viewport, self.grid.width, self.grid.height)

    def _paint_ground(self, painter: QPainter) -> None:
        camera, grid, visible = self.camera, self.grid, self.camera.visible
        rounded(painter, visible, 6, look.colour("page"), look.colour("line"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if self.heat:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            painter.drawImage(camera.box((1, grid.height)) | camera.box((grid.width, 1)), self._heat_image())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for step, alpha in ((1, 0.55), (5, 1.0)):
            if camera.cell * step >= 6:
                xs = (camera.point((x + 0.5, 0)).x() for x in range(step, grid.width, step))
                ys = (camera.point((0, y + 0.5)).y() for y in range(step, grid.height, step))
                lines = [QLineF(x, visible.top(), x, visible.bottom()) for x in xs]
                painter.setPen(QPen(look.colour("line", alpha), 1))
                for line in lines + [QLineF(visible.left(), y, visible.right(), y) for y in ys]:
                    painter.drawLine(line)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for x, y in () if self.moving else grid.tornadoes:
            reach = (camera.box((x - REACH, y + REACH)) | camera.box((x + REACH, y - REACH))) & visible
            painter.setPen(QPen(look.colour("focus", 0.55), 1.2, Qt.PenStyle.DashLine))
            painter.setBrush(look.colour("focus", 0.04))
            painter.drawRoundedRect(reach, 6, 6)

    def _heat_image(self) -> QImage:
        """Return the heat map with a pixel for each square, cached until the heat or the theme changes."""
        if self._cached is None or self._cached[0] is not self.heat or self._cached[1] != look.palette.accent:
            image = QImage(self.grid.width, self.grid.height, QImage.Format.Format_ARGB32)
            image.fill(0)
            hottest, rgb = max(self.heat.values()), look.colour("accent", 0).rgba()
            for (x, y), heat in self.heat.items():
                image.setPixel(x - 1, self.grid.height - y, rgb | round(12 + 90 * heat / hottest) << 24)
            self._cached = self.heat, look.palette.accent, image
        return self._cached[2]

    def _paint_numbers(self, painter: QPainter) -> None:
        camera, visible, font = self.camera, self.camera.visible, look.font(10.5, tabular=True)
        step = next((step for step in (1, 2, 5, 10) if step >= ceil(look.px(17) / camera.cell)), 20)
        x, y = self.square or (0, 0)
        for number in range(step, max(self.grid.width, self.grid.height) + 1, step):
            at = camera.point((number, number))
            if visible.left() < at.x() < visible.right():
                below = QRectF(at.x() - 20, visible.bottom() + 3, 40, look.px(15))
                write(painter, below, str(number), font, look.colour("accent" if number == x else "quiet"), CENTRE)
            if visible.top() < at.y() < visible.bottom():
                beside = QRectF(visible.left() - 46, at.y() - 10, 40, 20)
                write(painter, beside, str(number), font, look.colour("accent" if number == y else "quiet"), RIGHT)

    def _paint_pieces(self, painter: QPainter, poses: Mapping[int, motion.Pose]) -> None:
        """Paint the top piece of each square. The picked piece counts as the top one."""
        camera, cell = self.camera, self.camera.cell
        numbers = sorted((n for n, pose in poses.items() if not pose.turns), key=lambda n: n == self.piece)
        stacks, tops = Counter(poses[n].at for n in numbers), {poses[n].at: n for n in numbers}
        token, viewport = self._token_box(), camera.viewport.adjusted(-cell, -cell, cell, cell)
        named = cell >= look.px(_NAMED)
        for at, number in tops.items():
            if not viewport.contains(middle := camera.point(at)):
                continue
            painter.setOpacity(0.3 if self.carrying and number == self.piece else 1)
            paint_piece(painter, token.translated(middle), self.grid.fighters[number])
            if named:
                wide = cell * (0.98 if {(at[0] - 1, at[1]), (at[0] + 1, at[1])} & tops.keys() else 1.9)
                label = QRectF(middle.x() - wide / 2, middle.y() + cell * 0.23, wide, cell * 0.26)
                name = self.grid.fighters[number].name
                write(painter, label, name, look.font(10, SEMIBOLD), look.colour("text"), CENTRE)
            if stacks[at] > 1 and cell >= 12:
                corner = middle + QPointF(0.3, -0.3) * cell
                _paint_count(painter, _centred_square(max(cell * 0.36, 12)).translated(corner), stacks[at])
        painter.setOpacity(1)

    def _paint_flying(self, painter: QPainter, poses: Mapping[int, motion.Pose]) -> None:
        for number, pose in poses.items():
            if pose.turns:
                painter.save()
                painter.setOpacity(pose.opacity)
                painter.translate(self.camera.point(pose.at) + self._token_box().center())
                painter.rotate(360 * pose.turns)
                painter.scale(pose.size, pose.size)
                paint_piece(painter, _centred_square(max(self._token_box().width(), 14)), self.grid.fighters[number])
                painter.restore()

    def _token_box(self) -> QRectF:
        """Return a piece's box around the origin, with room for a name below if squares are large."""
        cell = self.camera.cell
        if cell < look.px(_NAMED):
            return _centred_square(max(cell, 5))
        return _centred_square(cell * 0.74).translated(0, -0.11 * cell)

    def _paint_cursor(self, painter: QPainter) -> None:
        if self.square is not None:
            box = self.camera.box(self.square)
            rounded(painter, box.adjusted(-2, -2, 2, 2), min(box.width() * 0.2, 8), None, look.colour("accent"), 2)
        if self.carrying and self.piece is not None:
            at = self.hand if self.hand is not None else self.camera.point(self.square or (1, 1)) - QPointF(0, 5)
            box = _centred_square(max(self.camera.cell * 0.9, 18)).translated(at)
            paint_piece(painter, box, self.grid.fighters[self.piece])


def _centred_square(size: float) -> QRectF:
    return QRectF(-size / 2, -size / 2, size, size)


def _paint_count(painter: QPainter, badge: QRectF, count: int) -> None:
    rounded(painter, badge, badge.width() / 2, look.colour("text"))
    font = look.font(badge.width() * 0.7 / look.scale, BOLD)
    write(painter, badge, str(count) if count < 10 else "+", font, look.colour("page"), CENTRE)
