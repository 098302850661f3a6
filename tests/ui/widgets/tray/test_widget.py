import pytest
from PySide6.QtCore import QTimer

from claysim_ui.widgets.tray import DiceTray, TrayCaption, TrayDie

SLOW = 600  # seconds: a cast that only the test can end
PAIR = [TrayDie(6, 5), TrayDie(20, 17, side=1)]


@pytest.fixture
def tray(qtbot):
    tray = DiceTray(seed=1)
    qtbot.addWidget(tray)
    tray.resize(550, 190)
    with qtbot.waitExposed(tray):
        tray.show()
    return tray


@pytest.fixture
def heard(tray):
    """The faces on show each time the tray says that it has settled."""
    faces = []
    tray.settled.connect(lambda: faces.append(tray.shown_faces()))
    return faces


@pytest.mark.parametrize("speed", ["instant", "quick", "watched", "skipped"])
@pytest.mark.parametrize("sides", [1, 2, 3, 4, 6, 8, 10, 12, 20, 100])
def test_scenario_12_the_die_shows_the_face_in_the_log(qtbot, tray, heard, sides, speed):
    for first in range(1, sides + 1, 50):
        faces = list(range(first, min(sides, first + 49) + 1))
        seconds = {"instant": 0, "quick": 0.001, "watched": 0.06, "skipped": SLOW}[speed]
        with qtbot.waitSignal(tray.settled):
            tray.throw([TrayDie(sides, face) for face in faces], seconds=seconds)
            if speed == "skipped":
                tray.skip()
        assert heard[-1] == tray.shown_faces() == faces


def test_a_face_that_the_solid_lacks_is_still_shown(tray):
    tray.lay([TrayDie(10, 0), TrayDie(6, 7), TrayDie(3, -1), TrayDie(10**9, 123_456_789)])
    tray.grab()
    assert tray.shown_faces() == [0, 7, -1, 123_456_789]


def test_the_result_is_not_given_away_in_flight(tray):
    tray.throw([TrayDie(20, 20)] * 8, [TrayCaption("160", 0)], seconds=SLOW)
    assert tray.shown_faces() != [20] * 8
    assert tray.accessibleDescription() == "Rolling"


def test_settled_fires_once_and_leaves_no_timer(qtbot, tray, heard):
    with qtbot.waitSignal(tray.settled):
        tray.throw(PAIR, seconds=0.05)
        assert tray.rolling
        assert not heard
    tray.skip()
    qtbot.wait(40)
    assert heard == [[5, 17]]
    assert not tray.rolling
    assert not any(timer.isActive() for timer in tray.findChildren(QTimer))


def test_an_instant_or_unseen_cast_settles_at_once(tray, heard):
    tray.throw(PAIR, seconds=0)
    tray.hide()
    tray.throw(PAIR[:1], seconds=SLOW)
    assert heard == [[5, 17], [5]]


def test_hiding_the_tray_settles_the_cast(tray, heard):
    tray.throw(PAIR, seconds=SLOW)
    tray.hide()
    assert heard == [[5, 17]]


def test_a_second_cast_settles_the_first(tray, heard):
    tray.throw(PAIR, seconds=SLOW)
    tray.throw([TrayDie(4, 3)], seconds=SLOW)
    assert heard == [[5, 17]]
    tray.skip()
    assert heard == [[5, 17], [3]]


def test_a_cast_made_on_hearing_settled_is_settled_too(tray, heard):
    waiting = [[TrayDie(8, 2)]]
    tray.settled.connect(lambda: waiting and tray.throw(waiting.pop(), seconds=SLOW))
    tray.throw(PAIR, seconds=SLOW)
    tray.throw([TrayDie(4, 3)], seconds=0)
    assert heard == [[5, 17], [2], [3]]


def test_laying_settles_a_cast_but_has_no_signal_of_its_own(tray, heard):
    tray.throw(PAIR, seconds=SLOW)
    tray.lay([TrayDie(12, 9)])
    assert heard == [[5, 17]]
    assert tray.shown_faces() == [9]
    assert not tray.rolling


def test_keep_adds_to_the_dice_and_replaces_the_captions(tray):
    tray.throw(PAIR, [TrayCaption("old")], seconds=0)
    tray.throw([TrayDie(6, 1, kept=False)], [TrayCaption("new")], seconds=SLOW, keep=True)
    assert tray.shown_faces()[:2] == [5, 17]
    tray.skip()
    assert tray.accessibleName() == "Dice tray"
    assert tray.accessibleDescription() == "d6 shows 5, d20 shows 17, d6 shows 1 (dropped). new"


def test_captions_show_only_at_rest(tray):
    empty = tray.grab().toImage()
    tray.throw([], [TrayCaption("9", 0)], seconds=SLOW)
    assert tray.grab().toImage() == empty
    tray.skip()
    assert tray.grab().toImage() != empty


def test_the_hint_shows_only_on_empty_felt(tray):
    empty = tray.grab().toImage()
    tray.lay(PAIR)
    laid = tray.grab().toImage()
    tray.set_hint("Press Space to roll")
    assert tray.grab().toImage() == laid
    tray.lay([])
    assert tray.grab().toImage() != empty
    assert tray.accessibleDescription() == "Press Space to roll"


@pytest.mark.parametrize("seconds", [0, SLOW])
def test_resizing_keeps_the_dice_inside(tray, heard, seconds):
    tray.throw(PAIR * 4, [TrayCaption("88", 0)], seconds=seconds)
    for size in (1400, 800), (5, 5), (240, 130):
        tray.resize(*size)
        tray.grab()
    assert tray.rolling == bool(seconds)
    tray.skip()
    assert heard == [[5, 17] * 4]
    assert all(p.radius < p.x < 240 - p.radius and p.radius < p.y < 130 - p.radius for p in tray.scene.rests)
