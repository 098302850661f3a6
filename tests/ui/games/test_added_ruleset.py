import pytest
from PySide6.QtWidgets import QLineEdit

from claysim.rulesets import RULESETS
from tests.plugin.installing import install, start_afresh


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    start_afresh(monkeypatch, install(tmp_path / "site", good="high_roll:HighRoll", bad="gone:Bad"))


def test_it_has_a_sheet_editor_a_rules_page_and_a_lab(user):
    home = user.go("home")
    assert "The ruleset bad (gone:Bad) was left out" in home.left_out.text()
    user.click(home.tiles["high_roll"].new)
    user.type("Cy")
    user.type("7\n", into=next(box for box in user.page.findChildren(QLineEdit) if box.accessibleName() == "Lives"))
    [entry] = user.ask(lambda library: library.roster("high_roll").entries())
    assert (entry.sheet.name, entry.sheet.lives) == ("Cy", 7)
    user.click(user.go("home").tiles["high_roll"].rules)
    assert "the lower loses a life" in user.dialog.text.toPlainText()
    user.dialog.close()
    lab = user.go("lab", "high_roll")
    user.type("200\n", into=lab.editor.runs)
    assert lab.report.finding.endings.wins[0] == pytest.approx(0.5, abs=0.15)


def test_its_battle_is_played_and_still_reads_once_it_is_gone(user):
    page = user.sample("high_roll")
    while page.controller.view.scene.outcome is None:
        user.press("Space")
    log, battle = user.log, page.controller.view.battle
    assert log[-1].endswith("wins")
    user.close()
    files = {path: path.read_bytes() for path in (user.folder / "battles").glob("*.json")}
    del RULESETS["high_roll"]
    user.open()
    user.go("battle", battle)
    user.press("Space", "Ctrl+Z")
    assert user.log == log
    assert {path: path.read_bytes() for path in files} == files
