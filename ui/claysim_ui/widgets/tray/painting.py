"""Drawing one die in any pose."""

from enum import Enum, auto
from functools import cache
from math import acos, cos, hypot, pi, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QLinearGradient, QPainter, QPainterPath, QPolygonF, QTransform

from claysim.dice import FATE
from claysim_ui.theme.tokens import die_colours
from claysim_ui.widgets.tray.marks import marks
from claysim_ui.widgets.tray.pieces import TrayDie
from claysim_ui.widgets.tray.shading import BALL_SIZE, Finish, finish, glossy_level, level, mix
from claysim_ui.widgets.tray.shadows import paint_shadow
from claysim_ui.widgets.tray.solids import TOKEN_HALF_THICKNESS, TOKEN_RADIUS, Face, Solid, solid_of
from claysim_ui.widgets.tray.tumble import DiePose
from claysim_ui.widgets.tray.vectors import Rotation, Vector, dot, hull, moved, rotated, scaled, unit


class Detail(Enum):
    FINE = auto()  # every edge and corner is shaded on its own
    PLAIN = auto()  # the edges share one gradient
    ROUGH = auto()  # only the outline is antialiased, which passes for a moving die on a dense screen


def paint_die(painter: QPainter, centre: QPointF, radius: float, die: TrayDie, *, turn: float = 0.0) -> None:
    """Paint one die at rest with its shadow, turned clockwise by `turn` degrees.

    The die lies within the radius, and its shadow within 1.5 radii.
    """
    solid = solid_of(die)
    pose = DiePose(centre.x(), centre.y(), radius, solid.resting(die.face, radians(turn)))
    paint_shadow(painter, solid, pose, fine=True)
    paint_body(painter, die, pose, Detail.FINE, dimmed=not die.kept)


def paint_body(painter: QPainter, die: TrayDie, pose: DiePose, detail: Detail, *, dimmed: bool = False) -> None:
    """Paint a die without its shadow."""
    solid, paint = solid_of(die), finish(die_colours(die.side, die.colour), dimmed)
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setOpacity(painter.opacity() * pose.opacity)
    painter.translate(pose.x, pose.y)
    painter.scale(pose.reach, pose.reach)
    if solid.is_token:
        _paint_token(painter, solid, pose.rotation, paint, detail)
    else:
        corners = rotated(pose.rotation, solid.corners)
        normals = rotated(pose.rotation, _normals(solid))
        # The parts of a fine die overlap, and would show through while it fades in.
        if detail is Detail.FINE and pose.opacity == 1:
            _paint_corners(painter, solid, corners, normals, paint)
            for start, end, one, other in solid.edges:
                _paint_edge(painter, corners[start], corners[end], normals[one], normals[other], solid.bevel, paint)
        else:
            _paint_outline(painter, corners, solid.bevel, paint)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, detail is not Detail.ROUGH)
        _paint_faces(painter, solid, pose.rotation, normals, paint, detail)
    painter.restore()


def _paint_corners(
    painter: QPainter, solid: Solid, corners: list[Vector], normals: list[Vector], paint: Finish
) -> None:
    seen = {
        corner for face, normal in zip(solid.faces, normals, strict=True) if normal[2] > 0 for corner in face.corners
    }
    bevel, brush = solid.bevel, QBrush(paint.ball)
    scale = 2.1 * bevel / BALL_SIZE  # a little over size, or the far side of the texture would wrap into the rim
    for x, y, _ in sorted((corners[index] for index in seen), key=lambda corner: corner[2]):
        brush.setTransform(QTransform(scale, 0, 0, scale, x - 1.05 * bevel, y - 1.05 * bevel))
        painter.setBrush(brush)
        painter.drawEllipse(QPointF(x, y), bevel, bevel)


def _paint_edge(
    painter: QPainter, start: Vector, end: Vector, near: Vector, far: Vector, bevel: float, paint: Finish
) -> None:
    """Paint the rounded edge between two faces, which are given by their normals."""
    if near[2] < far[2]:
        near, far = far, near
    if near[2] <= 0:
        return
    # It runs on a little beneath each face, so that no seam shows, but stops where it curves out of sight.
    onward = unit(moved(far, near, -dot(near, far)))
    first, last = -0.35, acos(dot(near, far)) + 0.35
    horizon = acos(-onward[2] / hypot(near[2], onward[2]))
    first, last = max(first, horizon - pi), min(last, horizon)
    angles = (first + (last - first) * step / 5 for step in range(6))
    arc = [moved(scaled(near, cos(angle)), onward, sin(angle)) for angle in angles]
    ax, ay, _ = unit((start[1] - end[1], end[0] - start[0], 1e-9))
    offsets = [(x * ax + y * ay) * bevel for x, y, _ in arc]
    low, high = offsets[0], offsets[-1]
    if abs(high - low) < 1e-4:
        return
    gradient = QLinearGradient(start[0] + ax * low, start[1] + ay * low, start[0] + ax * high, start[1] + ay * high)
    for offset, normal in zip(offsets, arc, strict=True):
        gradient.setColorAt(min(1, max(0, (offset - low) / (high - low))), paint.shades[glossy_level(normal)])
    painter.setBrush(gradient)
    painter.drawPolygon(
        [QPointF(start[0] + x * bevel, start[1] + y * bevel) for x, y, _ in arc]
        + [QPointF(end[0] + x * bevel, end[1] + y * bevel) for x, y, _ in reversed(arc)]
    )


def _paint_outline(painter: QPainter, corners: list[Vector], bevel: float, paint: Finish) -> None:
    core = hull([(x, y) for x, y, _ in corners])
    points: list[QPointF] = []
    for (ax, ay), (bx, by) in zip(core, core[1:] + core[:1], strict=True):
        out, length = bevel / hypot(bx - ax, by - ay), hypot(ax, ay)
        dx, dy = (by - ay) * out, (ax - bx) * out
        tip = 1 + bevel / length
        points += QPointF(ax * tip, ay * tip), QPointF(ax + dx, ay + dy), QPointF(bx + dx, by + dy)
    painter.fillPath(_polygon(points), paint.sheen)


def _paint_faces(
    painter: QPainter, solid: Solid, rotation: Rotation, normals: list[Vector], paint: Finish, detail: Detail
) -> None:
    base = painter.transform()
    # Marks fade as they turn away, and at rest only those of the top face have their full strength.
    faint, strong = cos(solid.spread - solid.lean), cos(solid.lean)
    for face, normal in zip(solid.faces, normals, strict=True):
        if normal[2] <= 0.01:
            continue
        painter.setTransform(_onto(face, rotation, normal) * base)
        shade = paint.shades[level(normal)]
        painter.fillPath(_flat(face), shade)
        if normal[2] > (0.08 if detail is Detail.FINE else max(0.15, 0.65 * faint)):
            facing = min(1, max(0, (normal[2] - faint) / (strong - faint)))
            least = 0.62 if solid.sides in (6, FATE) else 0.36
            painter.fillPath(marks(solid, face), mix(shade, paint.ink, least + (1 - least) * facing))


def _paint_token(painter: QPainter, solid: Solid, rotation: Rotation, paint: Finish, detail: Detail) -> None:
    face = solid.top(rotation)
    (normal,) = rotated(rotation, face.axes[2:])
    base, front = painter.transform(), _onto(face, rotation, normal)
    disc = QRectF(-TOKEN_RADIUS, -TOKEN_RADIUS, 2 * TOKEN_RADIUS, 2 * TOKEN_RADIUS)

    # The rim is the far disc, and a band from that to the near one.
    dx, dy = normal[0] * TOKEN_HALF_THICKNESS, normal[1] * TOKEN_HALF_THICKNESS
    wide_x, wide_y, _ = scaled(unit((-dy, dx, 1e-9)), TOKEN_RADIUS)
    rim = paint.shades[level(unit((-normal[0] * normal[2], -normal[1] * normal[2], 1.01 - normal[2] ** 2)))]
    painter.setBrush(rim)
    painter.drawPolygon(
        [QPointF(wide_x * a + dx * b, wide_y * a + dy * b) for a, b in ((1, 1), (1, -1), (-1, -1), (-1, 1))]
    )
    if normal[2] <= 0.01:
        return
    painter.setTransform(front * QTransform.fromTranslate(-2 * dx, -2 * dy) * base)
    painter.drawEllipse(disc)

    painter.setTransform(front * base)
    lit = level(normal)
    painter.setBrush(paint.shades[lit])
    painter.drawEllipse(disc)
    if detail is Detail.FINE:
        # Discs of falling size, each with how much lighter its top and bottom are, make a raised border.
        for inset, upper, lower in (0, 48, -70), (0.035, -4, -22), (0.17, -75, 40), (0.195, 0, 0):
            gradient = QLinearGradient(-0.35, -0.7, 0.35, 0.7)
            gradient.setStops([(0, paint.shades[max(0, lit + upper)]), (1, paint.shades[max(0, lit + lower)])])
            painter.setBrush(gradient)
            painter.drawEllipse(disc.adjusted(inset, inset, -inset, -inset))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, detail is not Detail.ROUGH)
    painter.fillPath(marks(solid, face), paint.ink)
    if detail is not Detail.ROUGH:
        painter.fillPath(_notches(), mix(paint.shades[lit], paint.ink, 0.55))


def _onto(face: Face, rotation: Rotation, normal: Vector) -> QTransform:
    """Return the transform from a face's plane to the screen."""
    (a, b, c), (d, e, f), _ = rotation
    (rx, ry, rz), (dx, dy, dz), _ = face.axes
    right = a * rx + b * ry + c * rz, d * rx + e * ry + f * rz
    down = a * dx + b * dy + c * dz, d * dx + e * dy + f * dz
    return QTransform(*right, *down, normal[0] * face.depth, normal[1] * face.depth)


def _polygon(points: list[QPointF]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF(points))
    return path


@cache
def _normals(solid: Solid) -> tuple[Vector, ...]:
    return tuple(face.axes[2] for face in solid.faces)


@cache
def _flat(face: Face) -> QPainterPath:
    return _polygon([QPointF(*point) for point in face.outline])


@cache
def _notches() -> QPainterPath:
    path, middle = QPainterPath(), TOKEN_RADIUS - 0.102
    for step in range(12):
        path.addEllipse(QPointF(middle * cos(step * pi / 6), middle * sin(step * pi / 6)), 0.03, 0.03)
    return path
