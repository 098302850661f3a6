"""The arena from above: drag, click or use the arrow keys to move, and click a creature to aim at it."""

import re
from math import dist, sqrt

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from claysim.engine.requests import Choice, Move, Request
from claysim.engine.ruleset import Outcome
from claysim.engine.spots import Spot, spot_text
from claysim.rulesets.clay import arena
from claysim.rulesets.clay.melee import Creature, Melee
from claysim_ui.games.clay.arena_painter import BODY, ArenaPainter, Projection
from claysim_ui.games.clay.creature_cards import team_name
from claysim_ui.games.clay.poses import Pose, poses
from claysim_ui.games.clay.spot_picker import SpotPicker
from claysim_ui.games.clay.timeline import CueTimeline
from claysim_ui.kit.paint import RIGHT, painting, rounded, width_of, write
from claysim_ui.kit.text import announce
from claysim_ui.theme.contrast import blend
from claysim_ui.theme.fonts import SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CARD_RADIUS, DARK, IVORY
from claysim_ui.widgets.action_bar.offers import key_name

_ARROWS: dict[int, Spot] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_SCALE = "1 ring = 1 span"
_STEP, _SMALL_STEP = 0.5, 0.1  # spans


class ArenaView(QWidget):
    chose = Signal(str, str)
    picked = Signal()  # the spot has moved
    menu_wanted = Signal(int, QPoint)

    melee: Melee

    def __init__(self) -> None:
        super().__init__()
        self.picker: SpotPicker | None = None
        self.timeline, self.time = CueTimeline(), 0.0
        self._aims: dict[int, Move] = {}
        self._default = ""
        self.outcome: Outcome | None = None
        self._reminder = "", ""
        self._pointer: Spot | None = None
        self._dragging = False
        self._selected: int | None = None
        self.setAccessibleName("Arena")
        self.setMouseTracking(True)
        self.setMinimumSize(200, 200)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def view(self) -> Projection:
        return Projection(QRectF(self.rect()))

    def show_melee(self, melee: Melee, asks: Request | None, reminder: tuple[str, str]) -> None:
        """Show a state. `asks` is the question that can be answered here; `reminder` is a power's name and summary."""
        self.melee, self._reminder, self._selected = melee, reminder, None
        self.picker, self._dragging = SpotPicker.asked_by(melee, asks), False
        moves, self._default = (asks.moves, asks.default) if isinstance(asks, Choice) else ((), "")
        self._aims = {move.at: move for move in moves if move.at is not None and not move.blocked}
        stands = (f"{each.name} at {spot_text(each.body.spot)}" for each in melee.fighters if each.present)
        self.setAccessibleDescription(f"In spans east and north of the centre: {'; '.join(stands)}")
        self.update()

    def show_selected(self, place: int | None) -> None:
        """Ring a creature. If a spot is being picked and it is an enemy, move the spot towards it."""
        self._selected = place
        if place is not None and self.picker is not None:
            creature = self.melee.fighters[place]
            if creature.present and creature.side != self.picker.me.side and place not in self._aims:
                self.picker.go_for(creature)
        self.update()

    def play(self, timeline: CueTimeline, time: float) -> None:
        self.timeline, self.time = timeline, time
        self.update()

    def take_key(self, event: QKeyEvent) -> bool:
        if self.picker is None or not key_name(event):
            return False
        if (way := _ARROWS.get(event.key())) is not None:
            step = _SMALL_STEP if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else _STEP
            self.picker.nudge(way[0] * step, way[1] * step)
        elif key_name(event) == "N":
            self.picker.go_for_next()
        else:
            return False
        announce(self, f"{spot_text(self.picker.spot)}. {self.picker.reach_text}")
        self._moved_the_spot()
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.ignore()  # the page skips whatever is still moving
        if event.button() != Qt.MouseButton.LeftButton or self.timeline.cues:
            return
        spot = self.view.spot(event.position())
        creature = self._creature_at(spot)
        if creature is not None and creature.place in self._aims:
            self.chose.emit(self._aims[creature.place].id, "")
            event.accept()
        elif self.picker is not None and arena.within(spot, (0, 0), arena.RADIUS):
            self._dragging = True
            event.accept()
            if creature is not self.picker.me:
                self._drag_to(spot)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = self.view.spot(event.position())
        creature = self._creature_at(self._pointer)
        if self._dragging:
            self._drag_to(self._pointer)
        elif self.picker is not None or self._aims:
            self.update()
        mine = self.picker is not None and creature is self.picker.me
        aimed = creature is not None and creature.place in self._aims
        shape = Qt.CursorShape.PointingHandCursor if aimed else Qt.CursorShape.ArrowCursor
        self.setCursor(Qt.CursorShape.OpenHandCursor if mine or self._dragging else shape)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Make the dragged move. Letting go on the creature itself cancels it."""
        dragged, self._dragging, picker = self._dragging, False, self.picker
        if dragged and picker is not None:
            if self._creature_at(self.view.spot(event.position())) is not picker.me:
                self.chose.emit(picker.move.id, spot_text(picker.spot))
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (creature := self._creature_at(self.view.spot(QPointF(event.pos())))) is not None:
            self.menu_wanted.emit(creature.place, event.globalPos())

    def _creature_at(self, spot: Spot) -> Creature | None:
        near = [each for each in self.melee.fighters if each.present and arena.within(spot, each.body.spot, BODY * 1.3)]
        return min(near, key=lambda each: dist(spot, each.body.spot), default=None)

    def _drag_to(self, spot: Spot) -> None:
        if self.picker is None:
            return
        creature = self._creature_at(spot)
        if creature is None or creature is self.picker.me:
            self.picker.point_at(spot)
        else:
            self.picker.go_for(creature)
        self._moved_the_spot()

    def _moved_the_spot(self) -> None:
        self.picked.emit()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, melee, still = QRectF(self.rect()), self.melee, not self.timeline.cues
        with painting(self) as painter:
            rounded(painter, whole, CARD_RADIUS, look.colour("card"), look.colour("line"))
            paint, standing = ArenaPainter(painter, self.view, melee), poses(melee, self.timeline, self.time)
            paint.table()
            self._paint_margins(painter, whole)
            for creature in melee.fighters:
                if not creature.present and not any(self.timeline.ahead(creature.place, self.time)):
                    paint.remains(creature)
            if still and self.outcome is None:
                self._paint_choices(paint)
            for pose in standing:
                pose.victorious = still and self.outcome is not None and self.outcome.winner == pose.creature.side
                if pose.creature.place == self._selected:
                    paint.ring(pose.spot, BODY * 1.7, DARK.focus)
                paint.figure(pose)
            if still and self.picker is not None and self.picker.touched:
                paint.figure(Pose(self.picker.me, self.picker.spot), 0.55)
            acting = None if melee.go is None else melee.go.who
            for pose in sorted(standing, key=lambda pose: pose.creature.place != acting):
                aim = self._aims.get(pose.creature.place) if still else None
                odds = None if aim is None else re.search(r"\d+%(?= on \d)", aim.detail)
                paint.label(pose, team_name(melee, pose.creature), odds[0] if odds else "")
                if pose.victorious:
                    paint.crown(pose)
            inside = QPainterPath()
            inside.addRoundedRect(whole.adjusted(1, 1, -1, -1), CARD_RADIUS, CARD_RADIUS)
            painter.setClipPath(inside)
            for cue, progress in self.timeline.playing(self.time):
                paint.effect(cue, progress)

    def _paint_choices(self, paint: ArenaPainter) -> None:
        melee, picker, reach = self.melee, self.picker, arena.REACH - arena.GIRTH / 2
        me = picker.me if picker is not None else None if melee.go is None else melee.fighters[melee.go.who]
        if me is None or not me.present:
            return
        hovered = None if self._pointer is None else self._creature_at(self._pointer)
        spot, colour = me.body.spot, blend(melee.player(me).colour, IVORY, 0.25)
        if picker is not None:
            paint.zone(spot, picker.spans, colour, Qt.PenStyle.DashLine, 0.14)
            if picker.touched or self._default == picker.move.id:
                paint.way(spot, picker.spot)
                spot = picker.spot
                paint.ring(spot, BODY * 0.9, IVORY)
            if self._pointer is not None and hovered is None and arena.within(self._pointer, (0, 0), arena.RADIUS):
                paint.ring(picker.allowed(self._pointer), BODY * 0.9, IVORY, alpha=0.35)
        paint.zone(spot, reach, IVORY, Qt.PenStyle.NoPen, 0.09)
        for enemy in melee.enemies(me):
            if arena.within(spot, enemy.body.spot, arena.REACH):
                paint.ring(enemy.body.spot, BODY * 1.45, DARK.warning, alpha=0.55, width=1.5)
        for place, move in self._aims.items():
            target = melee.fighters[place]
            strong = target is hovered or (hovered is None and move.id == self._default)
            paint.ring(target.body.spot, BODY * 1.45, DARK.accent if strong else IVORY, alpha=1 if strong else 0.45)

    def _paint_margins(self, painter: QPainter, whole: QRectF) -> None:
        """Paint hints in the corners that the round table leaves free."""
        inside, quiet, small = whole.adjusted(16, 12, -16, -10), look.colour("quiet"), look.font(12)
        room = (whole.width() - arena.ACROSS * self.view.span) / 2 + 0.9 * self.view.span - 24
        line = QRectF(inside.left(), inside.bottom() - look.px(18), room + self.view.span, look.px(18))
        if width_of(_SCALE, small) <= line.width():
            write(painter, line, _SCALE, small, quiet)
        if self.picker is not None and room > look.px(96):
            line.moveRight(inside.right())
            write(painter, line.translated(0, -line.height()), "Drag, or arrow keys", small, quiet, RIGHT)
            write(painter, line, "N: next enemy", small, quiet, RIGHT)
        if self._reminder[0] and room > look.px(100):
            self._paint_reminder(painter, inside.topLeft())

    def _paint_reminder(self, painter: QPainter, at: QPointF) -> None:
        """Paint the power's summary in a corner, in lines that shorten to follow the table's edge."""
        view, pitch, font = self.view, look.px(15), look.font(11.5)

        def room(top: float) -> QRectF:
            across = sqrt(max((arena.RADIUS * view.span) ** 2 - max(view.centre.y() - top - pitch, 0) ** 2, 0))
            return QRectF(at.x(), top, min(view.centre.x() - across - at.x() - 10, look.px(220)), pitch)

        name, words = self._reminder[0], self._reminder[1].split()
        write(painter, room(at.y() + 2), name, look.font(12.5, SEMIBOLD), look.colour("text"))
        line = room(at.y() + look.px(22))
        while words:
            last = line.bottom() > view.centre.y() or room(line.bottom()).width() < look.px(60)
            fit = max(n for n in range(len(words) + 1) if width_of(" ".join(words[:n]), font) <= max(line.width(), 0))
            count = len(words) if last else max(fit, 1)
            write(painter, line, " ".join(words[:count]), font, look.colour("quiet"))
            words, line = words[count:], room(line.bottom())
