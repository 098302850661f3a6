"""An evening of Clay-O-Rama: sculpt, lose to sharp bots and see why, and play a campaign of three games."""

import pytest

from claysim import dice
from claysim.analysis.side_odds import SideAdviceCache
from claysim.rulesets.clay.samples import SAMPLES
from claysim_ui.pages.roster.journal import Journal
from tests.playing import lineup
from tests.ui.games.clay.test_clay_sculpting import sculpting


def sheets(user):
    return {entry.sheet.name: entry.sheet for entry in user.ask(lambda library: library.roster("clay").entries())}


def lose(user):
    """End every turn, and let the bots get on with theirs."""
    page = user.page

    def play(opened):
        while (asks := opened.record.asks) is not None:
            passes = asks.seat == 0 and any(move.id == "end" for move in getattr(asks, "moves", ()))
            opened.choose("end") if passes else opened.advance()
        return opened.view()

    page.controller.submit(play)
    user.wait()
    return page


def test_sculpt_lose_to_sharp_bots_and_play_three_games(user, monkeypatch):
    monkeypatch.setattr(dice, "new_seed", lambda: 7)
    monkeypatch.setattr(SideAdviceCache, "work", 200)
    for sheet in SAMPLES[:2]:
        user.ask(lambda library, sheet=sheet: library.roster("clay").add(sheet.but(share=24)))
    sculpting(user)
    user.press("A", "Up", "Up", "Up", "L", "M", "Up", "Up")
    user.click("Campaign")
    user.click("First game")
    dialog = user.dialog
    assert dialog.skill.value == "steady"
    for seat in list(dialog.rows):
        user.click(seat.remove)
    user.type("My creature, Gloop, Mudlark\n", into=dialog.adder)
    user.click("Sharp")
    user.click("Start")

    page = lose(user)
    assert "sharp bots" in page.subtitle.text()
    rows = [row.accessibleName() for row in page.table.stage.results.rows]
    assert page.table.stage.results.isVisible()
    assert "Won" in rows[0]
    assert any(row.startswith("My creature: Destroyed · took") for row in rows)
    assert any("Up to level 2: +5 hit points" in row for row in rows)
    assert page.coach.panel.words.text().startswith("Simulated. My creature began at about")
    assert page.coach.panel.sides.points[-1].shares[0] == 0

    for _ in range(2):
        levelled = sheets(user)
        user.press("Return")
        began = user.page.controller.view.scene.state
        assert [each.total for each in began.fighters] == [levelled[each.name].hit_points for each in began.fighters]
        assert [seat.bot for seat in user.page.controller.view.seats] == [False, True, True]
        lose(user)
    user.press("S")
    table = user.page.table
    assert [row[3] for row in table.texts] == ["3"] * 3
    assert sum(int(row[2]) for row in table.texts) == 3
    user.press("Down", "Down")
    assert table.texts[2][1::6] == ["My creature", "Fell"]
    user.click("Dry into a statue")
    assert (len(table.texts), user.button("Soften My creature").isEnabled()) == (2, True)
    user.press("Ctrl+Z")
    assert (len(table.texts), sheets(user)["My creature"].statue) == (3, False)


def test_a_rematch_says_that_it_is_not_in_the_campaign(user):
    battle = user.ask(lambda library: library.battles.fight(lineup(*(s.but(own_hp=5) for s in SAMPLES[:2])), 1).id)
    page = user.go("battle", user.ask(lambda library: library.battles.rematch(battle).play_out().battle))
    assert all(row.accessibleName().endswith("Not in the campaign") for row in page.table.stage.results.rows)
    offers = [(offer.label, offer.detail) for offer in page.bar.question.offers]
    assert (offers[0][0], offers[2]) == ("Next game", ("Rematch", "Not counted"))


def test_the_campaigns_of_two_games_lead_to_each_other(user):
    user.go("dungeon")
    user.click("Clay-O-Rama campaign")
    assert user.button("First game").isVisible()
    user.click("Dungeon campaign")
    assert user.button("New campaign").isVisible()


@pytest.mark.parametrize("height", [700, 768])
def test_the_journal_leaves_the_sculpting_buttons_in_sight(user, monkeypatch, height):
    monkeypatch.setattr(dice, "new_seed", lambda: 7)
    user.window.resize(1366, height)
    sculpting(user)
    user.press("A")
    sheet_id = user.ask(lambda library: library.roster("clay").entries()[0].id)
    user.click("Fight")
    user.click("Start")
    lose(user)
    page = user.go("roster", "clay", (sheet_id,))
    button = user.button("Pull out a limb")
    assert any(journal.isVisible() for journal in page.findChildren(Journal))
    assert button.visibleRegion().boundingRect() == button.rect()
