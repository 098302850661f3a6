from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.pages.roster.test_list import drop

THREAD = "#1 a\nName: Silt\nAbility: heal\n#2 b\nName: Slurry\nAbility: Laser eyes\n#3 c\nAge: 9\nAbility: rage"


def sheets(user, ruleset):
    return user.ask(lambda library: [entry.sheet for entry in library.roster(ruleset).entries()])


def dropped(user, path, content):
    path.write_bytes(content)
    drop(user, path)
    return user.dialog


def test_the_forms_of_a_thread_are_mended_by_keyboard(user, tmp_path):
    preview = dropped(user, tmp_path / "thread.txt", THREAD.encode())
    assert "Slurry, ability" in preview.notes.toPlainText()
    preview.table.setFocus()
    user.press("F2")
    user.pick("Defend")
    user.press("Down", "Left", "Left", "F2")
    user.type("Grit\n")
    assert preview.summary.text() == "3 to import"
    user.click("Import 3 sheets")
    boxers = {sheet.name: sheet.ability for sheet in sheets(user, "mud")}
    assert boxers == {"Silt": "heal", "Slurry": "defend", "Grit": "rage"}


def test_a_cell_of_a_table_is_mended_with_the_mouse(user, tmp_path):
    table = dropped(user, tmp_path / "club.csv", b"name,skill,health\nAlf,lots,9\n").table
    middle = table.visualRect(table.currentIndex()).center()
    QTest.mouseDClick(table.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    user.type("7\n")
    user.click("Import 1 sheet")
    assert [(sheet.name, sheet.skill) for sheet in sheets(user, "gamebook")] == [("Alf", 7)]


def test_the_encoding_can_be_chosen(user, tmp_path):
    preview = dropped(user, tmp_path / "club.csv", "name;skill;health\nRūta;9;12".encode("cp1257"))
    preview.encoding.setFocus()
    user.type("Balt")
    user.click("Import 1 sheet")
    assert [sheet.name for sheet in sheets(user, "gamebook")] == ["Rūta"]


def test_a_markdown_bestiary_is_dropped_and_undone(user, tmp_path):
    page = "## Crab\n\n_Of the flats._\n\n**AC** 13, **HD** 2, **ATK** 2 claws (1d4)\n\n## Ox\n\n**AC** 14, **HD** 5"
    dropped(user, tmp_path / "bestiary.md", page.encode())
    user.click("Import 2 sheets")
    assert [(sheet.name, sheet.ac) for sheet in sheets(user, "dungeon")] == [("Crab", 6), ("Ox", 5)]
    user.press("Ctrl+Z")
    assert sheets(user, "dungeon") == []


def test_a_monster_that_asks_to_be_checked_is_flagged_until_it_is_mended(user, tmp_path):
    rows = b"name,ac,hd,damage\nMole,7,1,1d4\nNewt,5 or 7,1,1d4\nMite,9,1,poison"
    preview = dropped(user, tmp_path / "fen.csv", rows)
    assert [preview.table.rows.text(at, 1) for at in range(3)] == ["Imported", "Flagged", "Flagged"]
    assert "Row 3, ac: of “5 or 7”, the first is taken" in preview.notes.toPlainText()
    preview.table.setFocus()
    user.press("F2")
    user.type("7\n")
    assert preview.table.rows.text(1, 1) == "Imported"
