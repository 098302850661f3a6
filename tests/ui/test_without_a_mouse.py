"""Scenario 14."""

import random

import pytest

from claysim.api import Uncontested, supports
from claysim.rulesets import RULESETS
from claysim_ui.kit import text


def tab_to(user, name, key="Tab"):
    for _ in range(80):
        if user.focused.accessibleName().startswith(name):
            return
        user.press(key, wait=False)
    pytest.fail(f"{key} does not reach {name}")


@pytest.fixture
def heard(monkeypatch):
    """What a screen reader would be given to say."""
    said = []

    class Reader:
        isActive = staticmethod(lambda: True)
        updateAccessibility = staticmethod(lambda event: said.append(event.message()))

    monkeypatch.setattr(text, "QAccessible", Reader)
    return said


@pytest.mark.parametrize("key", RULESETS)
def test_a_sheet_is_made_and_its_fight_is_finished_and_heard(user, heard, monkeypatch, key):
    monkeypatch.setattr(random, "SystemRandom", lambda: random.Random(1))
    ruleset = RULESETS[key]
    tab_to(user, f"New {ruleset.name} sheet")
    user.press("Return")
    user.type("Zoë")
    assert user.ask(lambda library: [entry.sheet.name for entry in library.roster(key).entries()]) == ["Zoë"]
    tab_to(user, "Play" if supports(ruleset, Uncontested) else "Fight")
    user.press("Return")
    OPPONENTS[key](user)
    page = user.page
    assert "Zoë" in [card.name for card in page.controller.view.scene.cards]
    before = len(user.log)
    for turn in range(400):
        if page.controller.view.scene.outcome is None:
            user.press(
                "Q" if supports(ruleset, Uncontested) and turn > 3 else "Space"
            )  # the weather never ends by itself
    assert page.controller.view.scene.outcome is not None
    spoken = " ".join(heard)
    assert len(user.log) > before
    # Each quiet day was heard as it came, before the log folded them into one line.
    assert [line for line in user.log[before:] if line not in spoken and not line.endswith("quiet days")] == []


def against(name):
    return lambda user: user.type(f"{name}\n")


def in_the_arena(user):
    user.type("Wobble\n")
    user.press("Return")


def in_the_dungeon(user):
    user.type("kobold\n")
    user.press("Ctrl+Return")


OPPONENTS = {
    "gamebook": against("Rat 3 4"),
    "clay": in_the_arena,
    "dungeon": in_the_dungeon,
    "mud": against("Mud2"),
    "tornado": lambda user: user.press("Return"),
    "warlord": against("Brittany"),
}


def test_shift_tab_goes_back_the_way_tab_came(user):
    user.go("lab")
    way = []
    while user.focused not in way:
        way.append(user.focused)
        user.press("Tab", wait=False)
    assert len(way) > 10
    for stop in reversed(way):
        user.press("Shift+Backtab", wait=False)
        assert user.focused is stop


def test_a_row_of_choices_is_one_stop_and_arrows_move_along_it(user):
    user.go("settings")
    tab_to(user, "System")
    user.press("Right")
    assert user.context.settings.theme == "dark"
    user.press("Tab")
    assert user.focused.accessibleName() == "Usual"
