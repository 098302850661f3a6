import pytest

from claysim.rulesets import RULESETS
from claysim_ui.dialogs.lineup.new_battle import ask_who_fights


@pytest.fixture
def seating(user):
    ask_who_fights(user.window, user.context, RULESETS["clay"])
    user.wait()
    return user.dialog


def names(seating):
    return [row.entry.sheet.name for row in seating.rows]


def test_enter_starts_a_game_against_three_bots(user, seating):
    user.press("Return")
    assert [seat.bot for seat in user.page.controller.view.seats] == [False, True, True, True]


def test_teams_may_mix_people_and_bots(user, seating):
    user.click("Teams")
    user.click(seating.rows[1].player.buttons[False])
    for row, team in zip(seating.rows, (4, 2, 4, 4), strict=True):
        row.team.set_value(team)
    user.click("Start")
    view = user.page.controller.view
    assert [card.side for card in view.scene.cards] == [0, 1, 0, 0]
    assert [seat.bot for seat in view.seats] == [False, False, True, True]


def test_seats_are_added_by_name_or_at_random_up_to_twelve(user, seating):
    user.click("Remove Gloop")
    user.type("blnk\n", into=seating.adder)
    assert "Did you mean Blink?" in seating.problem.text()
    user.type("blink; snatch\n", into=seating.adder)
    assert names(seating) == ["Mudlark", "Sir Squish", "Wobble", "Blink", "Snatch"]
    for _ in range(8):
        user.click("Surprise me")
    assert (len(seating.rows), "seats 12" in seating.problem.text()) == (12, True)
    for row in seating.rows:
        row.player.set_value(False)
    user.click("Start")
    assert len({card.colour for card in user.page.controller.view.scene.cards}) == 12


def test_one_creature_is_too_few(user, seating):
    for name in names(seating)[1:]:
        user.click(f"Remove {name}")
    user.click("Start")
    assert "2 to 12" in seating.problem.text()


def test_a_real_table_has_no_bots_and_is_remembered(user, seating):
    user.click("At a real table")
    user.click("Start")
    assert "at the table" in user.page.subtitle.text()
    assert not any(seat.bot for seat in user.page.controller.view.seats)
    ask_who_fights(user.window, user.context, RULESETS["clay"])
    user.wait()
    assert user.dialog.mode.value == "table"
    user.click("Cancel")


def test_a_real_model_is_described_and_seated_without_losing_the_line_up(user, seating):
    user.click("At a real table")
    user.type("Spiky Bob\n", into=seating.adder)
    assert seating.problem.text().endswith("To make it, choose New model.")
    user.click("New model")
    model = user.dialog
    model.editor.edited.emit("legs", "many", None)
    user.click("Seat it")
    assert "marked field" in model.problem.text()
    model.editor.edited.emit("legs", "5", None)
    assert model.model.scores["Move"].value.text() == "4"
    user.click("Seat it")
    assert names(seating) == ["Gloop", "Mudlark", "Sir Squish", "Wobble", "Spiky Bob"]
    [saved] = user.ask(lambda library: library.roster("clay").entries())
    assert (saved.sheet.legs, saved.sheet.colour, saved.sheet.one_can) == (5, "yellow", False)
    user.click("Start")
    assert user.page.controller.view.scene.entrants[-1].sheet_id == saved.id


def test_a_typed_name_goes_to_the_sculptors_bench(user, seating):
    user.type("Spiky Bob", into=seating.adder)
    user.click("Sculpt")
    [saved] = user.ask(lambda library: library.roster("clay").entries())
    assert (saved.sheet.name, saved.sheet.one_can) == ("Spiky Bob", True)


def test_nobody_is_made_up_for_a_real_table(user):
    user.context.change_settings(house_rules={"clay": {"mode": "table"}})
    user.go("home")
    user.click("Sculpt")
    user.click("Fight")
    assert names(user.dialog) == ["My creature"]
    user.click("Cancel")
