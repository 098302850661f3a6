import random
from dataclasses import replace

import pytest
from PySide6.QtGui import QImage

from claysim.rulesets.clay.parts import Size
from claysim.rulesets.clay.sheet import Claydonian
from claysim_ui.core.routes import RosterAction
from claysim_ui.games.clay.figure import ClayFigure, Mood, sprite
from claysim_ui.games.clay.model_panel import ModelPanel
from claysim_ui.games.clay.sculpting_panel import SculptingPanel
from claysim_ui.pages.roster.sheet_editor import SheetEditor


@pytest.fixture
def panel(user):
    return user.go("roster", "clay", action=RosterAction.NEW).findChild(ModelPanel)


def sheets(user):
    return [entry.sheet for entry in user.ask(lambda library: library.roster("clay").entries())]


def scores(panel):
    return [score.value.text() for score in panel.scores.values()]


def form(user):
    return next(editor for editor in user.page.findChildren(SheetEditor) if editor.isVisible()).form


def test_what_is_derived_follows_the_typing(user, panel):
    assert scores(panel) == ["2", "2", "47", "1"]
    cells = form(user).cells
    user.type("5", into=cells["legs"].focusProxy())
    user.type("large\n", into=cells["limbs"].adder)
    user.type("golf ball\n", into=cells["missiles"].adder)
    user.type("3", into=cells["kills"].focusProxy())
    assert scores(panel) == ["4", "3", "52", "3"]


def test_missiles_that_leave_no_body_are_refused_at_their_field(user, panel):
    cell = form(user).cells["missiles"]
    user.type("giant x3\n", into=cell.adder)
    assert "leaves no body" in cell.problem.text()
    assert len(cell.lines) == len(sheets(user)[0].missiles) == 1


def test_a_can_of_clay_is_picked_with_a_click(user, panel):
    user.click("Teal clay")
    assert sheets(user)[0].colour == "teal"


def test_a_surprise_never_replaces_somebodys_work(user, panel):
    user.click("Surprise me")
    user.click("Surprise me")
    assert len(sheets(user)) == 1
    user.type("9", into=form(user).cells["legs"].focusProxy())
    user.click("Surprise me")
    assert [sheet.legs == 9 for sheet in sheets(user)] == [True, False]


def test_the_timer_runs_for_twenty_minutes_less_any_pause(user, panel):
    timer, clock = user.page.findChild(SculptingPanel).timer, [0]
    timer.now = lambda: clock[0]
    for passes, reads in ((0, "20:00 left"), (61, "Paused at 18:59"), (500, "18:59 left")):
        clock[0] += passes
        user.click(timer.button)
        assert timer.button.text() == reads
    clock[0] += 19 * 60
    timer.tick()
    assert (user.remarks[-1], timer.button.text()) == ("Time is up. Hands off the clay!", "Sculpt for 20:00")


def test_a_photo_takes_the_figures_place_and_survives_a_restart(user, panel, tmp_path):
    noise = random.Random(1).randbytes(900 * 600 * 4)
    QImage(noise, 900, 600, QImage.Format.Format_RGB32).save(str(tmp_path / "model.bmp"))
    drawn = panel.picture.grab().toImage()
    user.page.findChild(SculptingPanel).use_photo(tmp_path / "model.bmp")
    user.wait()
    assert panel.picture.grab().toImage() != drawn
    user.restart()
    (sheet,) = sheets(user)
    assert Claydonian.from_cells(sheet.cells()) == sheet
    assert sheet.photo


def test_a_file_that_is_no_picture_is_named(user, panel, tmp_path):
    (tmp_path / "model.png").write_text("not a picture")
    user.page.findChild(SculptingPanel).use_photo(tmp_path / "model.png")
    user.wait()
    assert (user.remarks[-1].startswith("model.png cannot be read"), sheets(user)[0].photo) == (True, "")


def test_the_figure_shows_each_change(qapp):
    plain = ClayFigure("#6fbf73", 3, (Size.NORMAL, Size.LARGE))
    changes = [{"legs": legs} for legs in (0, 1, 2, 4, 9)] + [{"limbs": (size,)} for size in Size]
    changes += [
        {"limbs": ()},
        {"limbs": (Size.NORMAL,) * 12},
        {"colour": "#ff0000"},
        *({"mood": mood} for mood in Mood),
    ]
    images = [sprite(replace(plain, **change), 80).toImage() for change in changes]
    assert len({bytes(image.constBits()) for image in images}) == len(changes)
