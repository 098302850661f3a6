from PySide6.QtWidgets import QAbstractButton

from claysim.campaigns.dungeon.notebook import Group
from claysim.library.transfer import files
from claysim_ui.games.dungeon.routes import DungeonTab
from tests.rulesets.dungeon.kit import hero, monster


def add(user, *sheets):
    return user.ask(lambda library: [library.roster("dungeon").add(sheet).id for sheet in sheets])


def stored(user, name):
    return user.ask(lambda library: library.roster("dungeon").by_name()[name].sheet)


def panels(user, sheet):
    [sheet_id] = add(user, sheet)
    return user.go("roster", "dungeon", (sheet_id,)).details.editor.panels


def values(figures):
    return [each.value for each in figures.figures]


def cards(user):
    return {card.name: card for card in user.page.table.stage.order.cards}


def test_the_monstermark_follows_the_typing(user):
    _, vitals, _, modes, specials, mark, _ = panels(user, monster("Troll"))
    user.type("[15]", into=vitals.form.cells["ac"].input.widget)
    user.type("6+3", into=vitals.form.cells["hd"].input.widget)
    user.type("1-4/1-4/1-8", into=modes.ways[0].damage.widget)
    user.click(specials.add)
    user.pick("Regeneration")
    assert (values(mark.figures), mark.figures.note) == (["22.2", "105.6", "158.3"], "Dungeon level 5")
    user.type("2d", into=modes.ways[0].damage.widget)
    assert (modes.problem.text(), stored(user, "troll").damage) == ("Dice need sides, as in 2d6", "1d4/1d4/1d8")


def test_ways_of_attacking_share_the_rounds(user):
    _, _, _, modes, *_ = panels(user, monster("Manticore", damage="1d3/1d3/1d8"))
    user.click(modes.add)
    user.type("6d6", into=modes.ways[1].damage.widget)
    user.type("60", into=modes.ways[0].share.widget)
    assert (stored(user, "manticore").damage, modes.ways[1].share.text) == ("60% 1d3/1d3/1d8; 40% 6d6", "40%")
    user.click(modes.ways[0].remove)
    assert stored(user, "manticore").damage == "6d6"
    user.press("Ctrl+Z")
    assert [way.damage.text for way in modes.ways] == ["1d3/1d3/1d8", "6d6"]


def test_a_flag_stays_until_its_field_is_mended(user):
    _, imported = user.ask(lambda library: files.import_text(library, "name,ac,hd,damage\nBlob,8,<q>lots</q>,1d6"))
    flags, vitals, *_, mark, _ = user.go("roster", "dungeon", (imported.entries[0].id,)).details.editor.panels
    assert ("<q>lots</q>" in flags.words.text(), flags.isVisible(), mark.figures.note) == (True, True, "Needs hit dice")
    user.type("2", into=vitals.form.cells["hd"].input.widget)
    assert not flags.isVisible()


def test_an_adventurer_rests(user):
    panels(user, hero(hp=1, max_hp=20))
    user.press("R")
    assert 2 <= stored(user, "ann").hp <= 4
    user.press("H")
    assert stored(user, "ann").hp == 20


def test_two_fights_by_keyboard(user):
    ann, *_ = add(user, hero(), hero("Bob"), monster())
    user.go("roster", "dungeon", (ann,))
    user.press("E")
    builder = user.page.builder
    user.type("2 orcs\n")
    assert (values(builder.verdict)[0], builder.verdict.forecast.runs) == ("3.5", 30)
    easy = builder.verdict.forecast.endings.wins[0]
    user.press("Ctrl+L")
    assert builder.verdict.forecast.endings.wins[0] < easy
    assert "fair fight" in builder.answer.text()
    user.press("Ctrl+Z", "Ctrl+Return")
    user.type("ann -9\n")
    assert cards(user)["Ann"].health == 11
    user.press("Backspace")
    user.type("6 to ann\n")
    user.type("orcs flee\n")
    assert (user.page.controller.view.scene.outcome.winner, stored(user, "ann").hp) == (0, 14)
    user.press("Return", "Return")
    user.page.show_tab(DungeonTab.ENCOUNTERS, focus=True)
    assert builder.party.members["Ann"].text() == "Ann · 14/20"
    user.press("Esc", "Return")
    assert {name: card.health for name, card in cards(user).items()} == {"Ann": 14, "Bob": 20, "Orc 1": 8, "Orc 2": 8}


def test_encounters_are_kept_and_a_bad_name_is_explained(user):
    builder = user.go("dungeon").builder
    user.type("Imp: AC 2, HD 1, D 1-4\n")
    user.type("3\n", into=builder.lines[0].count.widget)
    user.press("Up")
    user.click("New")
    user.type("zzz\n")
    assert ("“zzz”" in builder.problem.text(), builder.adder.text()) == (True, "zzz")
    user.type("imp\n", into=builder.adder)
    user.click("Delete")
    user.press("Ctrl+Z")
    user.restart()
    assert user.page.saved.texts == [["Imp × 4"], ["Imp"]]


def test_the_party_is_restored_from_the_builder(user):
    add(user, hero(hp=0, max_hp=9), hero("Bob"))
    members = user.go("dungeon").builder.party.members
    assert members["Ann"].text() == "Ann · down"
    user.click("Restore")
    assert (members["Ann"].text(), user.remarks[-1]) == ("Ann · 9/9", "Written on 1 sheet")
    user.click(next(each for each in user.window.toast.findChildren(QAbstractButton) if each.text() == "Undo"))
    assert stored(user, "ann").hp == 0
    user.click("New adventurer")
    user.type("2\n", into=user.dialog.editor.cells["hp"].input.widget)
    sheet = user.page.details.editor.entry.sheet
    assert (sheet.name, sheet.kind, sheet.hp, sheet.max_hp) == ("New fighter", "fighter", 2, 2)


def test_undo_after_a_rest_takes_back_the_rest_and_no_other_edit(user):
    add(user, hero(hp=1, max_hp=20), hero("Bob", hp=2, max_hp=20), monster())
    page = user.go("dungeon")
    user.type("2 orcs\n")
    user.click("Rest a day")
    assert (stored(user, "ann").hp > 1, user.window.menus.undo.text()) == (True, "&Undo: Rest a day")
    user.press("Ctrl+Z")
    assert [button.text() for button in page.builder.party.members.values()] == ["Ann · 1/20", "Bob · 2/20"]
    assert [line.group for line in page.builder.lines] == [Group("Orc", 2)]
    assert (user.window.menus.undo.text(), user.window.menus.redo.text()) == ("&Undo: Add Orc", "&Redo: Rest a day")


def test_the_toast_after_a_rest_takes_back_the_rest_whatever_came_since(user):
    add(user, hero(hp=1, max_hp=20), hero("Bob", hp=2, max_hp=20))
    page = user.go("dungeon")
    user.click("Rest a day")
    user.type("Imp: AC 2, HD 1, D 1-4\n", into=page.builder.adder)
    user.click(next(each for each in user.window.toast.findChildren(QAbstractButton) if each.text() == "Undo"))
    assert (stored(user, "ann").hp, stored(user, "bob").hp, stored(user, "imp").ac) == (1, 2, 2)
    assert [line.group for line in page.builder.lines] == [Group("Imp")]


def test_the_rosters_selection_becomes_an_encounter(user):
    [troll] = add(user, monster("Troll"))
    user.go("roster", "dungeon", (troll,))
    user.click("Fight")
    assert user.page.model.encounter.monsters == (Group("Troll"),)


def test_levels_follow_the_bands_and_give_wandering_monsters(user):
    add(user, monster(), monster("Oaf", ac=5, hd="4+1", damage="1d10", appearing=3))
    levels = user.go("dungeon", tab=DungeonTab.LEVELS).levels
    assert levels.list.texts == [["Orc", "1", "1.8"], ["Oaf", "3", "29.9"]]
    user.type("20", into=levels.bands.widget)
    levels.level.setFocus()
    user.press("Down", "Down")
    assert levels.list.texts == [["Oaf", "2", "29.9"]]
    user.press("W")
    assert user.page.model.encounter.monsters == (Group("Oaf", 3),)


def test_the_scorecard_counts_the_fights_on_its_clock(user):
    add(user, hero(), monster())
    page = user.go("dungeon", tab=DungeonTab.COMPETITION)
    user.click("Add a party")
    user.type("700", into=page.scorecard.tally.cells["treasure"].input.widget)
    user.click("Start the clock")
    user.go("dungeon", tab=DungeonTab.ENCOUNTERS)
    user.type("orc\n")
    user.click(page.builder.options.fold)
    user.click(page.builder.options.editor.cells["competition"].input.widget)
    user.click("Start the fight")
    assert user.page.table.stage.clock.text().strip().startswith(("59:", "60:00"))
    user.type("8 to orc\n")
    user.go("dungeon", tab=DungeonTab.COMPETITION)
    user.click("They are out")
    assert page.scorecard.list.texts == [["Party 1", "9"]]
