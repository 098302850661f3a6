import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel, QWidget

from claysim.rulesets import RULESETS
from claysim.rulesets.gamebook import rules
from claysim.store import folder
from claysim_ui.app import accept_files
from claysim_ui.core.routes import RosterAction
from claysim_ui.shell.frame import first_size
from tests.ui.driving import wait_until


def claysim(*arguments):
    command = [sys.executable, "-m", "claysim_ui", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ, timeout=300)


def test_it_remembers_its_page(user):
    user.press("Ctrl+2")
    user.restart()
    assert user.page.accessibleName() == "Roster"


def test_it_opens_at_home_if_the_last_battle_has_gone(user):
    user.sample("mud")
    user.close()
    next(user.folder.glob("battles/*.json")).write_bytes(b'{"claysim": ')
    user.open()
    assert user.page.accessibleName() == "Home"
    assert "is damaged" in user.window.warnings.words.text()


def test_a_failed_save_is_shown_and_tried_again_while_play_goes_on(user, monkeypatch):
    def full(path, content):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    user.sample("mud")
    with monkeypatch.context() as patched:
        patched.setattr(folder, "write_atomically", full)
        user.press("Space", "Space")
        assert (user.window.sidebar.saved.text(), "No space" in user.window.warnings.words.text()) == (
            "Not saved",
            True,
        )
        user.window.close()
        user.click("Keep Claysim open")
    played = user.log
    user.window.warnings.retry()
    user.wait()
    assert (user.window.sidebar.saved.text(), user.window.warnings.isVisible()) == ("All saved", False)
    user.restart()
    assert user.log == played != []


def test_an_error_in_a_rule_is_told_and_logged_and_play_can_go_on(user, monkeypatch):
    user.context.change_settings(coach=False)
    user.sample("gamebook")
    with monkeypatch.context() as patched:
        patched.setattr(rules, "end_round", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            user.press("A")
    assert "Everything before it is saved" in user.dialog.text.text()
    assert "ZeroDivisionError" in (user.folder / "errors.log").read_text(encoding="utf-8")
    user.click("Close")
    assert user.log == []
    user.press("A")
    assert user.log != []


def test_a_second_claysim_raises_the_first_and_leaves(user):
    accept_files(user.window)
    user.window.showMinimized()
    with ThreadPoolExecutor() as beside:
        second = beside.submit(claysim, "--data", user.folder)
        wait_until(second.done, 120)
    assert (second.result().returncode, user.window.isMinimized()) == (0, False)


@pytest.mark.parametrize("name", ["<b>Bob</b>", "鹅 & Zoë"])
def test_a_name_shows_as_typed_everywhere(user, name):
    user.go("roster", "gamebook", action=RosterAction.NEW)
    user.type(name)
    user.press("Escape", "F")
    user.type(f"{name} II 5 6\n")
    assert user.page.title.text() == f"{name} against {name} II"
    assert user.log[0].startswith(f"{name} II [")
    user.click(user.page.seats)
    user.pick(f"I roll for {name}")
    user.go("home")
    user.go("battles")
    tips = []
    for widget in user.window.findChildren(QWidget):
        if isinstance(widget, QLabel):
            assert widget.textFormat().name == "PlainText"
        document = QTextDocument()
        document.setHtml(widget.toolTip())
        tips.append(document.toPlainText())
    assert any(tip.startswith(f"{name}: Health") for tip in tips)


def test_f1_opens_the_rules_on_screen_and_each_game_is_credited(user):
    user.sample("mud")
    user.press("F1")
    assert "paramite5" in user.dialog.text.toPlainText()
    user.click("About")
    about = user.dialog.text.toPlainText()
    assert [ruleset.name for ruleset in RULESETS.values() if ruleset.name not in about] == []
    assert "Cool Paramite" in about


def test_the_first_window_fits_the_screen_with_its_title_bar():
    assert first_size(QSize(1366, 768)) == QSize(1280, 728)
    assert first_size(QSize(1920, 1080)) == QSize(1280, 800)
