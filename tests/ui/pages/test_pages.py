import pytest

from claysim.store.settings import Theme
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import DARK, LIGHT


def history(page):
    return [str(told.line) for told in page.history.entries]


def test_home_carries_on_with_the_last_unfinished_battle(user):
    assert not user.page.resume.isVisible()
    user.sample("gamebook")
    user.press("A")
    played = user.log
    user.sample("mud").controller.finish_by_bots()
    user.wait()
    user.go("home")
    user.press("Return")
    assert user.log == played


def test_battles_are_searched_rematched_deleted_and_brought_back(user):
    user.sample("gamebook")
    user.press("A")
    user.sample("mud")
    page = user.go("battles")
    user.type("donkey", into=page.finder)
    user.click(page.rematch_button)
    assert (user.page.title.text(), user.log) == ("Florence against Donkey Man", [])
    user.go("battles")
    user.press("Delete")
    assert len(page.table.rows) == 1
    user.press("Ctrl+Z")
    assert len(page.table.rows) == 2


def test_the_dice_page_rolls_charts_and_remembers(user):
    page = user.go("dice")
    user.type("2D6+3\n")
    first, second = page.tray.shown_faces()
    assert history(page) == [f"2d6+3 [{first}][{second}] = {first + second + 3}"]
    assert {each.first: each.chance for each in page.chart.bins}[10] == pytest.approx(1 / 6)
    user.click(page.star)
    rolled = history(page)
    user.restart()
    assert (history(user.page), user.page.favourites[-1].text()) == (rolled, "2d6+3")
    user.press("Ctrl+Z")
    assert history(user.page) == []


def test_the_other_reading_is_offered_and_its_repeats_are_one_undo(user):
    page = user.go("dice")
    user.type("6x4d6\n")
    assert "multiplied by 6" in page.how_read.text()
    user.click("Roll 6#4d6")
    assert (len(history(page)), len(page.tray.shown_faces()), page.other.isVisible()) == (7, 24, False)
    user.restart()
    user.press("Ctrl+Z")
    assert len(history(user.page)) == 1


def test_fate_dice_have_their_tray_and_odds(user):
    page = user.go("dice")
    user.type("4dF\n")
    faces = page.tray.shown_faces()
    assert history(page) == ["4dF " + "".join(f"[{'−0+'[face + 1]}]" for face in faces) + f" = {sum(faces)}"]
    assert {each.first: each.chance for each in page.chart.bins}[4] == pytest.approx(1 / 81)


@pytest.mark.parametrize(("text", "cause"), [("2d", "need sides"), ("1001d6", "1,000 dice"), ("d10001", "10,000")])
def test_bad_dice_are_refused_with_the_cause(user, text, cause):
    page = user.go("dice")
    user.type(f"{text}\n")
    assert cause in page.problem.text()
    assert history(page) == []


def test_settings_take_effect_at_once_and_are_kept(user):
    user.go("settings")
    user.click("Light")
    user.click("Larger")
    user.click("Reduced motion")
    assert (look.palette, look.scale, user.context.cast_seconds) == (LIGHT, 1.3, 0)
    user.restart()
    assert (user.page.choices["theme"].value, look.scale) == (Theme.LIGHT, 1.3)
    user.click("Dark")
    assert user.window.grab().toImage().pixelColor(user.window.width() - 2, 300).name() == DARK.page
