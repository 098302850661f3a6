"""The shapes of the dice, each within a sphere of radius 1.

A die is a sharp core with a coat of even thickness, the bevel, which rounds its edges and corners.
"""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations, product
from math import acos, atan2, cos, hypot, pi, radians, sin

from claysim.dice import FATE
from claysim_ui.widgets.tray.pieces import TrayDie
from claysim_ui.widgets.tray.vectors import Point, Rotation, Vector, cross, dot, moved, rotated, scaled, turned, unit

TOKEN_RADIUS, TOKEN_HALF_THICKNESS = 0.86, 0.11

_GOLDEN = (1 + 5**0.5) / 2
_LEAN_AXIS = unit((0.94, -0.34, 0.0))  # tips the top face up and to the left, towards the light


@dataclass(frozen=True, eq=False)
class Face:
    number: int
    axes: Rotation  # right and down as its number is read, then outwards
    depth: float  # from the centre of the die
    middle: Point  # where its number goes
    outline: tuple[Point, ...]
    corners: frozenset[int]


@dataclass(frozen=True, eq=False)
class Solid:
    sides: int
    faces: tuple[Face, ...]
    corners: tuple[Vector, ...]
    edges: tuple[tuple[int, int, int, int], ...]  # two corners, then the two faces that meet there
    bevel: float
    lean: float  # how far from straight above it is seen at rest
    spread: float  # the angle between neighbouring faces

    @property
    def is_token(self) -> bool:
        return not self.edges

    def resting(self, number: int, turn: float) -> Rotation:
        """Return the rotation that puts a number on top, turned clockwise from upright by `turn` radians."""
        face = next(face for face in self.faces if face.number == number)
        return turned(turned(face.axes, (0, 0, 1), turn), _LEAN_AXIS, self.lean)

    def top(self, rotation: Rotation) -> Face:
        """Return the face that points most towards the viewer."""
        return max(self.faces, key=lambda face: dot(rotation[2], face.axes[2]))


def solid_of(die: TrayDie) -> Solid:
    if die.sides == FATE and abs(die.face) <= 1:
        return _fate_cube()
    # A face that the solid does not have goes on a token too, so that no die can show a wrong number.
    if die.sides in (4, 6, 8, 10, 12, 20) and 1 <= die.face <= die.sides:
        return _polyhedron(die.sides)
    return _token(die.sides, die.face)


@cache
def _fate_cube() -> Solid:
    cube = _polyhedron(6)
    faces = tuple(replace(face, number=min(face.number, 7 - face.number) - 2) for face in cube.faces)
    return replace(cube, sides=FATE, faces=faces)


@lru_cache(maxsize=256)
def _token(sides: int, number: int) -> Solid:
    reverse = sides + 1 - number
    faces = tuple(
        Face(shown, ((1, 0, 0), (0, way, 0), (0, 0, way)), TOKEN_HALF_THICKNESS, (0, 0), (), frozenset())
        for shown, way in ((number, 1), (reverse, -1))
    )
    corners = tuple(
        (TOKEN_RADIUS * cos(step * pi / 6), TOKEN_RADIUS * sin(step * pi / 6), z)
        for step in range(12)
        for z in (-TOKEN_HALF_THICKNESS, TOKEN_HALF_THICKNESS)
    )
    return Solid(sides, faces, corners, (), bevel=0.02, lean=radians(24), spread=pi / 2)


@cache
def _polyhedron(sides: int) -> Solid:
    tetrahedron = [corner for corner in _signed(1, 1, 1) if corner[0] * corner[1] * corner[2] > 0]
    cube, octahedron = _signed(1, 1, 1), _cycled(1, 0, 0)
    icosahedron, dodecahedron = _cycled(0, 1, _GOLDEN), cube + _cycled(0, _GOLDEN, 1 / _GOLDEN)
    # The corners of each solid's dual point at its faces. The rounder solids are made smaller, to look as heavy as the
    # rest, and lean less, to keep their top face well ahead of its neighbours.
    points, normals, size, bevel, lean = {
        4: (tetrahedron, [scaled(corner, -1) for corner in tetrahedron], 1.0, 0.09, 37),
        6: (cube, octahedron, 1.0, 0.14, 23),
        8: (octahedron, cube, 1.0, 0.10, 15),
        10: (*_trapezohedron(), 0.98, 0.10, 9),
        12: (dodecahedron, icosahedron, 0.94, 0.13, 11),
        20: (icosahedron, dodecahedron, 1.0, 0.12, 7),
    }[sides]
    reach = max(hypot(*point) for point in points)
    corners = tuple(scaled(point, (size - bevel) / reach) for point in points)
    faces = tuple(_face(number, normal, corners, bevel) for number, normal in _numbered(list(map(unit, normals))))
    edges = []
    for (one, first), (other, second) in combinations(enumerate(faces), 2):
        if len(shared := first.corners & second.corners) == 2:
            edges.append((min(shared), max(shared), one, other))
    spread = min(acos(dot(faces[one].axes[2], faces[other].axes[2])) for _, _, one, other in edges)
    return Solid(sides, faces, corners, tuple(edges), bevel, radians(lean), spread)


def _signed(x: float, y: float, z: float) -> list[Vector]:
    return sorted({(x * i, y * j, z * k) for i, j, k in product((1, -1), repeat=3)})


def _cycled(x: float, y: float, z: float) -> list[Vector]:
    return _signed(x, y, z) + _signed(y, z, x) + _signed(z, x, y)


def _trapezohedron() -> tuple[list[Vector], list[Vector]]:
    """Return the corners and face normals of a d10."""
    pole = 1.02
    zigzag = pole * (1 - cos(pi / 5)) / (1 + cos(pi / 5))  # the one height at which its kites are flat
    belt = [(cos(step * pi / 5), sin(step * pi / 5), zigzag * (-1) ** step) for step in range(10)]
    normals = [(x, y, (-1 if z > 0 else 1) / (pole + zigzag)) for x, y, z in belt]
    return [*belt, (0, 0, pole), (0, 0, -pole)], normals


def _numbered(normals: list[Vector]) -> list[tuple[int, Vector]]:
    """Number the faces so that opposite ones have the same sum, and high and low ones are mixed."""
    numbers: dict[Vector, int] = {}
    total, low = len(normals) + 1, 0
    if len(normals) == 4:  # a tetrahedron has no opposite faces
        return list(enumerate(normals, 1))
    for normal in normals:
        if normal not in numbers:
            low += 1
            opposite = min((dot(normal, other), other) for other in normals)[1]
            numbers[normal], numbers[opposite] = (low, total - low) if low % 2 else (total - low, low)
    return [(number, normal) for normal, number in numbers.items()]


def _face(number: int, normal: Vector, corners: tuple[Vector, ...], bevel: float) -> Face:
    depth = max(dot(normal, corner) for corner in corners)
    own = {index: corner for index, corner in enumerate(corners) if dot(normal, corner) > depth - 1e-6}
    x, y, z = (sum(values) / len(own) for values in zip(*own.values(), strict=True))
    # A number stands under the sharpest corner of its face, but pips are square to the edges.
    up = unit(max((moved(corner, (x, y, z), -1) for corner in own.values()), key=lambda spoke: hypot(*spoke)))
    if len(corners) == 8:
        up = unit(moved(up, cross(up, normal), 1))
    down = scaled(up, -1)
    axes = (cross(down, normal), down, normal)
    middle = dot(axes[0], (x, y, z)), dot(down, (x, y, z))
    flat = [point[:2] for point in rotated(axes, tuple(own.values()))]
    flat.sort(key=lambda point: atan2(point[1] - middle[1], point[0] - middle[0]))
    return Face(number, axes, depth + bevel, middle, tuple(flat), frozenset(own))
