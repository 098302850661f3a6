"""Vectors and rotations. As on the screen, x runs right and y down; z points at the viewer."""

from math import cos, hypot, sin

Point = tuple[float, float]
Vector = tuple[float, float, float]
Rotation = tuple[Vector, Vector, Vector]  # the rows of a matrix


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def scaled(a: Vector, by: float) -> Vector:
    return a[0] * by, a[1] * by, a[2] * by


def moved(a: Vector, along: Vector, by: float) -> Vector:
    return a[0] + along[0] * by, a[1] + along[1] * by, a[2] + along[2] * by


def unit(a: Vector) -> Vector:
    return scaled(a, 1 / hypot(*a))


def rotated(rotation: Rotation, vectors: tuple[Vector, ...]) -> list[Vector]:
    (a, b, c), (d, e, f), (g, h, i) = rotation
    return [(a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z) for x, y, z in vectors]


def turned(rotation: Rotation, axis: Vector, angle: float) -> Rotation:
    """Return the rotation followed by a turn about a unit axis."""
    x, y, z = axis
    c, s = cos(angle), sin(angle)
    k = 1 - c
    turn = (
        (c + x * x * k, x * y * k - z * s, x * z * k + y * s),
        (y * x * k + z * s, c + y * y * k, y * z * k - x * s),
        (z * x * k - y * s, z * y * k + x * s, c + z * z * k),
    )
    (a, b, c), (d, e, f), (g, h, i) = rotation
    first, second, third = rotated(((a, d, g), (b, e, h), (c, f, i)), turn)
    return first, second, third


def hull(points: list[Point]) -> list[Point]:
    """Return the convex hull of the points, clockwise on the screen."""
    ordered = sorted(set(points))
    outline: list[Point] = []
    for run in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for x, y in run:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 1e-9:
                    break
                chain.pop()
            chain.append((x, y))
        outline += chain[:-1]
    return outline
