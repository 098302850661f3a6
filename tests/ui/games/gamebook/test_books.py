"""Whole books, played in the real window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from claysim.rulesets.gamebook import rules_file
from claysim_ui.kit.inputs import Picker
from claysim_ui.shell.frame import BESIDE, SMALLEST
from claysim_ui.widgets.stage import fighter_card
from tests.fighters import hero
from tests.ui import inspecting
from tests.ui.driving import finish
from tests.ui.games.gamebook.reader import Reader

SCORES = ("4", "3 3", "3")  # skill 10, stamina 18, luck 9


def tower(user):
    reader = Reader(user).start("The Drowned Tower", dice=SCORES)
    user.click("Potion of Strength x2")
    user.click("Set out")
    return reader


@pytest.mark.parametrize("size", [BESIDE, (1280, 800)])
def test_a_reader_dies_begins_again_finds_the_untried_way_and_wins(user, size):
    user.go("books")
    user.window.resize(*size)
    reader = tower(user)
    reader.says("1 jetty > 7, W 18", "18 boathouse > 15, 23, 7", "+3 gold", "15 flooded cellar", "dead")
    assert reader.offers == ["Begin again"]
    user.press("Return")
    reader.says("Orla", *SCORES)
    user.click("Potion of Skill x2")
    user.click("Set out")
    assert (reader.hero.gold, reader.hero.trail, reader.hero.cell("items")) == (0, (), "Sword; Potion of Skill x2")
    assert reader.on_the_map(15) == ["flooded cellar", "death in attempt 1"]
    reader.says("1")
    assert reader.offers == ["7 · not tried", "18 · boathouse"]
    user.click("7 · not tried")
    reader.pastes(14)
    user.click("Fight GIANT EEL")
    assert inspecting.faults(user.window) == [] or size != BESIDE
    reader.wins_the_fight()
    reader.says("3", "+Rune sword (attack +2)", "12", "Fear 0/9", "+2 fear", "b", "21")
    reader.pastes(6)
    user.press("Return")
    user.click("Fight First GHOUL and Second GHOUL")
    reader.wins_the_fight()
    reader.says("25", "9", "+15 gold", "+Key (27)", "16", "#Anchor", "21", "26 bells > 17, 10, 2", "17", "24", "20")
    reader.says("-1d6 stamina", "5")
    reader.pastes(28)
    user.press("Return")
    user.press("Ctrl+F")
    assert any(words.startswith("WARDEN · ") and words.endswith("%") for words in reader.on_the_map(28))
    user.press("Escape")
    assert inspecting.faults(user.window) == [] or size != BESIDE
    reader.says("fight")
    reader.wins_the_fight()
    reader.says("11", "27", "30", "win")
    assert user.window.size().toTuple() == size
    user.restart()
    assert (reader.hero.health, reader.hero.gold, reader.hero.cell("counters")) == (13, 15, "Fear 2/9")
    assert (reader.hero.cell("codewords"), reader.offers[0]) == ("Anchor", "Go on into another book")
    user.press("Return")
    user.type("Vault of the Vampire\n")
    assert (reader.hero.name, reader.hero.gold, reader.hero.counters[-1].name) == ("Orla", 15, "Fear")
    reader.says("2")
    assert reader.hero.cell("counters") == "Fear 2/9; Faith 5/99"


def test_a_line_that_cannot_be_read_says_why_and_changes_nothing(user):
    reader = tower(user)
    before = reader.view.entry
    reader.says("-2 stamnia")
    assert reader.page.line.preview.text() == "“stamnia” is not a score on this sheet. Did you mean Stamina?"
    assert (reader.page.line.box.text(), reader.view.entry) == ("-2 stamnia", before)


def test_undo_takes_back_the_fight_before_the_meal_and_says_so(user):
    reader = tower(user)
    reader.says("1", "-6", "eat", "Rat 1 2")
    user.press("Space")
    reader.says("6 6", "1 1")
    user.press("Space")
    reader.wins_the_fight()
    assert (reader.hero.health, reader.hero.provisions) == (14, 9)
    user.press("Ctrl+Z")
    assert (reader.hero.health, reader.hero.provisions, user.remarks[-1]) == (
        16,
        9,
        "Undone: The fight of Vesna against Rat",
    )
    user.press("Ctrl+Y")
    user.restart()
    assert reader.hero.health == 14
    user.go("roster", "gamebook", (reader.view.attempt.id,))
    user.press("Ctrl+Z")
    assert (user.page.details.editor.entry.sheet.health, user.remarks[-1]) == (
        16,
        "Undone: The fight of Vesna against Rat",
    )


def test_the_journal_names_each_paragraph_once_and_says_what_a_fight_cost(user):
    reader = tower(user)
    reader.says("1", "2", "Rat 1 2")
    user.press("Space")
    reader.says("6 6", "1 1")
    user.press("Space")
    reader.wins_the_fight()
    assert [(each.heading, str(each.line)) for each in reader.page.journal.view.entries[-3:]] == [
        ("", "Turns to 1"),
        ("Paragraph 2", "Vesna against Rat: Vesna wins"),
        ("Paragraph 2", "Stamina −2"),
    ]
    user.press("Ctrl+Z")
    assert reader.journal[-2:] == ["Turns to 1", "Turns to 2"]


def test_an_item_is_given_an_effect_with_the_mouse(user):
    reader = tower(user)
    user.click("Sword")
    user.pick("Change it")
    user.press("End")
    user.type(" +1 skill\n")
    assert reader.hero.cell("items") == "Sword (attack +1); Potion of Strength x2"


def test_a_title_on_the_shelf_is_never_started_with_rules_other_than_those_shown(user):
    tower(user)
    user.click(user.go("books").start)
    user.type("drowned tower")
    user.dialog.rules.set_value("house-of-hell")
    user.click("Roll the hero")
    assert "on the shelf already, with other rules" in user.dialog.problem.text()


def test_typing_and_turning_never_move_the_map(user):
    user.window.resize(1280, 800)
    reader = tower(user)
    sizes = set()
    for keys in ("1 > 2, 3\n", "2\n", "no such thing"):
        user.type(keys)
        sizes.add(reader.page.map.view.size().toTuple())
    assert len(sizes) == 1


def test_a_fight_under_way_is_resumed_and_a_stopped_one_carried_on(user):
    reader = tower(user)
    reader.says("1")
    user.click("Fight…")
    user.type("Troll 8 9")
    user.type("1\n", into=user.dialog.options.editor.cells["rounds"].input.widget)
    user.click("Back to the adventure")
    assert reader.offers == ["Resume: Vesna against Troll"]
    user.click(user.go("home").under_way.button)
    user.press("Return")
    reader.wins_the_fight()
    reader.says("40", "-3")
    user.click("Carry on the fight")
    assert [card.health for card in user.page.controller.scene.cards] == [15, 7]
    assert user.page.controller.scene.state.terms.rounds is None


def test_space_never_spends_luck_though_the_coach_marks_it(user):
    reader = tower(user)
    reader.says("Ogre 12 4")
    user.press("Space")
    reader.says("1 1", "6 6")
    test = user.page.bar.question.offers[1]
    assert (user.page.bar.question.default, test.detail[:4]) == (0, "Best")


def test_a_paragraph_is_dragged_searched_listed_and_saved_as_a_picture(user, tmp_path):
    reader = tower(user)
    reader.says("1 jetty > 7, 18")
    panel = reader.page.map
    start = panel.view.place_of(panel.view.picture.paragraphs["18"])
    QTest.mousePress(panel.view, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(panel.view, start + QPoint(0, 78))
    QTest.mouseRelease(panel.view, Qt.MouseButton.LeftButton, pos=start + QPoint(0, 78))
    user.wait()
    assert [(each.id, each.y) for each in reader.view.book.paragraphs] == [
        ("1", 0),
        ("7", 1),
        ("18", pytest.approx(2, abs=0.02)),
    ]
    user.press("Ctrl+F")
    reader.says("not tried")
    user.press("Down", "Return")
    user.pick("Turn to 18")
    assert reader.hero.paragraph == "18"
    finish(panel.save(tmp_path / "map.png"))
    assert QImage(str(tmp_path / "map.png")).width() > 300


def test_the_window_goes_beside_the_book_on_top_and_grows_for_other_pages(user):
    tower(user)
    user.click("Beside book")
    assert user.window.width() == BESIDE[0]
    assert user.window.windowHandle().flags() & Qt.WindowType.WindowStaysOnTopHint
    user.go("roster")
    assert user.window.width() == min(SMALLEST[0], user.window.screen().availableSize().width())
    user.go("adventure")
    assert user.window.width() == BESIDE[0]
    user.click("Stay on top")
    assert not user.window.windowHandle().flags() & Qt.WindowType.WindowStaysOnTopHint


def test_an_older_hero_with_a_trail_appears_under_a_book(user):
    old = hero("Ada", book="Old Keep", paragraph="9", notes="Beware").but(trail=("1", "9"))
    user.ask(lambda library: library.roster("gamebook").add(old))
    user.go("books")
    user.press("Return")
    reader = Reader(user)
    assert (reader.page.title.text(), reader.hero, reader.on_the_map(1)) == (
        "Old Keep",
        old,
        ["on this trail", "leads to 9"],
    )
    assert reader.page.notes.text == "Beware"


def test_in_house_of_hell_one_dies_of_fear(user):
    reader = Reader(user).start("House of Hell", dice=(*SCORES, "1"))
    assert reader.previews("+9 fear") == "Enter: fear 0 → 7, which is death"
    reader.says("1", "+9 fear")
    assert (reader.journal[-1], reader.offers) == ("Vesna dies of fear", ["Begin again"])


def test_in_the_citadel_of_chaos_spells_are_picked_and_spent(user):
    reader = Reader(user).start("Citadel of Chaos", dice=(*SCORES, "1 1"))
    for spell in ("Levitation", "Levitation", "Fire"):
        user.click(spell)
    user.click("Set out")
    assert "you may take 8" in user.dialog.problem.text()
    user.click("Set out")
    reader.says("cast levitation", "Gark 7 11")
    user.click("Fire")
    reader.wins_the_fight()
    assert reader.hero.cell("spells") == "Levitation x1"


def test_a_fight_in_a_car_and_one_beside_an_ally(user):
    reader = Reader(user).start("Freeway Fighter", dice=(*SCORES, "3", "3 3"))
    reader.says("Red Chevy FIREPOWER 8 ARMOUR 6 in the car")
    user.press("Space")
    reader.says("6 6", "1 1", "5")
    user.press("Space")
    reader.says("1 1", "6 6", "6")
    user.press("Return")
    reader.says("+Amber 7 8")
    user.type("Thug 5 4")
    user.click("With Amber")
    user.press("Space")
    reader.says("1 1", "6 6")
    user.press("Space")
    reader.says("6 6", "1 1")
    reader.wins_the_fight()
    assert reader.hero.cell("companions") == "Car: firepower 9 armour 25/30 (instead, damage 1d6); Amber 7 6/8"
    assert reader.hero.health == 30


def test_a_lone_wolf_fight_with_a_real_d10(user):
    reader = Reader(user).start("Flight from the Dark", dice=("5", "0", "3"))
    user.click("Mindblast (attack +2)")
    user.click("Set out")
    user.click("Set out")
    assert (reader.hero.skill, reader.hero.health, reader.hero.gold) == (15, 20, 3)
    reader.says("Giak: COMBAT SKILL 14 ENDURANCE 12")
    assert user.page.bar.question.offers[0].figure == "100%"
    user.press("Space")
    reader.says("0")
    assert user.log == ["Vesna [10] picks 0 at a combat ratio of +3", "Giak 12 → 0", "Vesna wins"]


def test_rules_made_in_the_window_open_in_another_library(user, tmp_path):
    user.click(user.go("books").more)
    user.pick("Make rules")
    user.type("The Glass Orchard")
    editor = user.dialog.editor
    user.type("Nerve 1d6+6 (tested as luck)\n", into=editor.cells["scores"].adder)
    user.type("Frost 0/12", into=editor.cells["scores"].adder)
    user.click("Save the rules")
    rules = user.page.books.current.book.rules
    (file := tmp_path / "orchard.gamebook").write_text(rules_file.written(rules), encoding="utf-8")
    user.close()
    user.folder = tmp_path / "another"
    user.open()
    user.window.window_actions.open_file(file)
    user.wait()
    assert user.page.books.current.book.rules == rules
    user.context.change_settings(own_dice=True, reduced_motion=True)
    user.click("New attempt")
    reader = Reader(user)
    reader.says("Ida", *SCORES, "2")
    assert reader.hero.cell("counters") == "Nerve 8/8 (tested as luck); Frost 0/12"


def test_home_offers_to_start_a_book(user):
    user.go("home")
    user.click("Start a book")
    assert user.button("Roll the hero").window() is user.dialog


@pytest.mark.parametrize(("answer", "scores"), [("Replace", [True]), ("Keep both", [False, True]), ("Cancel", [False])])
def test_an_edited_file_can_replace_the_rules_of_its_book(user, tmp_path, answer, scores):
    written = rules_file.written(tower(user).view.book.rules)
    (file := tmp_path / "tower.gamebook").write_text(f"{written}score: Thirst 0/6\n", encoding="utf-8")
    user.window.window_actions.open_file(file)
    user.wait()
    user.click(answer)
    books = sorted(user.page.books.rows, key=lambda each: each.book.title)
    assert ["Thirst" in each.book.rules.cell("scores") for each in books] == scores
    assert [attempt.name for attempt in books[0].attempts] == ["Vesna"]


def test_a_narrow_fight_shows_scores_beside_chips_and_its_options_whole(user, monkeypatch):
    reader, written = tower(user), []
    user.window.resize(420, 560)
    reader.says("1", "+Rune sword (attack +2)", "Orc 6 5")
    write = fighter_card.write
    monkeypatch.setattr(fighter_card, "write", lambda *given: written.append(given[2]) or write(*given))
    card = user.page.findChild(fighter_card.FighterCard)
    card.grab()
    assert card.width() < 230
    assert {"SKILL", "10", "LUCK", "9"} <= set(written)
    user.click(user.page.more)
    user.pick("Change the options")
    picker = user.dialog.editor.cells["foes"].findChild(Picker)
    assert picker.width() >= picker.sizeHint().width()
