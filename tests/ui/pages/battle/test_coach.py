import asyncio
import threading

import pytest

from claysim.engine.steps import Chose, Seat
from claysim.rulesets.gamebook import odds
from claysim.store.settings import DiceSpeed
from claysim_ui.core.background import in_solver
from tests.fighters import boxer, foe, hero
from tests.playing import lineup
from tests.ui.driving import wait_until

FLORENCE, DONKEY_MAN = hero(spells="Honk Blast", items="Goose Juice"), foe("Donkey Man", 9, 12)


def fight(user, *sheets, seats=(), **options):
    sides = lineup(*(sheets or (FLORENCE, DONKEY_MAN)), **options)
    return user.go("battle", user.ask(lambda library: library.battles.start(sides, 5, seats).id))


def figures(page):
    return {offer.label: offer.figure for offer in page.bar.question.offers if offer.figure and not offer.minor}


def chances(page):
    return [point.chance for point in page.coach.panel.trend.points]


def moves_taken(user):
    battle = user.context.settings.battle
    steps = user.ask(lambda library: list(library.battles.open(battle).record.steps))
    return [step.answer.move for step in steps if isinstance(step.answer, Chose)]


def test_each_move_shows_its_chance_and_space_takes_the_best(user):
    page = fight(user)
    assert figures(page) == {"Attack": "88%", "Honk Blast": "90%"}
    assert user.button("Honk Blast").accessibleDescription().startswith("Best move. 90%")
    assert page.coach.panel.trend.accessibleName() == "Florence to win: 90%"
    user.press("Space")
    assert moves_taken(user) == ["cast:Honk Blast"]


def test_the_chart_follows_undo_and_comes_back_with_the_battle(user):
    page = fight(user)
    user.press("A", "H", "A")
    played = chances(page)
    assert len(played) == 4
    assert played[3] != played[2] != played[1]
    user.press("Backspace")
    assert chances(page) == played[:3]
    user.press("Ctrl+Shift+Z")
    user.restart()
    assert chances(user.go("battle")) == pytest.approx(played)
    user.press("Backspace", "G")
    assert chances(user.page)[:3] == pytest.approx(played[:3])
    assert chances(user.page)[3] != pytest.approx(played[3])


def test_a_point_of_the_chart_looks_back(user):
    page = fight(user)
    user.press("A", "A")
    page.coach.panel.trend.setFocus()
    user.press("Home", "Right", "Return")
    assert page.controller.past.position == page.coach.panel.trend.now.key == page.coach.panel.trend.points[1].key
    assert len(moves_taken(user)) == 2


def test_nothing_is_told_before_the_dice_have_settled(user):
    page = fight(user)
    before = figures(page), chances(page)
    user.context.change_settings(speed=DiceSpeed.SLOW)
    user.press("A", wait=False)
    wait_until(lambda: len(notes := page.coach._cache.entries) == 2 and notes[1].advice)
    assert page.table.tray.rolling
    assert (figures(page), chances(page)) == before
    page.table.skip()
    user.wait()
    assert len(chances(page)) == 2


def test_a_slow_coach_delays_no_roll(user, monkeypatch):
    release = threading.Event()

    async def slowly(task):
        await asyncio.to_thread(release.wait, 30)
        return await in_solver(task)

    page = fight(user)
    monkeypatch.setattr(page.coach._cache, "_solve", slowly)
    try:
        for round, key in enumerate(("A", "Space"), 2):
            user.press(key, wait=False)
            wait_until(lambda round=round: page.controller.view.scene.state.round == round and not page.controller.busy)
        assert figures(page) == {}
    finally:
        release.set()
    user.wait()
    assert (len(chances(page)), len(figures(page)) >= 2) == (3, True)


def test_the_verdict_names_the_costliest_choice(user):
    page = fight(user)
    user.press("A")
    while page.controller.view.scene.outcome is None:
        assert not page.coach.panel.words.isVisible()
        juice = [
            each for each in page.bar.question.offers if each.move.startswith("use:") and each.detail == "Best move"
        ]
        user.press("G" if juice else "Space")
    assert "The chance began at 90%, and the dice" in page.coach.panel.words.text()
    assert "Attack in round 1, 2 points worse than Honk Blast" in page.coach.panel.words.text()
    user.press("Backspace")
    assert not page.coach.panel.words.isVisible()


def test_it_can_be_switched_off_here_or_in_settings(user):
    page = fight(user)
    user.press("Ctrl+J")
    assert (figures(page), page.coach.panel.isVisible()) == ({}, False)
    user.press("Space")
    assert moves_taken(user) == ["attack"]
    user.restart()
    toggle = user.go("settings").toggles["coach"]
    assert not toggle.isChecked()
    user.click(toggle)
    assert len(chances(user.go("battle"))) == 2


def test_a_bout_has_its_chart(user):
    page = fight(user, boxer("<b>Bob</b>", "heal"), boxer("Zoë", "rage"))
    assert page.coach.panel.trend.accessibleName() == "<b>Bob</b> to win: 54%"
    user.press("Space", "Space")
    assert len(chances(page)) == 3


def test_a_fight_too_large_says_that_it_is_simulated(user):
    salves = "; ".join(f"Salve{n} (heals {n})" for n in range(1, 21))
    page = fight(user, hero(items=salves, skill=30), *(foe(name, health=2) for name in "ABC"), foes="together")
    assert list(figures(page).values()) == ["≈100%"] * 3
    assert page.coach.panel.words.text().startswith("Too large to solve. Simulated from")


def test_the_past_of_a_huge_fight_is_not_simulated(user):
    sides = lineup(hero(health=1_500, items="Salve x999 (heals 1)"), foe(skill=1, health=1_500))

    def begun(library):
        opened = library.battles.start(sides, 5)
        opened.play_out(50)
        return opened.id

    page = user.go("battle", user.ask(begun))
    assert [point.label for point in page.coach.panel.trend.points] == ["At the start", "Round 50"]


def test_bots_play_best_without_solving_in_the_window(user):
    odds.clear_cache()
    page = fight(user, seats=[Seat(bot=True), Seat()])
    assert page.controller.view.scene.outcome is not None
    assert page.coach.panel.words.text().endswith("No choice cost much.")
    assert odds._tables == {}


def test_space_does_not_spend_luck_on_a_fight_that_is_as_good_as_won(user):
    page = fight(user, hero(skill=8, health=18, luck=11), foe("Goblin", 8, 4), preset="classic")
    user.press("Ctrl+D", "A")
    user.type("1 2\n")
    user.type("6 5\n")
    assert [offer.detail for offer in page.bar.question.offers if offer.move == "test"] == ["Best, barely"]
    user.press("Space")
    assert moves_taken(user) == ["attack", "stand"]


def test_a_front_is_told_in_assaults(user):
    page = user.sample("warlord")
    page.controller.finish_by_bots()
    user.wait()
    assert {point.label.split()[0] for point in page.coach.panel.trend.points[1:]} == {"Assault"}
    assert "round" not in page.coach.panel.words.text().lower()
