import csv
import multiprocessing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from claysim.engine.odds import Study, Trial
from claysim.rulesets import RULESETS
from claysim_ui.kit.tabbing import tab_stops
from claysim_ui.widgets.charts.chart import Chart
from claysim_ui.widgets.charts.heat_map import HeatMap
from claysim_ui.widgets.charts.histogram import binned
from claysim_ui.widgets.charts.shares import Shares
from tests.fighters import foe, hero
from tests.ui.driving import wait_until


def export(user, button, path):
    user.click(button)
    dialog = user.dialog
    assert isinstance(dialog, QFileDialog)
    dialog.fileSelected.emit(str(path))
    dialog.close()
    user.wait()


def test_it_opens_on_the_samples_and_answers_what_is_typed(user, tmp_path):
    lab = user.go("lab")
    assert lab.report.findChild(Shares).readings == ["Florence, 89.5%", "Donkey Man, 10.5%"]
    assert lab.report.method.text() == "Exact, under best play"
    user.type("<b>Ogre</b> 8 30\n", lab.editor.fighters.sides[1])
    assert lab.report.title == "Florence against <b>Ogre</b>"
    assert user.ask(lambda library: (library.listed_battles(), library.roster("gamebook").entries())) == ([], [])

    export(user, "Figures", tmp_path / "odds.csv")
    first = next(csv.DictReader((tmp_path / "odds.csv").read_text().splitlines()))
    assert float(first["chance"]) == pytest.approx(lab.report.finding.endings.wins[0])
    export(user, "Picture", tmp_path / "odds.png")
    picture = QImage(str(tmp_path / "odds.png"))
    assert picture.width() > 2 * lab.report.width()
    assert len({picture.pixel(x, picture.height() // 2) for x in range(picture.width())}) > 3


def test_a_sweep_is_a_heat_map_that_the_keys_can_read(user):
    lab = user.go("lab")
    user.click("Sweep")
    across, down = lab.editor.axes
    user.type("6..7", across.values)
    user.type("12, 20\n", down.values)
    heat = lab.report.findChild(HeatMap)
    heat.setFocus()
    user.press("Home", "Right")
    assert heat.reading == "89.5% with Florence: Skillz 7, Donkey Man: Health 12"
    user.press("Down")
    assert heat.reading.endswith("Health 20")

    user.type("lots\n", down.values)
    assert "is not a range" in lab.problem.text()
    assert lab.report.findChild(HeatMap) is heat


def test_a_long_simulation_shows_progress_and_can_be_cancelled(user):
    lab = user.go("lab", "mud")
    before = lab.report
    user.type("2,000,000", lab.editor.runs)
    user.press("Return", wait=False)
    wait_until(lambda: lab.progress.value() > 0)
    assert lab.cancel_button.isVisible()
    workers = len(multiprocessing.active_children())
    user.press("Escape")
    assert (lab.report, lab.run_button.isVisible(), lab.progress.isVisible()) == (before, True, False)
    wait_until(lambda: len(multiprocessing.active_children()) < workers)

    user.type("300\n", lab.editor.runs)
    assert lab.report.method.text() == "Simulated: 300 battles, with 95% intervals"


def test_closing_the_window_stops_a_simulation(user):
    lab = user.go("lab", "mud")
    user.type("2000000", lab.editor.runs)
    user.press("Return", wait=False)
    wait_until(lambda: lab.progress.value() > 0)
    workers = len(multiprocessing.active_children())
    user.close()
    wait_until(lambda: len(multiprocessing.active_children()) < workers)
    user.open()


def test_a_rulesets_study_is_offered_and_ranked(user, monkeypatch):
    trials = [Trial((hero(skill=20), foe(skill=1)), ("Strong", "Weak"))]
    study = Study("skill", "Skill", "The strong meet the weak.", lambda: trials, 5)
    monkeypatch.setattr(type(RULESETS["gamebook"]), "studies", (study,))
    lab = user.go("lab")
    user.click("Mud Boxing")
    user.click("Gamebook")
    user.click("Skill")
    user.press("Return")
    assert [share.name for share in lab.report.findChild(Shares).shares] == ["1. Strong", "2. Weak"]


def test_it_fits_the_smallest_window_and_all_of_it_has_a_name(user):
    user.window.resize(960, 540)
    lab = user.go("lab")
    user.type("Nobody\n", lab.editor.fighters.sides[0])
    assert "Nobody in the roster" in lab.problem.text()
    assert (user.window.width(), user.window.height()) == (960, 540)
    stops = list(tab_stops(lab))
    assert all(stop.accessibleName() for stop in stops)
    assert sum(isinstance(stop, Chart) for stop in stops) == 4


@given(st.dictionaries(st.integers(-50, 30_000), st.floats(1e-9, 1), min_size=1))
def test_a_histogram_loses_no_chance(chances):
    bins = binned(chances)
    assert 1 <= len(bins) <= 40
    assert sum(each.chance for each in bins) == pytest.approx(1)
