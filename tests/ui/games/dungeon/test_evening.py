"""A referee's evenings, by keyboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from claysim.library.battles.lineup import line_up
from claysim.library.transfer import files
from claysim_ui.games.dungeon.routes import DungeonTab
from claysim_ui.games.dungeon.table import odds
from tests.rulesets.dungeon.kit import hero, monster

PARTIES = """\
Name,Class,Level,AC,HP,STR,WIS,DEX,CON,Weapon,Damage,Weapons,Spells,Items,Gold,XP,Party,Edition
Maud,Cleric,2,3,12,12,16,10,13,Mace,1d6,Sling,Cure Light Wounds,Stone x9,120,2900,Tuesday,bx
Osric,Magic-User,1,9,4,8,11,13,10,Dagger,1d4,,Sleep,,40,100,Tuesday,bx
Fay,Elf,2,4,9,13,9,17,10,Longbow,1d6,Sword,,Arrow x20,15,4100,Tuesday,
Tam,Normal Human,0,9,3,9,9,9,9,Club,1d4,,,Torch x6,0,0,Tuesday,
Gorm,Dwarf,1,4,7,15,9,9,9,Spear,1d6,,,,0,0,Friday,
"""


@pytest.fixture
def referee(user):
    def prepare(library):
        files.import_text(library, PARTIES)
        library.roster("dungeon").add(monster("Goblin", hd="1-1", max_hp=4, morale=12, notes="Carries the key."))
        for name in ("Skeleton", "Wolf, Dire", "Wolf, Normal", "Werewolf"):
            library.roster("dungeon").add(monster(name, ac=7, max_hp=5))

    user.ask(prepare)
    user.go("dungeon")
    return user


def stored(user, name):
    return user.ask(lambda library: library.roster("dungeon").by_name()[name].sheet)


def cards(user):
    return {card.name: card for card in user.page.table.stage.order.cards}


def chips(user, name):
    return [chip.text for chip in cards(user)[name].chips]


def enter(user, *lines):
    for text in lines:
        user.type(f"{text}\n")
        assert user.page.table.stage.line.text() == "", user.page.table.stage.preview.text()


def fight(user, party, monsters):
    def start(library):
        return library.battles.start(line_up(library.roster("dungeon"), party, monsters, {}), seed=1).id

    return user.go("battle", user.ask(start)).table.stage


def test_a_tuesday_evening(referee):
    user, page = referee, referee.page
    assert (list(page.model.names.values()), list(page.builder.party.members)) == (["Friday", "Tuesday"], ["Gorm"])
    user.press("Ctrl+G")
    user.type("4 goblins; 2 skeletons\n")
    user.type("Goblin ambush", into=page.builder.name.widget)
    user.type("400", into=page.builder.details.cells["gold"].input.widget)
    user.press("Ctrl+Return")
    stage = user.page.table.stage
    assert (user.page.title.text(), chips(user, "Tam")) == ("Goblin ambush", ["Holds back"])
    enter(user, "surprise 5 1")
    assert user.log[-1] == "The enemy is surprised and loses a round"
    user.type("fay 14 5h")
    assert (
        stage.preview.text()
        == "Enter: Fay Longbow [14] needs 11, hits Goblin 4 for 5 · Goblin 4: 4 → 0 hit points Down!"
    )
    user.press("Esc")
    enter(user, "morale 3", "fay 14 3h", "osric sleep goblin 1 2 3 9")
    assert [chips(user, f"Goblin {number}") for number in (1, 3, 4)] == [["Asleep"], ["Asleep"], []]
    user.press("Backspace")
    assert (chips(user, "Goblin 1"), stage.blocks.actor.title.text()) == ([], "Maud")
    user.press("PgDown", "Alt+2", "Down", "Space", "Down", "Space")
    assert stage.selection.targets == (4, 5)
    user.type("9\n")
    enter(user, "goblin 4 flees", "goblin 3 -2", "turn 9")
    assert (chips(user, "Skeleton 1"), chips(user, "Goblin 4")) == (["Turned"], ["Fled"])
    enter(user, "2 5", "18 5 fay")
    user.type("cure 4\n")
    assert (stage.preview.text().startswith("Who is healed?"), stage.line.text()) == (True, "cure 4")
    user.type(" fay\n")
    assert cards(user)["Fay"].health == 8
    enter(user, "hit 3 g3")
    assert user.log[-1] == "The party wins"
    user.press("Return")
    award = user.dialog
    assert (award.experience.text(), award.gold.text()) == ("40", "400")
    assert [(each.experience.text(), each.gold.text()) for each in award.rows][:2] == [("121", "100"), ("110", "100")]
    user.press("Return")
    assert page.party.table.texts[0][-3:] == ["220", "3,021", "Level is due"]
    user.press("L")
    maud = stored(user, "maud")
    assert (maud.level, maud.max_hp - 13) == (3, page.party.tray.shown_faces()[0])
    page.show_tab(DungeonTab.LOG, focus=True)
    user.wait()
    assert [entry.title for entry, _ in page.log.list.rows] == ["Goblin ambush"]
    user.press("Ctrl+G")
    assert (page.log.list.rows, page.saved.texts) == ([], [["New encounter"]])
    user.press("Ctrl+G")
    page.show_tab(DungeonTab.ENCOUNTERS, focus=True)
    user.press("Ctrl+Return")
    assert (cards(user)["Fay"].health, stored(user, "fay").items[0].count, stored(user, "osric").spells[0].left) == (
        8,
        19,
        0,
    )


def test_a_whole_fight_as_a_plain_tracker(referee):
    stage = fight(referee, ["Gorm"], ["Goblin x2"])
    referee.press("Ctrl+Return")
    enter(referee, "4 to goblin 1")
    referee.press("Ctrl+Return", "Ctrl+Return", "Ctrl+Return")
    assert (stage.fight.round, len(referee.log)) == (2, 1)
    enter(referee, "gorm -3", "gorm +1", "c takes 9")
    assert (referee.log[-1], stored(referee, "gorm").hp) == ("Gorm wins, with 27 experience", 5)


def test_a_line_that_cannot_be_read_says_why_and_changes_nothing(referee):
    stage = fight(referee, ["Gorm"], ["Goblin x2"])
    enter(referee, "6 1")
    before = referee.page.controller.view
    referee.type("17 6 gobbo\n")
    assert (stage.line.text(), referee.page.controller.view) == ("17 6 gobbo", before)
    assert stage.preview.text().startswith("“gobbo” is no combatant")
    referee.press(*["Backspace"] * 11)
    assert referee.page.controller.view is before


def test_another_target_takes_one_key_or_one_click_and_lines_typed_ahead_wait_their_turn(referee):
    stage = fight(referee, ["Gorm", "Maud"], ["Skeleton x3"])
    enter(referee, "6 1")
    referee.press("Down")
    assert stage.blocks.target.title.text() == "Skeleton 2"
    QTest.mouseClick(stage.order, Qt.MouseButton.LeftButton, pos=stage.order.rows[4].center().toPoint())
    referee.press(*("1", "9", "Space", "2", "Return"), *("1", "9", "Space", "1", "C", "Return"), wait=False)
    referee.wait()
    assert [cards(referee)[f"Skeleton {number}"].health for number in (1, 2, 3)] == [4, 5, 3]


def test_space_rolls_the_turn_even_when_the_log_has_the_focus(referee):
    stage = fight(referee, ["Gorm", "Maud"], ["Skeleton x3"])
    enter(referee, "6 1")
    before = referee.page.controller.view.scene.position
    referee.page.table.log.view.setFocus()
    referee.press("Space")
    assert referee.page.controller.view.scene.position > before
    assert stage.line.hasFocus()


def test_a_name_that_could_mean_several_monsters_asks_which(referee):
    referee.type("2 wolves\n")
    assert referee.page.builder.problem.text() == "Which monster is “wolves”?"
    referee.press("Tab", "Return")
    assert referee.page.model.encounter.title == "Wolf, Normal × 2"


def test_the_players_see_no_target_no_odds_and_no_secret_name(referee):
    fight(referee, ["Gorm"], ["Werewolf", "Goblin"])
    referee.click("Player view")
    enter(referee, "werewolf as Big dog", "hide goblin", "1 6", "20 1", "20 1")
    window = referee.page.players.window
    public = window.table.stage
    assert [public.order.cards[at].name for at in public.order.rows] == ["Big dog", "Gorm"]
    assert (public.order.marks.targets, public.odds.isVisible(), public.blocks.isVisible()) == ((), False, False)
    told = window.title.text() + " ".join(str(each.line) for each in window.table.log.view.entries)
    assert [word in told for word in ("Werewolf", "Goblin", "Big dog", "Something")] == [False, False, True, True]


def test_the_partys_chance_follows_the_fight(referee, monkeypatch):
    monkeypatch.setattr(odds, "_PAUSE", 0)
    stage = fight(referee, ["Gorm"], ["Goblin x3"])
    even = stage.odds.odds
    enter(referee, "9 to goblin 1 2")
    assert stage.odds.odds.wins > even.wins
    assert stage.odds.odds.deaths < even.deaths
    assert stage.odds.deaths.text().endswith("deaths expected")


def test_ending_it_now_names_the_side_and_the_experience(referee):
    fight(referee, ["Gorm", "Maud"], ["Goblin x2"])
    enter(referee, "9 to gorm and goblin 1")
    referee.click("More")
    referee.pick("End it now", "The party wins, with 14 experience")
    assert referee.log[-1] == "The referee ends it: The party wins, with 14 experience"


def test_a_new_campaign_has_its_own_edition_rules_and_sheets(referee):
    user, page = referee, referee.page
    user.click("New campaign")
    user.type("Sunday\n")
    page.show_tab(DungeonTab.RULES)
    user.click(page.rules.rules.cells["gravity"].input.widget)
    page.show_tab(DungeonTab.PARTY)
    user.click("Add")
    user.pick("A new hireling")
    user.type("Hob\n")
    editor = user.page.details.editor
    vitals, optional = editor.panels[1].form.cells, editor.panels[-1].form.cells
    user.type("27", into=vitals["hp"].input.widget)
    sheet = editor.entry.sheet
    assert (sheet.edition, sheet.kind, sheet.hireling, sheet.hp, sheet.max_hp) == ("bx", "normal human", True, 27, 27)
    assert (optional["deck"].isVisible(), optional["helm"].isVisible()) == (True, False)
    user.go("dungeon", tab=DungeonTab.RULES)
    assert list(page.model.adventurers) == ["Hob"]
    user.click("Delete this campaign")
    assert "Sunday" not in page.model.names.values()
    user.click(next(each for each in user.window.toast.findChildren(QAbstractButton) if each.text() == "Undo"))
    assert page.model.campaign.name == "Sunday"


def test_monsters_join_from_the_line(referee):
    fight(referee, ["Gorm"], ["Goblin"])
    enter(referee, "add 2 skeletons")
    assert list(cards(referee)) == ["Gorm", "Goblin", "Skeleton 1", "Skeleton 2"]
    enter(referee, "add 2d2 harpies")
    assert 2 <= sum(name.startswith("Harpy") for name in cards(referee)) <= 4


def test_a_room_from_a_module_with_its_notes_and_an_award_taken_back(referee):
    user, page = referee, referee.page
    user.type("2 gnomes (AC 5, HD 1, hp 4, 2, D 1-6)\n")
    user.type("zombie\n")
    user.type("One runs for the ogre.", into=page.builder.details.cells["notes"].input.widget)
    user.click("Start the fight")
    stage = user.page.table.stage
    assert (stage.blocks.target.notes.text(), cards(user)["Gnome 2"].health) == ("One runs for the ogre.", 2)
    battle = user.page.controller.view.battle
    enter(user, "enemy surrenders")
    user.press("Return")
    user.type("10 gp 50 sp\n")
    assert stored(user, "gorm").gold == 15
    user.go("battle", battle)
    user.press("Backspace")
    assert (stored(user, "gorm").gold, stored(user, "gorm").experience) == (0, 0)


def test_a_1977_cleric_joins_basic_rolls_her_own_die_and_picks_a_spell(referee):
    user = referee
    user.ask(lambda library: library.roster("dungeon").add(hero(kind="cleric", experience=1500, parties="Friday")))
    party = user.go("dungeon", tab=DungeonTab.PARTY).party
    assert party.notice.words.text().endswith(": Ann.")
    user.click("Make them Basic/Expert")
    party.setFocus()
    user.press("D")
    user.type("5\n")
    assert (party.told.text().endswith("20 → 25 · spells a day 1"), party.notice.isVisible()) == (True, False)
    user.press("S")
    user.type("cure light wounds\n")
    assert ([spell.effect for spell in stored(user, "ann").spells], party.spell.isVisible()) == (["heal"], False)
    user.go("roster")
    assert user.go("dungeon").party.isVisible()


def test_a_small_window_shows_a_dozen_combatants_and_the_targets_whole_stat_block(referee):
    stage = fight(referee, ["Tuesday", "Gorm"], ["Skeleton x7"])
    referee.window.resize(960, 540)
    enter(referee, "6 1")
    bars = [area.verticalScrollBar().maximum() for area in (stage._area, stage.blocks.target._area)]
    assert (len(stage.order.rows), bars) == (12, [0, 0])


def test_a_long_list_keeps_the_target_in_view_without_creeping(referee):
    stage = fight(referee, ["Gorm x30"], ["Skeleton x30"])
    enter(referee, "6 1")
    bar, scrolled = stage._area.verticalScrollBar(), set()
    for _ in range(20):
        enter(referee, "miss")
        scrolled.add(bar.value())
        assert stage.order.visibleRegion().contains(stage.order.rows[stage.order.marks.targets[0]].center().toPoint())
    assert len(scrolled) <= 3
