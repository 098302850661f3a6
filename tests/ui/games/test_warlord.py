import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from claysim.library.battles.lineup import line_up


def two_people(user, **options):
    def start(library):
        return library.battles.start(line_up(library.roster("warlord"), ["Normandy"], ["Brittany"], options), 1).id

    return user.go("battle", user.ask(start))


def offer(page, move):
    return page.bar.buttons[[each.move for each in page.bar.question.offers].index(move)]


@pytest.mark.parametrize("by_mouse", [False, True])
def test_the_window_looks_the_same_whatever_was_picked(user, by_mouse):
    def seen(number):
        page = two_people(user)
        if by_mouse:
            for _ in range(number):
                user.click(page.table.stage.map.die)
            user.click(offer(page, "hide"))
        else:
            user.press(str(number))
        pictures = [page.grab().toImage()]
        user.press("Ctrl+Z")
        pictures.append(page.grab().toImage())
        user.press("Ctrl+Shift+Z", "6")
        assert f"Normandy shows [{number}]" in user.log
        return pictures

    assert seen(1) == seen(4)


def test_undo_after_the_number_is_shown_asks_for_a_new_one(user):
    page = two_people(user)
    user.press("3", "2")
    assert [die.face for die in page.table.tray.scene.dice] == [3]
    user.press("Backspace")
    assert (page.bar.question.prompt, user.log) == ("Normandy: pick a number in secret", [])


def test_a_key_held_down_does_not_guess_its_own_number(user):
    page = two_people(user)
    user.press("3")
    QApplication.sendEvent(
        page, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_3, Qt.KeyboardModifier.NoModifier, "3", True)
    )
    user.wait()
    assert user.log == ["Normandy hides the die"]


def test_a_number_that_the_ground_forbids_is_refused(user):
    two_people(user, terrain="mountain")
    user.press("5")
    assert "from 1 to 3" in user.remarks[-1]
    assert user.log == []


def test_a_real_die_behind_the_hand(user):
    two_people(user)
    user.press("Ctrl+D", "Space", "5")
    user.type("5\n")
    assert user.log[-1] == "Right. Normandy 8 → 3"


def test_a_hidden_number_survives_a_restart(user):
    two_people(user)
    user.press("4")
    user.restart()
    user.go("battle")
    user.press("4")
    assert user.log[-1] == "Right. Normandy 8 → 4"


def test_the_sample_is_played_against_a_bot(user):
    page = user.sample("warlord")
    user.press("2")
    assert user.log[1].startswith("Brittany guesses")
    assert page.controller.view.scene.subtitle == "Warlord · city · assault 2"
