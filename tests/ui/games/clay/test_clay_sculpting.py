"""Sculpting a creature from one can."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from claysim.rulesets.clay.sculpture import PartKind
from claysim_ui.games.clay.model_panel import ModelPanel
from claysim_ui.games.clay.workbench_painter import Part
from claysim_ui.games.clay.workbench_panel import WorkbenchPanel

LEFT = Qt.MouseButton.LeftButton


def sculpting(user):
    user.go("roster", "clay")
    user.click("Sculpt")
    return next(panel for panel in user.page.findChildren(WorkbenchPanel) if panel.isVisible())


@pytest.fixture
def panel(user):
    return sculpting(user)


def saved(user):
    sheet = user.ask(lambda library: library.roster("clay").entries()[-1].sheet)
    return sheet.legs, sheet.cell("limbs"), sheet.cell("missiles"), sheet.hit_points


def drag(user, bench, start, *by, release=True):
    """Drag from a point by so many radii of the body."""
    end = (start + QPointF(*by) * bench.bench.radius).toPoint()
    QTest.mousePress(bench, LEFT, pos=start.toPoint())
    QTest.mouseMove(bench, end)
    if release:
        QTest.mouseRelease(bench, LEFT, pos=end)
    user.wait()


def test_parts_are_pulled_out_sized_and_pushed_back_by_mouse(user, panel):
    bench, body = panel.bench, panel.bench.bench.stand.center()
    drag(user, bench, body, 1.5, 0)
    drag(user, bench, body, 0, 1.5)
    drag(user, bench, bench.bench.new_missile[0], 0, -0.25)
    assert saved(user) == (1, "normal; large", "golf ball", 36)
    hand = bench.bench.lumps()[Part(PartKind.LIMB, 1)][0]
    back = (body - hand) / bench.bench.radius
    drag(user, bench, hand, back.x(), back.y())
    assert saved(user) == (1, "normal", "golf ball", 43)
    user.press("Ctrl+Z")
    assert (saved(user)[1], bench.sculpture.sizes(PartKind.LIMB)) == ("normal; large", [1, 2])


def test_the_figures_follow_a_drag_before_it_is_let_go(user, panel):
    drag(user, panel.bench, panel.bench.bench.stand.center(), 2.4, 0, release=False)
    assert user.page.findChild(ModelPanel).scores["Hit points"].value.text() == "23"
    assert saved(user)[3] == 48


def test_it_works_by_keys_alone_however_fast_they_come(user, panel):
    assert user.focused is panel.bench
    user.press("A", "Up", "L", "L", "L", "M", "M", "Down", "Right", "Up", wait=False)
    user.wait()
    assert saved(user) == (3, "large x2", "marble; pea", 33)
    user.press("Backspace", "Delete")
    assert saved(user)[1] == "large"
    assert len(user.ask(lambda library: library.roster("clay").entries())) == 1


def test_an_empty_can_says_so_and_changes_nothing(user, panel):
    user.press("A", "Up", "Up", "Up", "A", "Up", "Up", "Up")
    assert panel.problem.text() == "That takes 13% more of the can, and only 8% can be spared."
    assert saved(user) == (0, "normal; killer; very large", "", 5)


def test_a_real_models_sheet_has_no_bench_and_pays_nothing_for_limbs(user):
    user.go("roster", "clay")
    user.click("New sheet")
    assert not any(panel.isVisible() for panel in user.page.findChildren(WorkbenchPanel))
    assert saved(user) == (2, "normal x2", "marble x3", 47)


def test_fight_finds_it_three_rivals_from_one_can_who_join_the_campaign(user, panel):
    user.click("Fight")
    user.click("Start")
    entries = user.ask(lambda library: library.roster("clay").entries())
    assert [entry.sheet.one_can for entry in entries] == [True] * 4
    assert [entrant.sheet_id for entrant in user.page.controller.view.scene.entrants] == [each.id for each in entries]
