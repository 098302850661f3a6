from math import hypot

import pytest

from claysim_ui.widgets.tray import TrayDie
from claysim_ui.widgets.tray.shading import level
from claysim_ui.widgets.tray.solids import solid_of
from claysim_ui.widgets.tray.vectors import cross, dot, rotated

SOLIDS = (4, 6, 8, 10, 12, 20)


@pytest.mark.parametrize(("sides", "edges"), [(4, 3), (6, 4), (8, 3), (10, 4), (12, 5), (20, 3)])
def test_a_solid_is_closed_and_has_every_number_once(sides, edges):
    solid = solid_of(TrayDie(sides, 1))
    assert sorted(face.number for face in solid.faces) == list(range(1, sides + 1))
    assert {len(face.outline) for face in solid.faces} == {edges}
    assert len(solid.corners) - len(solid.edges) + sides == 2
    assert max(hypot(*corner) for corner in solid.corners) + solid.bevel <= 1 + 1e-9


@pytest.mark.parametrize("sides", SOLIDS[1:])
def test_opposite_faces_have_the_same_sum(sides):
    faces = solid_of(TrayDie(sides, 1)).faces
    sums = [a.number + b.number for a in faces for b in faces if dot(a.axes[2], b.axes[2]) < -0.999]
    assert sums == [sides + 1] * sides


@pytest.mark.parametrize("sides", [*SOLIDS, 100])
def test_no_number_is_mirrored(sides):
    for face in solid_of(TrayDie(sides, 1)).faces:
        right, down, out = face.axes
        assert cross(right, down) == pytest.approx(out)


@pytest.mark.parametrize("sides", SOLIDS)
def test_the_result_is_clearly_the_largest_and_brightest_face(sides):
    solid = solid_of(TrayDie(sides, 1))
    for number in range(1, sides + 1):
        for turn in range(24):
            normals = rotated(solid.resting(number, turn * 0.27), tuple(face.axes[2] for face in solid.faces))
            others = {face.number: normal for face, normal in zip(solid.faces, normals, strict=True)}
            top = others.pop(number)
            assert top[2] > 1.15 * max(normal[2] for normal in others.values())
            assert level(top) > 1.1 * max(level(normal) for normal in others.values())
