"""Painting a map as it stands: land, empires, armies and missiles."""

from collections.abc import Mapping
from math import cos, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from claysim.rulesets.warlord.world.board import Land, Region, World
from claysim.rulesets.warlord.world.generation import around
from claysim_ui.games.warlord.map import paint_missile
from claysim_ui.games.warlord.world.geometry import MapGeometry
from claysim_ui.kit.paint import CENTRE, rounded, write
from claysim_ui.theme.contrast import blend
from claysim_ui.theme.fonts import BOLD, SEMIBOLD
from claysim_ui.theme.icons import paint_icon
from claysim_ui.theme.look import faded, look
from claysim_ui.theme.tokens import IVORY, die_colours

# A board is the same in both themes, as the tray's felt is.
SEA, INK, HAZARD = "#1f3f58", "#26212a", "#d8e04a"
_SHALLOWS, _ASH, _CRATER = "#3b6a88", "#8a8279", "#1d1c1a"
_LANDS = {
    Land.CITY: ("#f2dc94", "castle"),
    Land.URBAN: ("#e3cdbd", "building-2"),
    Land.RURAL: ("#c8d4ab", "trees"),
    Land.MOUNTAIN: ("#bfae98", "mountain"),
    Land.WASTE: ("#e9e5da", "wind"),
}
_CORNERS = ((32, 0), (4, 45), (4, 0), (6, 0), (5, -90), (8, 22.5))  # of each side's counter, and how it is turned
_NAMED_FROM = 30  # pixels of radius
SMALL_BELOW = 22  # in a region of less radius, a counter takes the place of the land's icon


def pen(colour: QColor | str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def square(centre: QPointF, half: float) -> QRectF:
    return QRectF(-half, -half, 2 * half, 2 * half).translated(centre)


def paint_world(painter: QPainter, world: World, shapes: MapGeometry, colours: Mapping[int, str]) -> None:
    radius = shapes.radius
    for width, alpha in ((0.42, 0.35), (0.18, 1)):
        for outline in shapes.outlines:
            painter.strokePath(outline, pen(blend(SEA, _SHALLOWS, alpha), radius * width))
    for number, region in enumerate(world.regions):
        for other in region.by_sea:
            painter.setPen(pen(IVORY, max(radius * 0.06, 1.5), Qt.PenStyle.DotLine))
            if other > number:
                painter.drawLine(shapes.centres[number], shapes.centres[other])
    for region, outline in zip(world.regions, shapes.outlines, strict=True):
        painter.fillPath(outline, QColor(_fill(region, colours)))
        painter.strokePath(outline, pen(faded(INK, 0.3), 1))
    _paint_frontiers(painter, world, shapes, colours)
    for region, centre in zip(world.regions, shapes.centres, strict=True):
        if region.radioactive:
            paint_trefoil(painter, centre, radius * 0.48)
        else:
            _paint_contents(painter, region, centre, radius, colours)


def paint_counter(painter: QPainter, centre: QPointF, radius: float, side: int, colour: str, text: str) -> None:
    """Paint a side's counter. Each side has a shape as well as a colour."""
    paints, (corners, turn) = die_colours(side, colour), _CORNERS[side]
    reach = radius * (1.22 if corners == 4 else 1.1 if corners < 8 else 1)
    angles = (radians(turn + 360 * n / corners) for n in range(corners))
    shape = QPolygonF([centre + QPointF(cos(angle), sin(angle)) * reach for angle in angles])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(paints.body).darker(190))
    painter.drawPolygon(shape.translated(0, radius * 0.2))
    painter.setPen(pen(QColor(paints.body).darker(160), 1))
    painter.setBrush(QColor(paints.body))
    painter.drawPolygon(shape)
    font = look.font(radius * (1.3 if len(text) < 2 else 1.1) / look.scale, BOLD)
    write(painter, square(centre, radius * 2), text, font, QColor(paints.ink), CENTRE)


def paint_trefoil(painter: QPainter, centre: QPointF, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(HAZARD))
    for start in (0, 120, 240):
        painter.drawPie(square(centre, radius), start * 16, 60 * 16)
    for share, colour in ((0.3, _CRATER), (0.19, HAZARD)):
        painter.setBrush(QColor(colour))
        painter.drawEllipse(square(centre, radius * share))


def joined(shapes: MapGeometry, numbers: list[int]) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for number in numbers:
        path.addPath(shapes.outlines[number])
    return path


def _fill(region: Region, colours: Mapping[int, str]) -> str:
    land = _LANDS[region.land][0]
    if region.radioactive:
        return _CRATER
    if region.owner is not None:
        return blend(land, die_colours(region.owner, colours.get(region.owner, "")).body, 0.42)
    return blend(land, _ASH, 0.75) if region.devastated else land


def _paint_frontiers(painter: QPainter, world: World, shapes: MapGeometry, colours: Mapping[int, str]) -> None:
    """Edge each empire in its colour, on the inside."""
    owners = {region.at: region.owner for region in world.regions}
    for region, outline, edges in zip(world.regions, shapes.outlines, shapes.edges, strict=True):
        if region.owner is not None:
            painter.save()
            painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
            colour = QColor(die_colours(region.owner, colours.get(region.owner, "")).body).darker(118)
            painter.setPen(pen(colour, max(shapes.radius * 0.15, 3)))
            for edge, beyond in zip(edges, around(region.at), strict=True):
                if owners.get(beyond) != region.owner:
                    painter.drawPolyline(edge)
            painter.restore()


def _paint_contents(
    painter: QPainter, region: Region, centre: QPointF, radius: float, colours: Mapping[int, str]
) -> None:
    named, city = radius >= look.px(_NAMED_FROM), region.land == Land.CITY
    middle = centre - QPointF(0, radius * 0.06 * named)
    small = radius < look.px(SMALL_BELOW)
    apart = QPointF(radius * 0.36 if region.armies and not small else 0, 0)
    if city:
        wall = square(middle - apart, radius * (0.76 if small else 0.34))
        rounded(painter, wall, radius * 0.12, QColor("#f6d458"), QColor(INK))
    if not (small and region.armies):
        icon = square(middle - apart, radius * (0.42 if small else 0.25))
        paint_icon(painter, _LANDS[region.land][1], icon, faded(INK, 1 if city else 0.6))
    if region.owner is not None:
        size = radius * (0.32 if named else 0.58 if small else 0.38)
        paint_counter(painter, middle + apart, size, region.owner, colours.get(region.owner, ""), str(region.armies))
    if named:
        font = look.font(min(max(radius * 0.25 / look.scale, 9), 13), BOLD if city else SEMIBOLD)
        write(painter, square(centre + QPointF(0, radius * 0.5), radius), region.name, font, QColor(INK), CENTRE)
    if region.stages:
        size, above = max(radius * 0.17, 4), centre - QPointF(0, radius * (0.95 if small else 0.62))
        pad = QRectF(0, 0, size * (region.stages + 2.4), size * 2.2)
        pad.moveCenter(above)
        rounded(painter, pad, size, QColor(INK))
        tail = above - QPointF(size * (region.stages + 0.6) / 2, 0)
        paint_missile(painter, tail, region.stages, size, QColor(IVORY))
