import random

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtTest import QTest

from claysim.exchange import workbook
from claysim.library import Library
from claysim.library.rosters import bulk
from claysim.library.transfer import export_library
from claysim.sheets.common_fields import LONGEST_PHOTO
from tests.fighters import hero


def stocked(user):
    heroes = [hero(f"Orc {number}", skill=number) for number in range(1, 13)]
    user.ask(lambda library: bulk.add(library.roster("gamebook"), heroes))
    return user.go("roster", "gamebook")


def listed(user, key="name"):
    return [row.cell(key) for row in user.page.sheets.model.rows]


def drop(user, path):
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path)])
    user.window.dropEvent(
        QDropEvent(
            QPointF(), Qt.DropAction.CopyAction, dropped, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        )
    )
    user.wait()


def test_filter_sort_and_tag_several_then_undo(user):
    page = stocked(user)
    user.type("skill>9", into=page.sheets.search)
    for _ in range(2):
        page.sheets.table.horizontalHeader().sectionClicked.emit(1)
        user.wait()
    assert listed(user) == ["Orc 12", "Orc 11", "Orc 10"]
    user.press("Down", "Ctrl+A", "Return")
    user.type("elite\n")
    user.click(page.sheets.filters)
    user.pick("Tags", "elite")
    assert (page.sheets.search.text(), len(listed(user))) == ("#elite", 3)
    user.press("Ctrl+Z")
    assert listed(user, "tags") == [""] * 12


def test_a_field_is_set_for_all_that_are_picked(user):
    page = stocked(user)
    user.press("Shift+Down")
    several = page.details.several
    several.field.set_value("gold")
    several.field.chosen.emit("gold")
    user.type("40\n", into=several.input.widget)
    assert listed(user, "gold")[:3] == ["40", "40", "0"]


def test_a_cell_is_edited_in_the_table_and_a_bad_one_is_refused(user):
    stocked(user)
    user.press("Down", "Right", "F2")
    user.type("1\n")
    assert listed(user, "skill")[:3] == ["1", "1", "3"]
    user.press("F2")
    user.type("lots\n")
    assert user.remarks[-1] == "Orc 2, Skillz: “lots” is not a whole number from 0 to 99."
    assert listed(user, "skill")[1] == "1"


def test_cards_keep_the_selection_and_are_remembered(user):
    page = stocked(user)
    user.press("Down")
    user.click("Show cards")
    assert page.sheets.selection[0].sheet.name == "Orc 2"
    QTest.mouseClick(
        page.sheets.cards.viewport(),
        Qt.MouseButton.LeftButton,
        pos=page.sheets.cards.visualRect(page.sheets.model.index(2, 0)).center(),
    )
    user.wait()
    user.restart()
    assert (user.page.sheets.cards.isVisible(), user.page.details.editor.name.text) == (True, "Orc 3")


def test_a_deleted_sheet_is_restored_from_the_bin_after_a_restart(user):
    stocked(user)
    user.press("Delete")
    user.restart()
    user.click(user.page.sheets.filters)
    user.pick("The bin")
    assert listed(user) == ["Orc 1"]
    user.click("Restore")
    assert (len(listed(user)), user.page.details.editor.name.text) == (12, "Orc 1")


def test_any_picture_becomes_a_photo_that_fits_on_the_sheet(user, tmp_path):
    editor = stocked(user).details.editor
    noise = QImage(random.Random(1).randbytes(900 * 600 * 4), 900, 600, QImage.Format.Format_RGB32)
    noise.save(str(tmp_path / "model.png"))
    editor.portrait.take(tmp_path / "model.png")
    user.wait()
    assert 1000 < len(editor.entry.sheet.photo) <= LONGEST_PHOTO
    (tmp_path / "notes.png").write_text("not a picture")
    editor.portrait.take(tmp_path / "notes.png")
    user.wait()
    assert user.remarks[-1].startswith("notes.png cannot be read as a picture")


def test_a_sheet_shows_its_record(user):
    user.sample("mud").controller.finish_by_bots()
    user.wait()
    winner = user.log[-1].removesuffix(" wins")
    user.press("Ctrl+K")
    user.type(f"{winner.lower()}\n")
    assert (user.page.details.editor.name.text, user.page.details.editor.record.tally.text()) == (winner, "1 won")


def test_the_palette_reaches_battles_actions_and_dice(user):
    user.sample("gamebook")
    for typed, page in (("3d4", "Dice"), ("against donk", "Battle"), ("settin", "Settings")):
        user.press("Ctrl+K")
        user.type(f"{typed}\n")
        assert user.page.accessibleName() == page


def test_a_dropped_file_is_previewed_remapped_imported_and_undone(user, tmp_path):
    (path := tmp_path / "club.csv").write_text("Name;Skill;Pep\nAbe;7;14,0\nAlf;lots;9\nAnn;8;9\n", encoding="utf-8")
    drop(user, path)
    preview = user.dialog
    assert "needs a column for health" in preview.problem.text()
    preview.table.ask_about(4)
    user.pick("Health")
    assert preview.summary.text().startswith("2 to import · 1 left out.")
    assert preview.notes.toPlainText() == "Row 3, skill: “lots” is not a whole number from 0 to 99"
    assert user.ask(lambda library: library.roster("gamebook").entries()) == []
    user.click("Import 2 sheets")
    assert listed(user, "health") == ["14", "9"]
    user.press("Ctrl+Z")
    assert listed(user) == []


def test_the_preview_offers_a_choice_for_names_that_exist(user, tmp_path):
    stocked(user)
    (path := tmp_path / "new.csv").write_text("name,skill,health\norc 1,9,9\n", encoding="utf-8")
    drop(user, path)
    assert user.dialog.summary.text() == "1 already there"
    user.dialog.existing.setFocus()
    user.press("Down")
    user.click("Import 1 sheet")
    assert (len(listed(user)), listed(user, "skill")[0]) == (12, "9")


def test_a_dropped_library_file_is_added(user, tmp_path):
    with Library(tmp_path / "other") as other:
        other.roster("gamebook").add(hero("Zoë"))
        export_library.pack(other, tmp_path / "friend.claysim")
    drop(user, tmp_path / "friend.claysim")
    assert user.dialog.summary.text().startswith("It brings 1 sheet.")
    user.press("Return")
    assert listed(user) == ["Zoë"]


def test_a_workbook_of_monsters_is_dropped_mended_and_tagged(user, tmp_path):
    rows = [[f"Beast {number}", 5, number % 9 + 1, 1, "1d6"] for number in range(60)]
    rows[21][2], rows[40][1] = "lots", "tough"
    (path := tmp_path / "monsters.xlsx").write_bytes(
        workbook.written("Monsters", ["Name", "AC", "HD", "Attacks", "Damage"], rows, {})
    )
    drop(user, path)
    user.press("Return")
    assert listed(user) == ["Beast 21", "Beast 40"]
    user.press("Right", "Right", "F2")
    user.type("4+1\n")
    assert listed(user) == ["Beast 40"]
    user.press("Left", "F2")
    user.type("6\n")
    assert listed(user) == []
    user.type("hd>4 ac>5", into=user.page.sheets.search)
    assert listed(user) == ["Beast 40"]
    user.type("hd>8", into=user.page.sheets.search)
    user.press("Down", "Ctrl+A", "Return")
    user.type("large\n")
    assert listed(user, "tags") == ["large"] * 6
