import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from claysim.store.settings import DiceSpeed
from claysim_ui.dialogs.lineup.new_battle import ask_who_fights
from claysim_ui.games.tornado import motion
from tests.playing import lineup
from tests.rulesets.tornado.pieces import TORNADO
from tests.ui.driving import wait_until

LEFT = Qt.MouseButton.LeftButton
ACROSS, UP = (4, 5, 10, 2, 8, 2, 7, 11, 6, 4, 3, 9, 8, 6, 11), (6, 6, 8, 3, 2, 9, 4, 3, 9, 2, 7, 5, 7, 4, 6)


@pytest.fixture
def stage(user):
    """The sample's pieces, spread over a roomy grid under a steady gale."""
    sheets = [sheet.but(x=x, y=y) for sheet, x, y in zip(TORNADO.sample_sheets, ACROSS, UP, strict=True)]
    roomy = lineup(*sheets, width=12, height=10)
    return user.go("battle", user.ask(lambda library: library.battles.start(roomy, 1).id)).table.stage


def where(stage, name):
    piece = next(piece for piece in stage.board.grid.fighters if piece.name == name)
    return piece.square or piece.place


def point(stage, square):
    return stage.board.camera.point(square).toPoint()


def drag(user, widget, start, end):
    QTest.mousePress(widget, LEFT, pos=start)
    QTest.mouseMove(widget, (start + end) / 2)
    QTest.mouseMove(widget, end)
    QTest.mouseRelease(widget, LEFT, pos=end)
    user.wait()


def walk(user, stage, square):
    user.press("Up")
    (x, y), (to_x, to_y) = stage.board.square, square
    keys = ["Right"] * (to_x - x) + ["Left"] * (x - to_x) + ["Up"] * (to_y - y) + ["Down"] * (y - to_y)
    user.press(*keys)


def test_dragging_to_a_square_to_limbo_and_back(user, stage):
    board, limbo = stage.board, stage.off_grid_lists[0]
    drag(user, board, point(stage, (5, 6)), point(stage, (1, 1)))
    assert where(stage, "Toto") == (1, 1)
    drag(user, board, point(stage, (1, 1)), board.mapFromGlobal(limbo.mapToGlobal(limbo.rect().center())))
    assert where(stage, "Toto") == "limbo"
    chip = user.button("Bring back Toto")
    drag(user, chip, chip.rect().center(), chip.mapFromGlobal(board.mapToGlobal(point(stage, (12, 10)))))
    assert where(stage, "Toto") == (12, 10)
    user.press("Ctrl+Z")
    user.click("Bring back Toto")
    QTest.mouseClick(board, LEFT, pos=point(stage, (2, 2)))
    user.wait()
    assert where(stage, "Toto") == (2, 2)


def test_a_move_that_the_rules_refuse_says_why(user, stage):
    drag(user, stage.board, point(stage, (7, 4)), point(stage, (11, 3)))
    assert (where(stage, "Big Rock"), stage.board.carrying) == ((7, 4), False)
    assert "both are impassable" in user.remarks[-1]


def test_the_grid_is_edited_with_keys_alone(user, stage):
    walk(user, stage, (5, 6))
    user.press("Return", "Up", "Return", "T")
    assert (where(stage, "Toto"), user.log[-1]) == ("limbo", "Toto goes to Limbo and loses points 40 → 25")
    user.press("Up", "B")
    user.pick("Toto")
    user.press("P")
    user.pick("Gremlin")
    assert where(stage, "Toto") == where(stage, "Gremlin") == (5, 8)
    user.press("S", "H", "Delete", "W")
    user.pick("Calm")
    user.press("Space")
    assert (where(stage, "Gremlin"), where(stage, "Toto")) == ("hiding", "removed")
    assert user.log[-1] == "Calm: the tornado at (5,7) dies down"
    user.press("E")
    user.type("Ann\n", into=user.focused)
    assert where(stage, "Ann") == (5, 8)


def test_zooming_keeps_the_square_under_the_pointer_and_the_cursor_in_view(user, stage):
    user.press("G")
    user.type("100\n", into=user.focused)
    camera = stage.board.camera
    assert camera.columns == 100
    at = camera.point((80, 5))
    stage.board.zoom(8, at)
    assert camera.square(at)[0] == 80
    user.press(*["Shift+Left"] * 12)
    assert camera.square(camera.point(stage.board.square)) == stage.board.square
    user.press("0")
    assert not camera.zoomed
    assert camera.square(QPointF(0, 0)) is None


def test_many_days_and_the_report(user, stage):
    user.press("M")
    user.type("12\n")
    user.press("C")
    report = QGuiApplication.clipboard().text()
    assert "Day 12\n  Gale Force" in report
    assert "Day 11" not in report
    assert "Wind: Gale Force" in report
    user.press("Ctrl+Z")
    assert user.log == []


def test_the_forecast_follows_the_days_and_the_picked_piece(user, stage):
    user.press("F")
    assert f"None: {(5 / 6) ** 7:.1%}" in stage.forecast.figures.readings
    user.type("1\n", into=stage.forecast.entry)
    assert "None: 83.3%" in stage.forecast.figures.readings
    everyone = len(stage.board.heat)
    walk(user, stage, (11, 6))
    assert len(stage.board.heat) == 7 * 10 - 1 < everyone
    user.press("F")
    assert not stage.board.heat


def test_the_forecast_is_not_calculated_on_the_windows_thread(user, stage, monkeypatch):
    # A worker imports the module afresh, so only this process is affected.
    monkeypatch.setattr("claysim.rulesets.tornado.forecast._weather", lambda *_: pytest.fail("It held up the window"))
    user.press("F")
    assert f"None: {(5 / 6) ** 7:.1%}" in stage.forecast.figures.readings


def test_the_forecast_catches_up_with_changes_made_while_it_is_calculated(user, stage):
    user.press("F", wait=False)
    stage.forecast.entry.textEdited.emit("1")
    stage.edits.do("resize", width="30")
    user.wait()
    assert "None: 83.3%" in stage.forecast.figures.readings
    assert max(x for x, _ in stage.board.heat) > 12


def test_a_flung_piece_flies_and_then_all_is_at_rest(user, stage):
    user.context.change_settings(speed=DiceSpeed.FAST)
    walk(user, stage, (11, 6))
    user.press("T", wait=False)
    wait_until(lambda: stage.moving)
    grid, cues = stage.board.grid, user.page.controller.view.cues
    number = cues[-1].fighter
    assert motion.poses(grid, cues, 0.5)[number].at == (11, 6)
    assert motion.tornadoes(grid, cues, 0.5) == [((11, 6), 0.5)]
    assert motion.poses(grid, cues, len(cues) - 0.5)[number].size > 1
    user.press("Esc")
    assert not stage.moving
    user.context.change_settings(reduced_motion=True)
    user.press("Space")
    assert not stage.moving


def test_the_players_board_has_no_tools(user, stage):
    stage.show_scene(user.page.controller.scene.for_players(), (), 0, live=False)
    assert not stage.place.isVisible()
    assert stage.status.text() == "Wind: Gale Force"


def test_the_past_cannot_be_edited(user, stage):
    user.press("Space", "Space")
    user.page.controller.look_at(1)
    user.wait()
    drag(user, stage.board, point(stage, (7, 4)), point(stage, (1, 1)))
    assert where(stage, "Big Rock") == (7, 4)
    assert not stage.wind.isEnabled()


def test_a_grid_may_begin_empty(user):
    ask_who_fights(user.window, user.context, TORNADO)
    user.wait()
    user.click("Start")
    user.press("Space", "Q")
    assert (user.page.title.text(), user.log[-1]) == ("A new grid", "Ended after 1 day")


def test_the_lab_gives_a_forecast(user):
    found = user.go("lab", "tornado").report.finding
    assert found.chances[0].of["0"] == pytest.approx((5 / 6) ** 30)


def test_quiet_days_fold_in_the_log_until_it_is_searched(user, stage):
    user.press("W")
    user.pick("Calm")
    user.press(*"NNNN")
    assert user.log[-2:] == ["3 quiet days", "Calm: no tornado forms"]
    user.press("Backspace")
    assert user.log[-2] == "2 quiet days"
    user.press("Ctrl+F")
    user.type("no tornado")
    assert len(user.log) == 3
