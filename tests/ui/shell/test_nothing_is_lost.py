"""Conflict copies, missing files, the bins and quitting with a full disk, in the real window."""

import shutil

import pytest
from PySide6.QtWidgets import QLineEdit

from claysim.library import Library
from claysim.library.battles.lineup import line_up
from claysim.library.rosters import bulk
from claysim.library.tournaments import TournamentPlan
from claysim.library.transfer import export_library, merging
from claysim.rulesets import RULESETS
from claysim.store.backups import Reason
from tests.fighters import LOSE, WIN, hero
from tests.store.disks import full_disk

ROSTER = "rosters/gamebook/0001.json"


def heroes(user):
    return [entry.sheet for entry in user.ask(lambda library: library.roster("gamebook").entries())]


def add(user, *sheets):
    return user.ask(lambda library: bulk.add(library.roster("gamebook"), sheets))


def fight(library):
    return library.battles.fight(line_up(library.roster("gamebook"), ["Florence", "Orc 7 2"], [], {}), faces=LOSE + WIN)


@pytest.mark.parametrize(("button", "gold"), [("Keep the one in use", 9), ("Keep the copy", 5)])
def test_a_conflict_copy_is_named_and_either_version_can_be_kept(user, button, gold):
    (florence,) = add(user, hero(gold=5))
    shutil.copy(user.folder / ROSTER, user.folder / "rosters/gamebook/0001 (conflicted copy).json")
    user.ask(lambda library: library.roster("gamebook").edit(florence, "gold", "9"))
    user.restart()
    assert "0001 (conflicted copy).json" in user.window.warnings.words.text()
    user.click("Compare…")
    assert "9 → 5" in user.dialog.differences.rows[0][1]
    user.click(button)
    assert (user.dialog, user.window.warnings.isVisible(), heroes(user)[0].gold) == (None, False, gold)


def test_a_missing_roster_file_is_noticed_on_home_and_its_backup_offered(user):
    add(user, hero())
    user.ask(lambda library: library.backups.make(Reason.ASKED))
    user.close()
    (user.folder / ROSTER).unlink()
    user.open()
    assert "is missing" in user.window.warnings.words.text()
    user.click(user.window.warnings.restore_button)
    assert ([sheet.name for sheet in heroes(user)], user.window.warnings.isVisible()) == (["Florence"], False)


def test_the_preview_of_a_library_file_lists_what_differs(user, tmp_path):
    add(user, hero())
    user.ask(lambda library: export_library.pack(library, tmp_path / "mine.claysim"))
    with Library(tmp_path / "laptop") as laptop:
        merging.merge(laptop, tmp_path / "mine.claysim")
        fight(laptop)
        export_library.pack(laptop, tmp_path / "mine.claysim")
    user.window.window_actions.open_file(tmp_path / "mine.claysim")
    user.wait()
    assert [(name, str(kind)) for name, _, kind in user.dialog.items.rows] == [
        ("Florence", "Updated"),
        ("Florence against Orc", "New"),
    ]
    user.press("Return")
    assert heroes(user)[0].health == 12
    user.click(user.window.toast.offer)
    assert (heroes(user)[0].health, user.ask(lambda library: library.listed_battles())) == (14, [])


@pytest.mark.parametrize("key", ["Return", "Space", "Escape"])
def test_no_single_key_quits_with_unsaved_changes(user, key):
    with full_disk():
        add(user, hero())
        user.window.close()
        user.wait()
        assert user.dialog.heading.text() == "Some changes are not saved"
        user.press(key)
        assert (user.dialog, user.window.isVisible()) == (None, True)
    user.window.warnings.retry()
    user.wait()


def test_unsaved_changes_can_be_saved_elsewhere(user, tmp_path):
    with full_disk():
        add(user, hero())
        battle = user.ask(lambda library: fight(library).id)
        user.window.close()
        user.wait()
        asking = user.dialog
        user.click("Save elsewhere…")
        user.window.warnings._retry.stop()
    user.type(f"{tmp_path / 'rescued'}\n", user.dialog.findChild(QLineEdit, "fileNameEdit"))
    assert (asking.no.accessibleName(), (user.folder / ROSTER).exists()) == ("Quit", False)
    with Library(tmp_path / "other") as other:
        merging.merge(other, tmp_path / "rescued.claysim")
        assert (other.roster("gamebook").entries()[0].sheet.health, other.listed_battles()[0].id) == (12, battle)
    user.press("Escape")
    user.window.warnings.retry()
    user.wait()


def _a_battle(library):
    library.battles.fight(line_up(library.roster("mud"), ["Mud1", "Mud2"], [], {}), seed=1)


def _a_tournament(library):
    library.tournaments.start(TournamentPlan(RULESETS["mud"], RULESETS["mud"].sample_sheets), seed=1)


@pytest.mark.parametrize(("page", "make"), [("battles", _a_battle), ("tournaments", _a_tournament)])
def test_what_is_deleted_waits_in_the_bin_over_a_restart(user, page, make):
    user.ask(make)
    user.go(page)
    user.press("Backspace")
    assert not user.page.bin.isVisible()
    user.press("Del")
    user.restart()
    assert not user.page.table.isVisible()
    user.click("Bin 1")
    user.click("Restore")
    assert (user.page.table.isVisible(), user.page.bin.isVisible()) == (True, False)


def test_backspace_does_not_delete_a_sheet(user):
    user.go("roster", "gamebook", tuple(add(user, hero())))
    user.press("Backspace")
    assert len(heroes(user)) == 1


def test_a_signed_number_adds_to_the_selected_sheets(user):
    page = user.go("roster", "gamebook", tuple(add(user, hero("Ann", gold=1), hero("Bob", gold=2))))
    several = page.details.several
    several.field.set_value("gold")
    several.field.chosen.emit("gold")
    user.type("+200\n", several.input.widget)
    assert [sheet.gold for sheet in heroes(user)] == [201, 202]
    assert (user.remarks[-1], several.input.text) == ("Done: Gold +200 for 2 sheets.", "")
