"""Painting the arena: the table, the creatures on it, and what flies between them."""

from dataclasses import replace
from functools import lru_cache
from math import dist, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QRadialGradient

from claysim.engine.lines import Cue
from claysim.engine.spots import Spot
from claysim.rulesets.clay import arena
from claysim.rulesets.clay.colours import CANS
from claysim.rulesets.clay.log import CueKind
from claysim.rulesets.clay.melee import Creature, Melee
from claysim.rulesets.clay.parts import Shot
from claysim_ui.games.clay.figure import WIDTH, ClayFigure, Mood, clay, paint_lump, paint_shadow, sprite, stroke
from claysim_ui.games.clay.great_hand import paint_great_hand
from claysim_ui.games.clay.poses import Pose
from claysim_ui.games.clay.timeline import between, eased
from claysim_ui.kit.paint import painting, rounded
from claysim_ui.theme.contrast import blend
from claysim_ui.theme.fonts import BOLD, SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import DARK, IVORY

BODY = 0.54  # a figure's radius, in spans
_WOOD, _WOOD_EDGE, _OUTLINE = "#6d4f3c", "#46332a", "#2a1d18"
_BALLS: dict[str, float] = dict(zip(Shot, (0.06, 0.09, 0.14, 0.19, 0.24, 0.3), strict=True))
_BLOB = 0.34
_MOST_IN_A_PILE = 7
_SMEAR = ((0, 0, 0.3), (-0.27, 0.06, 0.17), (0.26, -0.05, 0.19), (0.58, 0.1, 0.07), (-0.5, -0.14, 0.06))  # x, y, size


class Projection:
    """Converts between spans on the table and pixels on the screen."""

    def __init__(self, rect: QRectF) -> None:
        self.centre = rect.center()
        self.span = max(min(rect.width(), rect.height()) - 20, 12) / arena.ACROSS

    def point(self, spot: Spot, lift: float = 0) -> QPointF:
        return self.centre + QPointF(spot[0], -spot[1] - lift) * self.span

    def spot(self, point: QPointF) -> Spot:
        offset = (point - self.centre) / self.span
        return offset.x(), -offset.y()

    def square(self, spot: Spot, radius: float, lift: float = 0) -> QRectF:
        corner = QPointF(radius, radius) * self.span
        return QRectF(self.point(spot, lift) - corner, self.point(spot, lift) + corner)


@lru_cache(maxsize=3)
def _wood(pixels: int) -> QPixmap:
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    centre, span = QPointF(pixels, pixels) / 2, (pixels - 2) / arena.ACROSS
    light = QRadialGradient(centre - QPointF(0, span), span * 7)
    light.setStops([(0, QColor(_WOOD)), (1, QColor(_WOOD_EDGE))])
    with painting(pixmap) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(light)
        painter.drawEllipse(centre, arena.RADIUS * span, arena.RADIUS * span)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(255, 235, 210, 20), max(span / 42, 1)))
        for ring in range(1, int(arena.RADIUS)):
            painter.drawEllipse(centre, ring * span, ring * span)
        painter.setPen(QPen(QColor(255, 225, 190, 16), span * 0.1))
        painter.drawEllipse(centre, (arena.RADIUS - 0.05) * span, (arena.RADIUS - 0.05) * span)
    return pixmap


class ArenaPainter:
    """Paints one frame. The table is the same wood in both themes, so what lies on it has the dark theme's colours."""

    def __init__(self, painter: QPainter, view: Projection, melee: Melee) -> None:
        self._painter, self._view, self._melee = painter, view, melee
        self._ratio = painter.device().devicePixelRatioF()
        self._names: list[QRectF] = []

    def table(self) -> None:
        place = self._view.square((0, 0), arena.RADIUS)
        self._draw(place, _wood(round(place.width() * self._ratio)))
        for player in self._melee.players:
            if self._melee.in_play(player.seat):
                self.ring(player.spot, 0.3, player.colour, alpha=0.4, width=1.5)
                self._pile(player.seat)

    def _pile(self, seat: int) -> None:
        """Paint a player's missiles along the rim, by its seat."""
        melee, span = self._melee, self._view.span
        held = [missile for each in melee.fighters if each.seat == seat and each.alive for missile in each.missiles]
        held = sorted(held, key=lambda missile: -missile.shot.cost)[:_MOST_IN_A_PILE]
        angle = arena.bearing((0, 0), melee.players[seat].spot) + 0.15
        for missile in held:
            radius = _BALLS[missile.shot]
            angle += radius / arena.RADIUS + 0.004
            at = self._view.point(arena.along((0, 0), angle, arena.RADIUS - 0.17 - radius))
            paint_lump(self._painter, at, radius * span, radius * span, melee.players[missile.maker].colour)
            angle += radius / arena.RADIUS + 0.004

    def remains(self, creature: Creature) -> None:
        """Paint a smear where a creature was destroyed, or the shadow of one that hangs from the ceiling."""
        painter, span, at = self._painter, self._view.span, self._view.point(creature.body.spot)
        if creature.alive:
            paint_shadow(painter, at, 0.7 * span)
            self.words(at + QPointF(0, 0.45 * span), f"{creature.name} ↑", DARK.warning, 11)
            return
        smear = QPainterPath()
        smear.setFillRule(Qt.FillRule.WindingFill)
        for x, y, size in _SMEAR:
            smear.addEllipse(at + QPointF(x, y) * span, size * span, size * span * 0.6)
        painter.fillPath(smear, look.colour(self._melee.players[creature.body.model].colour, 0.3))

    def ring(self, spot: Spot, radius: float, colour: str, *, alpha: float = 1, width: float = 2) -> None:
        self._painter.setPen(QPen(look.colour(colour, alpha), width))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.drawEllipse(self._view.square(spot, radius))

    def zone(self, spot: Spot, radius: float, colour: str, style: Qt.PenStyle, wash: float) -> None:
        """Shade the part of the table within `radius` spans of a spot."""
        area, table = QPainterPath(), QPainterPath()
        area.addEllipse(self._view.square(spot, radius))
        table.addEllipse(self._view.square((0, 0), arena.RADIUS))
        self._painter.setPen(QPen(QColor(colour), 1.6, style))
        self._painter.setBrush(look.colour(colour, wash))
        self._painter.save()
        self._painter.setClipPath(table)
        self._painter.drawPath(area)
        self._painter.restore()

    def way(self, start: Spot, end: Spot, colour: str = IVORY) -> None:
        """Paint a dotted line from `start` to the edge of a body at `end`."""
        if (length := dist(start, end)) > BODY:
            self._painter.setPen(QPen(look.colour(colour, 0.85), 1.8, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap))
            self._painter.drawLine(self._view.point(start), self._view.point(between(start, end, 1 - BODY / length)))

    def figure(self, pose: Pose, opacity: float = 1) -> None:
        painter, view = self._painter, self._view
        place = view.square(pose.spot, BODY * WIDTH / 2)
        figure = ClayFigure.of_creature(self._melee, pose.creature)
        pixmap = sprite(
            replace(figure, mood=Mood.HAPPY) if pose.victorious else figure, round(place.width() * self._ratio)
        )
        painter.save()
        painter.setOpacity(opacity)
        paint_shadow(painter, view.point(pose.spot, -1.2 * BODY), 0.68 * view.span * pose.size / (1 + pose.lift / 2))
        painter.translate(view.point(pose.spot, pose.lift))
        painter.rotate(pose.turn)
        painter.scale(pose.size, pose.size)
        self._draw(place.translated(-place.center()), pixmap)
        painter.restore()

    def crown(self, pose: Pose) -> None:
        brim, points = self._view.point(pose.spot, 0.8 * BODY), QPainterPath()
        outline = ((-0.5, 0), (-0.62, -0.7), (-0.28, -0.38), (0, -0.85), (0.28, -0.38), (0.62, -0.7), (0.5, 0))
        points.addPolygon(QPolygonF([brim + QPointF(*corner) * BODY * self._view.span for corner in outline]))
        self._painter.fillPath(points, clay(CANS["yellow"]))

    def label(self, pose: Pose, team: str, odds: str) -> None:
        """Paint a creature's health bar and name. A name that would overlap an earlier one is left out."""
        creature, view, painter = pose.creature, self._view, self._painter
        top, colour = view.point(pose.spot, -1.55 * BODY), self._melee.player(creature).colour
        bar = QRectF(top.x() - 0.55 * view.span, top.y(), 1.1 * view.span, max(0.12 * view.span, 4))
        bar.moveBottom(
            min(bar.bottom(), view.point((0, -arena.RADIUS)).y() + 7)
        )  # at the near edge it would be cut off
        rounded(painter, bar, bar.height() / 2, QColor(_OUTLINE))
        if creature.alive:
            left = QRectF(bar)
            left.setWidth(max(bar.width() * creature.hit_points / creature.total, bar.height()))
            rounded(painter, left, bar.height() / 2, QColor(blend(colour, IVORY, 0.1)))
        if team:
            self.words(QPointF(bar.left() - look.px(6), bar.center().y()), team, IVORY, 10)
        size = 12 if view.span > 32 else 10.5
        metrics = QFontMetricsF(look.font(size, SEMIBOLD))
        name = metrics.elidedText(creature.name, Qt.TextElideMode.ElideRight, max(2.6 * view.span, look.px(70)))
        if odds:
            name = f"{name} {odds}" if view.span > 32 else odds
        place = QRectF(0, 0, metrics.horizontalAdvance(name), look.px(size))
        place.moveCenter(QPointF(top.x(), bar.bottom() + look.px(size * 0.8)))
        if place.bottom() > view.point((0, -arena.RADIUS)).y() + 6:
            place.moveBottom(view.point(pose.spot, BODY).y() - look.px(5))  # there is no room below
        if not any(place.intersects(earlier) for earlier in self._names):
            self._names.append(place)
            self.words(place.center(), name, DARK.warning if odds else "#ffffff", size)

    def words(self, at: QPointF, text: str, colour: str, size: float, opacity: float = 1) -> None:
        path = QPainterPath()
        path.addText(0, 0, look.font(size, BOLD if size > 12 else SEMIBOLD), text)
        path.translate(at.x() - path.boundingRect().center().x(), at.y() + look.px(size) * 0.36)
        self._painter.strokePath(path, stroke(look.colour(_OUTLINE, 0.75 * opacity), 3))
        self._painter.fillPath(path, look.colour(colour, opacity))

    def effect(self, cue: Cue, progress: float) -> None:
        if cue.fighter is None:
            return
        creature, view = self._melee.fighters[cue.fighter], self._view
        if cue.kind == CueKind.WORDS:
            colour = {"−": DARK.bad, "+": DARK.good}.get(cue.text[:1], IVORY)
            at = view.point(creature.body.spot, min(0.8 + 0.5 * progress, arena.RADIUS - creature.body.spot[1]))
            self.words(at, cue.text, colour, 14 if colour == IVORY else 20, 1 - eased(progress, 0.7, 1))
        elif cue.kind == CueKind.HAND:
            figure = ClayFigure.of_creature(self._melee, creature)
            paint_great_hand(self._painter, view.point(creature.body.spot), BODY * view.span, figure, progress)
        elif cue.kind in (CueKind.HIT, CueKind.MISS) and cue.target is not None:
            self._missile(cue, creature, self._melee.fighters[cue.target].body.spot, progress)

    def _missile(self, cue: Cue, thrower: Creature, aim: Spot, progress: float) -> None:
        view, player = self._view, self._melee.player(thrower)
        if cue.kind == CueKind.MISS:
            aim = arena.along(aim, arena.bearing(player.spot, aim) + 0.9, 1.3)
        flown, radius = min(progress / 0.75, 1), _BALLS.get(cue.text, _BLOB) * 1.5 * view.span
        if flown < 1:
            spot, lift = between(player.spot, aim, flown), min(dist(player.spot, aim) / 4, 1.6) * sin(pi * flown)
            paint_shadow(self._painter, view.point(spot), radius * 1.4)
            paint_lump(self._painter, view.point(spot, lift), radius, radius, player.colour)
            return
        burst = (progress - 0.75) / 0.25
        for crumb in range(7):
            at = view.point(arena.along(aim, crumb * 0.9, (0.9 if cue.kind == CueKind.HIT else 0.4) * burst))
            paint_lump(self._painter, at, radius * 0.6 * (1 - burst), radius * 0.6 * (1 - burst), player.colour)

    def _draw(self, place: QRectF, pixmap: QPixmap) -> None:
        self._painter.drawPixmap(place, pixmap, QRectF(pixmap.rect()))
