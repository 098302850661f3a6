from claysim.rulesets.gamebook.sheet import Preset
from claysim.store.settings import DiceSpeed
from claysim_ui.core.routes import RosterAction
from tests.ui.driving import wait_until


class Sheet:
    """The parts of the adventure sheet that is on screen."""

    def __init__(self, user):
        self.user, self.editor = user, user.page.details.editor
        self.scores, self.deeds, self.fight, self.trail, self.tallies = self.editor.panels

    @property
    def stored(self):
        return self.user.ask(lambda library: library.roster("gamebook").entry(self.editor.entry.id).sheet)

    @property
    def journal(self):
        return [str(told.line) for told in self.editor.journal.log.entries]

    def add(self, key, text):
        self.user.type(f"{text}\n", into=self.editor.form.cells[key].adder)


def new_hero(user, name="Florence", **scores):
    user.go("roster", "gamebook", action=RosterAction.NEW)
    user.type(name)
    sheet = Sheet(user)
    for score, value in scores.items():
        user.type(f"{value}\n", into=sheet.scores.steppers[score].entry)
    user.press("Escape")
    return sheet


def roll(user, *throws):
    for throw in throws:
        user.type(f"{throw}\n")


def test_florence_fights_donkey_man_across_a_restart(user):
    sheet = new_hero(user, skill=7, health=14, luck=9)
    sheet.add("spells", "Honk Blast")
    sheet.add("items", "Goose Juice x2")
    user.press("Escape", "F")
    user.type("Donkey Man 9 12\n")
    user.press("Ctrl+D", "H")
    roll(user, "5 3")
    user.press("G", "H")
    roll(user, "6 6")
    user.restart()
    user.press("H")
    roll(user, "1 2")
    user.press("H")
    roll(user, "6 2")
    assert user.log[-1] == "Florence wins"
    user.press("Ctrl+Z", "Ctrl+Y", "Return")
    stored = Sheet(user).stored
    assert (stored.health, stored.cell("items")) == (12, "Goose Juice")
    assert Sheet(user).scores.steppers["health"].entry.text() == "12"
    assert Sheet(user).journal == ["Florence against Donkey Man: Florence wins", "Health −2"]


def test_an_evening_with_a_classic_book(user):
    sheet = new_hero(user, "Zoë", skill=10, health=18, luck=9)
    for key, text in (("preset", "classic"), ("provisions", "10")):
        sheet.editor.edited.emit(key, text, None)
    user.click("My dice")
    hero = sheet.stored
    assert (hero.preset, hero.skill, hero.health, hero.luck, hero.provisions) == (Preset.CLASSIC, 10, 18, 9, 10)
    user.press("T")
    roll(user, "112")
    user.press("B", "F")
    user.type("ORC SKILL 5 STAMINA 4 x2")
    user.press("Tab", "Space", "Tab", "Tab", "Tab", "Down")
    assert sheet.fight.options.options() == {"foes": "together"}
    user.press("Return", "Ctrl+D", "Ctrl+D", "1")
    roll(user, "1 1", "6 6", "6 6", "1 1")
    user.press("L")
    roll(user, "9")
    assert [card.health for card in user.page.controller.scene.cards] == [16, 0, 4]
    user.press("A")
    roll(user, "1 1", "6 6")
    user.press("L")
    roll(user, "2")
    user.press("Return", "E")
    assert (sheet.stored.health, sheet.stored.luck, sheet.stored.provisions) == (18, 7, 9)
    user.type("-18\n", into=sheet.scores.steppers["health"].entry)
    user.press("Escape", "F")
    roll(user, "Rat 2 2")
    assert "has no stamina left" in sheet.fight.problem.text()
    user.click("At 112")
    user.pick("Return")
    assert sheet.stored.but(trail=(), bookmarks=(), paragraph="") == hero
    user.click(sheet.fight.options.fold)
    sheet.fight.options.editor.cells["doubles"].input.widget.setFocus()
    user.press("End", "Return", "Ctrl+Z", "Ctrl+D", "Ctrl+D", "A")
    roll(user, "2 2", "6 5")
    assert user.log[-3:] == ["Rat rolled a double: a killing blow", "Zoë 18 → 0", "Zoë is dead"]


def test_a_hero_with_only_a_weapon_rolls_at_once(user):
    new_hero(user)
    user.press("F")
    roll(user, "Goblin 5 6")
    assert user.log[0].startswith("Goblin [")


def test_an_option_can_hold_for_one_foe_and_is_gone_by_the_next_fight(user):
    sheet = new_hero(user)
    user.type("Rat 3 2; Adder 4 4", into=sheet.fight.foes)
    options = sheet.fight.options
    user.click(options.fold)
    options.whom.setFocus()
    user.press("End")
    user.type("3\n", into=options.editor.cells["poison"].input.widget)
    assert [foe.terms.poison for foe in user.page.controller.scene.state.fighters[1:]] == [0, 3]
    assert options.options() == {}


def test_changing_a_score_is_one_key_and_goes_into_the_journal(user):
    sheet = new_hero(user)
    user.type("--+")
    user.click(sheet.tallies.steppers[0].more)
    sheet.add("counters", "Fear 7")
    user.type("-9\n", into=sheet.tallies.steppers[2].entry)
    assert sheet.journal == ["Health 14 → 13", "Health 13 → 12", "Health 12 → 13", "Gold 0 → 1", "Fear 7 → -2"]


def test_a_bad_value_never_replaces_the_last_good_one(user):
    sheet = new_hero(user)
    user.press("L")
    luck, health = sheet.scores.steppers["luck"], sheet.scores.steppers["health"]
    user.type("12x", into=sheet.scores.initials["luck"].widget)
    assert luck.problem.text() == "“12x” is not a whole number from 0 to 99"
    user.type("20\n", into=health.entry)
    assert health.problem.text() == "20 is more than the maximum, 14. To go higher, raise Initial health first"
    sheet.add("items", "Salve x3 (heals 4)")
    items = sheet.editor.form.cells["items"]
    user.type("1x", into=items.lines[0].inputs["count"].widget)
    assert items.problem.text().startswith("Count or doses: “1x” is not")
    stored = sheet.stored
    assert (stored.luck, stored.initial_luck, stored.health, stored.items[0].count) == (9, 9, 14, 3)


def test_a_test_of_luck_is_told_only_when_its_dice_have_stopped(user):
    sheet = new_hero(user)
    user.context.change_settings(speed=DiceSpeed.FAST)
    user.press("L", wait=False)
    wait_until(lambda: sheet.editor.journal.tray.rolling)
    assert sheet.journal == []
    user.wait()
    first, second = sheet.editor.journal.tray.shown_faces()
    assert sheet.journal[0].startswith(f"Florence tests luck [{first}][{second}]")


def test_a_roll_on_the_sheet_is_undone_after_a_restart(user):
    new_hero(user)
    user.press("L", "S")
    user.restart()
    user.press("Ctrl+Z")
    assert [line[:19] for line in Sheet(user).journal] == ["Florence tests luck"]


def test_a_number_still_being_typed_is_saved_on_closing(user):
    sheet = new_hero(user)
    user.type("25", into=sheet.tallies.steppers[0].entry)
    user.restart()
    assert Sheet(user).stored.gold == 25


def test_enter_ends_the_name_and_a_dead_hero_returns_to_the_bookmark_with_one_key(user):
    user.go("roster", "gamebook", action=RosterAction.NEW)
    user.type("Aldric\n")
    sheet = Sheet(user)
    user.press("T")
    user.type("42\n")
    user.press("B")
    user.type("0\n", into=sheet.scores.steppers["health"].entry)
    user.press("Escape")
    assert user.button("Return to 42").isEnabled()
    user.press("R")
    assert (sheet.stored.name, sheet.stored.health) == ("Aldric", 14)
    assert sheet.journal[-1] == "Returns to the bookmark at 42"


def test_the_fight_button_takes_the_typed_foe_and_the_journal_opens_it_by_keys(user):
    sheet = new_hero(user)
    user.type("Rat 1 2", into=sheet.fight.foes)
    user.click(user.page.fight_button)
    assert (user.dialog, user.page.title.text()) == (None, "Florence against Rat")
    user.page.controller.finish_by_bots()
    user.wait()
    user.press("Ctrl+L", "Home")
    assert user.page.controller.past is not None
    user.press("Escape", "Return", "B", "Ctrl+L", "Up", "Up")
    assert user.page.details.editor is sheet.editor
    user.press("Return")
    assert user.page.title.text() == "Florence against Rat"
