import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from claysim_ui.theme.mascot import app_icon, paint_mascot
from claysim_ui.widgets.tray import TrayDie, paint_die
from claysim_ui.widgets.tray.painting import Detail, paint_body
from claysim_ui.widgets.tray.solids import solid_of
from claysim_ui.widgets.tray.tumble import DiePose

pytestmark = pytest.mark.usefixtures("qapp")


def picture(draw):
    image = QImage(120, 120, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        draw(painter)
        assert painter.transform().isIdentity()
        assert painter.opacity() == 1
    return image


def resting(die):
    return picture(lambda painter: paint_die(painter, QPointF(60, 60), 40, die, turn=10))


@pytest.mark.parametrize("face", range(1, 7))
def test_the_pips_in_the_picture_count_up_to_the_result(face):
    image = resting(TrayDie(6, face))
    colours = {(x, y): image.pixelColor(x, y) for x in range(120) for y in range(120)}
    ink = {at for at, colour in colours.items() if colour.name() == "#26212a" and colour.alpha() == 255}
    pips = 0
    while ink:
        pips += 1
        blot = [ink.pop()]
        for x, y in blot:
            touching = ink & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            ink -= touching
            blot.extend(touching)
    assert pips == face


@pytest.mark.parametrize("sides", [2, 4, 6, 8, 10, 12, 20, 30])
def test_every_face_looks_different(sides):
    images = [resting(TrayDie(sides, face)) for face in range(1, sides + 1)]
    assert len({bytes(image.constBits()) for image in images}) == sides


def test_a_dropped_die_is_darker():
    kept, dropped = (resting(TrayDie(6, 2, kept=kept)).pixelColor(58, 55) for kept in (True, False))
    assert dropped.lightness() < 0.6 * kept.lightness()


@pytest.mark.parametrize("detail", Detail)
@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20, 100])
def test_a_die_seen_exactly_square_on_or_edge_on_can_be_drawn(sides, detail):
    die = TrayDie(sides, 1)
    right, down, out = solid_of(die).faces[0].axes
    for rotation in (right, down, out), (down, out, right), (out, right, down):
        pose = DiePose(60, 60, 40, rotation)
        image = picture(lambda painter, pose=pose: paint_body(painter, die, pose, detail))
        assert image.pixelColor(60, 60).alpha() == 255


def test_the_mascot_keeps_to_its_rectangle():
    image = picture(lambda painter: paint_mascot(painter, QRectF(30, 30, 60, 60)))
    drawn = {value for x in range(120) for y in range(120) if image.pixelColor(x, y).alpha() for value in (x, y)}
    assert 30 <= min(drawn) < max(drawn) < 90


def test_the_icon_has_small_and_large_sizes():
    assert {16, 32, 256} <= {size.width() for size in app_icon().availableSizes()}
