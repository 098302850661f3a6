"""The two regions, with their armies, hostages and missiles."""

from math import ceil, sqrt

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QWidget

from claysim.library.battles.views import Scene
from claysim.rulesets.warlord.front import Front
from claysim.rulesets.warlord.sheet import TERRAIN, Terrain, ranges
from claysim_ui.games.warlord.die import HiddenDie, guesses
from claysim_ui.kit.paint import CENTRE, RIGHT, chip_width, paint_chip, painting, rounded, write
from claysim_ui.theme.fonts import CAPITALS, SEMIBOLD
from claysim_ui.theme.icons import paint_icon
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CARD_RADIUS, die_colours

_LANDS = {
    Terrain.OPEN: ("trees", "good", "1 to 6"),
    Terrain.CITY: ("building-2", "warning", "2 to 6"),
    Terrain.MOUNTAIN: ("mountain", "accent", "1 to 3"),
}
_Counters = dict[tuple[int, int], QRectF]  # by side and number


class FrontMap(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.die = HiddenDie()
        self.die.setParent(self)
        self.march = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.march.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.march.valueChanged.connect(self.update)
        self._front: Front | None = None
        self._before: Front | None = None
        self._colours: dict[int, str] = {}
        self.setAccessibleName("The front")

    def show_scene(self, scene: Scene, seconds: float) -> None:
        front: Front = scene.state
        self._before, self._front, self._colours = self._front, front, scene.colours
        self.march.stop()
        if seconds and self._before is not None and self._counters(self._before) != self._counters(front):
            self.march.setDuration(round(seconds * 900))
            self.march.start()
        self.setAccessibleDescription(f"{scene.subtitle}. {guesses(front)}")
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(300, 170)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.die.resize(self.die.sizeHint().boundedTo(self._between().size().toSize()))
        self.die.move(self._between().center().toPoint() - self.die.rect().center())

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            rounded(painter, QRectF(self.rect()), CARD_RADIUS, look.colour("card"), look.colour("line"))
            if (front := self._front) is not None:
                self._paint_land(painter, front)
                self._paint_footers(painter, front)
                self._paint_counters(painter, front)

    def _region(self, side: int) -> QRectF:
        inside = QRectF(self.rect()).adjusted(12, 12, -12, -look.px(54))
        width = (inside.width() - look.px(128) - 16) / 2
        return QRectF(inside.right() - width if side else inside.left(), inside.top(), width, inside.height())

    def _between(self) -> QRectF:
        return QRectF(self._region(0).topRight(), self._region(1).bottomLeft()).adjusted(8, 0, -8, 0)

    def _footer(self, side: int) -> QRectF:
        """Return the strip for hostages (side 0) or for missiles (side 1)."""
        half = (self.width() - 40) / 2
        return QRectF(20 + half * side, self.height() - look.px(44), half, look.px(34))

    def _paint_land(self, painter: QPainter, front: Front) -> None:
        home, there, between = self._region(0), self._region(1), self._between()
        icon, token, rule = _LANDS[front.ground.terrain]
        small, quiet = look.font(CAPITALS, SEMIBOLD), look.colour("quiet")
        rounded(painter, home, 10, look.colour("raised"))
        rounded(painter, there, 10, look.colour(token, 0.14))
        size = min(there.width(), there.height()) * 0.3
        for across, scale in ((0.2, 0.7), (0.5, 1.0), (0.8, 0.8)):
            box = QRectF(0, 0, size * scale, size * scale)
            box.moveBottomLeft(QPointF(there.x() + there.width() * across - box.width() / 2, there.bottom() - 8))
            paint_icon(painter, icon, box, look.colour(token, 0.4))
        top = QRectF(12, 8, home.width() - 24, look.px(20))
        write(painter, top.translated(home.topLeft()), "ATTACKING", small, quiet)
        top.translate(there.topLeft())
        used = write(painter, top, TERRAIN.among[front.ground.terrain].upper(), small, quiet)
        write(painter, top.adjusted(used + 8, 0, 0, 0), rule, look.font(12), quiet, RIGHT)
        strip = QRectF(between.x(), between.y() + 8, between.width(), look.px(20))
        if front.ground.sea:
            rounded(painter, between, 10, look.colour("focus", 0.14))
            write(painter, strip, "BY SEA", small, quiet, CENTRE)
        if self.die.isHidden():
            box = QRectF(0, 0, look.px(44), look.px(44))
            box.moveCenter(between.center())
            paint_icon(painter, "waves" if front.ground.sea else "swords", box, look.colour("quiet", 0.5))
        if (words := guesses(front)) and self.die.isHidden():
            chip = QRectF(0, 0, min(chip_width(words), between.width() + 12), look.px(22))
            chip.moveCenter(QPointF(between.center().x(), between.bottom() - look.px(16)))
            paint_chip(painter, chip, words, look.side(1, self._colours.get(1, "")))

    def _paint_footers(self, painter: QPainter, front: Front) -> None:
        attacker, small, quiet = front.fighters[0], look.font(CAPITALS, SEMIBOLD), look.colour("quiet")
        for side, (title, count) in enumerate((("HOSTAGES", attacker.hostages), ("MISSILES", attacker.missiles))):
            write(painter, self._footer(side).adjusted(8 * side, 0, 0, 0), title, small, quiet)
            if not count:
                write(painter, self._footer(side).adjusted(look.px(76), 0, 0, 0), "None", look.font(12), quiet)
        footer = self._footer(1)
        x, stage = footer.x() + look.px(76), look.px(13)
        built = ranges(attacker.missiles)
        for number, stages in enumerate(built):
            if x + (stages + 3) * stage > footer.right():
                more = QRectF(x, footer.y(), look.px(40), footer.height())
                write(painter, more, f"+{len(built) - number}", look.font(12, SEMIBOLD), quiet)
                break
            paint_missile(painter, QPointF(x, footer.center().y()), stages, stage, quiet)
            x += (stages + 2.2) * stage

    def _counters(self, front: Front) -> _Counters:
        attacker, defender = front.fighters
        home, there = (self._region(side).adjusted(10, look.px(32), -10, -10) for side in (0, 1))
        there.setHeight(there.height() * 0.72)
        most = max(stack.began for stack in front.fighters)
        staying = attacker.armies - front.moved_in
        places = {(0, n): box for n, box in enumerate(_packed(home, staying, most))}
        places |= {(0, n): box for n, box in enumerate(_packed(there, front.moved_in, most), staying)}
        places |= {(1, n): box for n, box in enumerate(_packed(there, defender.armies, most))}
        pen, size = self._footer(0).adjusted(look.px(76), 0, 0, 0), look.px(20)
        step = min(size + 4, (pen.width() - size) / max(attacker.hostages, 1))
        for held in range(attacker.hostages):
            box = QRectF(pen.x() + held * step, pen.center().y() - size / 2, size, size)
            places[1, defender.armies + attacker.hostages - 1 - held] = box
        return places

    def _paint_counters(self, painter: QPainter, front: Front) -> None:
        now = self._counters(front)
        marching = self.march.state() == QVariantAnimation.State.Running
        before = self._counters(self._before) if marching and self._before is not None else now
        done = self.march.currentValue() if marching else 1.0
        for key in before | now:
            start, end = before.get(key) or now[key], now.get(key) or before[key]
            painter.setOpacity(1 - done if key not in now else done if key not in before else 1)
            centre = start.center() + (end.center() - start.center()) * done
            radius = (start.width() + (end.width() - start.width()) * done) / 2
            _paint_counter(painter, centre, radius, QColor(die_colours(key[0], self._colours.get(key[0], "")).body))
        painter.setOpacity(1)


def _packed(room: QRectF, count: int, most: int) -> list[QRectF]:
    """Return boxes for counters, in centred rows, at a size that lets the largest stack fit."""
    most, room_for = max(most, count, 1), max(room.width() * room.height(), 1)
    pitch = min(sqrt(room_for / most), look.px(52))
    while pitch > 2 and (room.width() // pitch) * (room.height() // pitch) < most:
        pitch *= 0.95
    columns = max(min(int(room.width() // pitch), ceil(sqrt(count * 1.5))), 1)
    columns = max(columns, ceil(count / max(room.height() // pitch, 1)))
    boxes = []
    for number in range(count):
        row, column = divmod(number, columns)
        in_row = min(columns, count - row * columns)
        box = QRectF(0, 0, pitch * 0.82, pitch * 0.82)
        offset = QPointF(column - (in_row - 1) / 2, row - (ceil(count / columns) - 1) / 2)
        box.moveCenter(room.center() + offset * pitch)
        boxes.append(box)
    return boxes


def _paint_counter(painter: QPainter, centre: QPointF, radius: float, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for down, paint in ((0.26, QColor(0, 0, 0, 50)), (0.12, colour.darker(150)), (-0.08, colour)):
        painter.setBrush(paint)
        painter.drawEllipse(centre + QPointF(0, down * radius), radius, radius * 0.88)
    painter.setPen(QPen(colour.darker(122), max(radius * 0.09, 0.6)))
    painter.setBrush(colour.lighter(110))
    painter.drawEllipse(centre - QPointF(0, 0.08 * radius), radius * 0.62, radius * 0.53)


def paint_missile(painter: QPainter, tail: QPointF, stages: int, size: float, body: QColor) -> None:
    for stage in range(stages):
        box = QRectF(tail.x() + stage * size, tail.y() - size / 2, size - 1.5, size)
        rounded(painter, box, 2, body)
    painter.setBrush(look.colour("bad"))
    nose = ((stages, -0.5), (stages + 1, 0), (stages, 0.5))
    fins = ((-0.35, -0.95), (0.5, -0.5), (0, -0.5), (0, 0.5), (0.5, 0.5), (-0.35, 0.95))
    for shape in (nose, fins):
        painter.drawPolygon(QPolygonF([tail + QPointF(x, y) * size for x, y in shape]))
