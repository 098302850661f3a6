import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from claysim.engine.lines import Faces
from claysim.library.battles.lineup import line_up
from claysim.rulesets.gamebook import rules
from claysim.store import folder
from claysim.store.settings import DiceSpeed
from claysim_ui.pages.battle.controller import PlayMode
from tests.ui.driving import wait_until


def fight(user, foe="Donkey Man", hero="Florence", seed=1, **options):
    def start(library):
        return library.battles.start(line_up(library.roster("gamebook"), [hero], [foe], options), seed).id

    return user.go("battle", user.ask(start))


def health(user):
    return [widget.card.health for widget in user.page.table.stage.cards]


def weapon_round(user, theirs, ours):
    user.press("A")
    user.type(f"{theirs}\n")
    user.type(f"{ours}\n")


def click_line(user, words):
    view = user.page.table.log.view
    rect = next(rect for place, rect, _ in view.visible_lines() if words in str(view.entries[place].line))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=rect.center().toPoint())
    user.wait()


def test_a_sample_fight_takes_one_click_and_then_only_space(user):
    page = user.sample("mud")
    for _ in range(200):
        user.press("Space")
        if page.controller.view.scene.outcome is not None:
            break
    assert user.log[-1] in ("Mud1 wins", "Mud2 wins")
    user.press("Space")
    assert user.page is page, "one Space too many must not leave the result"
    user.press("Return")
    assert user.page.accessibleName() == "Roster"


def test_rules_and_saves_run_on_the_worker_thread(user, monkeypatch):
    threads = {}

    def spy(module, name):
        real = getattr(module, name)

        def spied(*arguments):
            threads.setdefault(name, set()).add(threading.current_thread().name)
            return real(*arguments)

        monkeypatch.setattr(module, name, spied)

    user.context.change_settings(coach=False)
    spy(rules, "end_round")
    spy(folder, "write_atomically")
    user.sample("gamebook")
    user.press("A", "A")
    assert threads == {"end_round": {"library_0"}, "write_atomically": {"library_0"}}


def test_real_dice_for_the_hero_but_not_the_monster(user):
    page = fight(user)
    user.click(page.seats)
    user.pick("I roll for Florence")
    user.press("A")
    assert len(user.log) == 1, "the foe's dice are the app's"
    user.type("7 1\n")
    assert page.bar.problem.text() == "A d6 has no 7. Type a face from 1 to 6."
    assert (len(user.log), page.bar.entry.text()) == (1, "7 1")
    user.type("6 6\n")
    assert user.log[1].startswith("Florence [6][6] + 7 = 19")


def test_the_app_can_make_one_roll_for_somebody_with_real_dice(user):
    page = fight(user)
    user.press("Ctrl+D", "A", "Space")
    assert (len(user.log), page.bar.entry.isVisible()) == (1, True)


def test_undo_reaches_the_first_roll_after_a_restart(user):
    fight(user)
    user.press("A", "H", "A")
    played = user.log
    user.restart()
    assert user.log == played
    user.press("Ctrl+Z", "Backspace", "Ctrl+Z")
    assert (user.log, health(user), user.page.undo_button.isEnabled()) == ([], [14, 12], False)
    user.press("Ctrl+Y", "Ctrl+Shift+Z", "Ctrl+Y")
    assert user.log == played


def test_a_typed_roll_is_undone_from_inside_the_box(user):
    fight(user)
    user.press("Ctrl+D")
    weapon_round(user, "6 6", "1 1")
    user.press("A")
    assert health(user) == [12, 12]
    user.press("Ctrl+Z", "Ctrl+Z")
    user.type("6 6\n")
    assert health(user) == [12, 12]
    assert user.log[1] == "Florence [6][6] + 7 = 19 loses to 21"


@pytest.mark.parametrize("speed", list(DiceSpeed))
def test_the_tray_shows_the_faces_of_the_log_and_shows_them_first(user, speed):
    page = fight(user)
    user.context.change_settings(speed=speed)
    user.press("A", wait=False)
    if speed != DiceSpeed.INSTANT:
        wait_until(lambda: page.table.tray.rolling)
        assert (user.log, health(user)) == ([], [14, 12])
    user.wait()
    spans = [span for told in page.table.log.view.entries for span in told.line.spans]
    assert page.table.tray.shown_faces() == [die.face for span in spans if isinstance(span, Faces) for die in span.dice]
    assert len(page.table.tray.shown_faces()) == 4


def test_a_key_skips_the_roll_and_does_nothing_else(user):
    page = fight(user)
    user.context.change_settings(speed=DiceSpeed.SLOW)
    user.press("A", wait=False)
    wait_until(lambda: page.table.tray.rolling)
    user.press("A", wait=False)
    assert not page.table.tray.rolling
    user.wait()
    assert page.controller.view.scene.state.round == 2


def test_keys_pressed_faster_than_the_saves_are_all_played(user):
    page = fight(user, "Wall 7 500")
    user.press(*"AAAAA", wait=False)
    user.wait()
    assert page.controller.view.scene.state.round == 6


def test_a_line_shows_the_battle_as_it_stood_and_play_can_go_on_from_there(user):
    page = fight(user)
    user.press("Ctrl+D")
    for _ in range(3):
        weapon_round(user, "6 6", "1 1")
    click_line(user, "14 → 12")
    assert (health(user), page.bar.prompt.text()) == ([12, 12], "Looking back")
    user.press("Right", "Right", "Right")
    assert health(user) == [10, 12]
    user.press("Escape")
    assert (health(user), len(user.log)) == ([8, 12], 9)
    click_line(user, "14 → 12")
    user.press("P")
    assert (health(user), len(user.log), page.redo_button.isEnabled()) == ([12, 12], 3, True)


def test_a_replay_hides_what_is_to_come_and_changes_nothing(user):
    page = fight(user)
    user.press("A", "A")
    played, saved = user.log, sorted(path.read_bytes() for path in user.folder.glob("battles/*.json"))
    user.click(user.go("battles").replay_button, wait=False)
    wait_until(lambda: page.controller.past is not None)
    assert user.log == []
    user.wait()
    assert (user.log, page.controller.past) == (played, None)
    assert sorted(path.read_bytes() for path in user.folder.glob("battles/*.json")) == saved


def test_the_referee_corrects_a_number_and_a_bad_one_changes_nothing(user):
    page = fight(user)
    user.click(page.table.stage.cards[1])
    user.pick("Correct the numbers")
    skill, wounds = user.dialog.entries.values()
    user.type("3", into=skill)
    user.type("lots\n", into=wounds)
    assert user.dialog.problem.text() == "Health: “lots” is not a whole number from 0 to 12"
    assert user.log == []
    user.type("5\n", into=wounds)
    assert (user.dialog, health(user)) == (None, [14, 5])
    assert user.log == ["Referee: Donkey Man Skillz 9 → 3", "Referee: Donkey Man Health 12 → 5"]


def test_the_referee_adds_a_foe_rolls_again_and_calls_it(user):
    page = fight(user)
    user.click(page.more)
    user.pick("Add to the foes")
    user.type("Rat 3 2\n")
    assert health(user) == [14, 12, 2]
    user.press("A")
    user.click(page.more)
    user.pick("Roll again")
    assert "Referee: the roll is taken again" in user.log
    user.click(page.more)
    user.pick("End it now", "A draw")
    assert page.bar.prompt.text() == "The referee ends it: a draw"


def test_a_bot_plays_on_but_waits_after_an_undo(user):
    page = fight(user)
    user.click(page.seats)
    user.pick("A bot plays Florence")
    assert page.controller.view.scene.outcome is not None
    user.press("Ctrl+Z")
    assert (page.controller.view.scene.outcome, page.bar.prompt.text()) == (None, "Florence is played by a bot")


def test_bots_finish_a_long_fight_and_can_be_stopped(user):
    user.context.change_settings(coach=False)
    page = fight(user, "Wall 7 10000", "Giant 7 10000")
    page.controller.finish_by_bots()
    wait_until(lambda: user.log)
    user.press("Space")
    assert page.controller.view.scene.outcome is None
    assert user.log == [
        str(each.line) for each in user.ask(lambda it: it.battles.open(page.controller.view.battle).view().log)
    ]


def test_the_log_is_searched_and_copied(user):
    page = fight(user)
    user.press("H", "A", "Ctrl+F")
    user.type("HONK")
    assert [line[:25] for line in user.log] == ["Florence casts Honk Blast"]
    user.press("Escape", "Escape")
    assert len(user.log) > 3
    user.click("Copy the log")
    assert all(line in QGuiApplication.clipboard().text() for line in user.log)
    user.press("A")
    assert page.controller.view.scene.state.round == 4


def test_a_battle_whose_ruleset_is_missing_still_shows_its_log(user):
    battle = fight(user).controller.view.battle
    user.press("A")
    played = user.log
    user.close()
    head = user.folder / "battles" / f"{battle}.json"
    head.write_bytes(stored := head.read_bytes().replace(b'"gamebook"', b'"marbles"'))
    user.open()
    user.press("Space", "Ctrl+Z", "A")
    assert (user.log, head.read_bytes()) == (played, stored)
    assert "not installed" in user.page.bar.prompt.text()


def test_a_battle_that_cannot_be_opened_leaves_the_one_on_show_playable(user):
    fight(user)
    user.go("battle", "nowhere")
    user.press("A")
    assert (user.remarks, len(user.log) > 1) == (["No battle has the id “nowhere”."], True)


def test_the_edit_menu_names_what_undo_and_redo_will_do(user):
    def labels():
        return user.window.menus.undo.text(), user.window.menus.redo.text()

    fight(user)
    assert labels() == ("&Undo", "&Redo")
    user.press("A")
    assert labels() == ("&Undo: Attack", "&Redo")
    user.press("Ctrl+Z")
    assert labels() == ("&Undo", "&Redo: Attack")


def test_a_closed_controller_starts_no_autoplay(user):
    old = fight(user).controller
    fight(user, seed=2)
    old.finish_by_bots()
    user.wait()
    assert (old.mode, user.page.controller.mode) == (PlayMode.CLOSED, PlayMode.STEPPING)
