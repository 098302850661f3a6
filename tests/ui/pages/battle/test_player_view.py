import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from claysim.library.battles.folding import folded
from claysim.rulesets import RULESETS
from claysim.rulesets.clay.samples import SAMPLES
from claysim.store.settings import DiceSpeed
from tests.playing import lineup
from tests.ui.driving import wait_until


def opened(user):
    user.click("Player view")
    user.window.activateWindow()
    user.wait()
    return user.page.players.window


def log_of(window):
    return [str(told.line) for told in window.table.log.view.entries]


def public_log(user):
    battle = user.page.controller.view.battle
    log = user.ask(lambda lib: lib.battles.open(battle).view().for_players().log)
    return [str(told.line) for told in folded(log, keep_latest=True)]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_follows_play_and_undo_in_every_ruleset(user, ruleset):
    user.context.change_settings(coach=False)
    page = user.sample(ruleset)
    user.press("Space")
    window = opened(user)
    for key in ("Space", "Space", "Ctrl+Z", "Space"):
        user.press(key)
        assert log_of(window) == public_log(user)
    assert log_of(window)
    page.controller.finish_by_bots()
    user.wait()
    assert window.verdict.text() == page.controller.view.scene.outcome.text
    assert not window.grab().isNull()


def test_it_goes_on_to_the_next_battle_and_closes(user):
    user.sample("gamebook")
    window = opened(user)
    page = user.sample("mud")
    user.press("Space")
    assert (window.title.text(), log_of(window)) == ("Mud1 against Mud2", user.log)
    window.close()
    assert (page.players.window, page.players.switch.isChecked()) == (None, False)


def test_secrets_stay_with_the_referee(user):
    rolled = SAMPLES[0].edited("power", "rolled")
    fight = lineup(rolled, rolled.but(name="Other"), secret=True)
    page = user.go("battle", user.ask(lambda library: library.battles.start(fight, seed=1).id))
    window, scenes = opened(user), []
    show = window.table.stage.show_scene
    window.table.stage.show_scene = lambda scene, *rest, **live: (scenes.append(scene), show(scene, *rest, **live))
    user.press("Space", "Space", "Space")
    secrets = {str(told.line) for told in page.table.log.view.entries if told.line.public is not None}
    assert secrets
    assert not secrets & set(log_of(window))
    assert all(scene.public for scene in scenes)
    assert scenes[-1].cards != page.controller.view.scene.cards


def test_no_result_shows_before_its_dice_stop(user):
    user.sample("mud")
    window = opened(user)
    user.context.change_settings(speed=DiceSpeed.FAST)
    user.press("Space", wait=False)
    wait_until(lambda: window.table.tray.rolling)
    wait_until(lambda: log_of(window))
    assert not window.table.tray.rolling
    assert not user.page.table.tray.rolling
    assert window.table.tray.scene.dice == user.page.table.tray.scene.dice


def test_players_see_a_replay_but_not_a_look_back(user):
    page = user.sample("mud")
    window = opened(user)
    page.controller.finish_by_bots()
    user.wait()
    whole = log_of(window)
    page.controller.look_at(3)
    user.wait()
    assert (log_of(window), bool(window.verdict.text())) == (whole, True)
    page.controller.toggle_replay(from_the_start=True)
    wait_until(lambda: 0 < len(log_of(window)) < len(whole))
    assert window.verdict.text() == ""
    page.controller.leave()
    user.wait()
    assert log_of(window) == whole


def test_it_takes_no_input_but_fills_a_screen(user):
    page = user.sample("mud")
    window, position = opened(user), page.controller.view.scene.position
    QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=window.table.pos() + window.table.pos())
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Escape):
        QTest.keyClick(window, key)
    user.wait()
    assert (page.controller.view.scene.position, window.isVisible(), window.focusWidget()) == (position, True, None)
    page.players.open(QGuiApplication.screens()[-1])
    assert window.isFullScreen()
    QTest.keyClick(window, Qt.Key.Key_Escape)
    assert not window.isFullScreen()
