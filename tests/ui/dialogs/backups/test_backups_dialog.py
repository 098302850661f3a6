import threading
from datetime import timedelta

import pytest

from claysim.store import backups
from claysim.store.backups import Reason, blob_store
from tests.fighters import hero
from tests.store.days import Calendar
from tests.ui.driving import wait_until


def heroes(user):
    entries = user.ask(lambda library: library.roster("gamebook").entries())
    return {entry.sheet.name: entry.sheet.skill for entry in entries}


def reasons(user):
    return [backup.reason for backup in user.ask(lambda library: library.backups.all())]


@pytest.fixture
def mistake(user, monkeypatch):
    """Florence's skill of 7 was typed over two days ago, and there has been play since."""
    calendar = Calendar(monkeypatch, days_ago=3)
    florence = user.ask(lambda library: library.roster("gamebook").add(hero()))
    user.restart()
    calendar.wait(days=1)
    user.ask(lambda library: library.roster("gamebook").edit(florence.id, "skill", "1"))
    user.ask(lambda library: library.roster("gamebook").add(hero("Bob")))
    user.restart()
    calendar.wait(days=2)
    user.sample("mud")
    user.press("Space")
    user.go("settings")
    user.click("Backups…")
    user.dialog.backups.selectRow(len(user.dialog.backups.rows) - 1)
    user.wait()


def test_a_bad_edit_noticed_two_days_later_is_previewed_and_restored(user, mistake):
    """Scenario 1."""
    lines = {title: (under, change_kind) for title, under, change_kind in user.dialog.changes.rows}
    assert ("Skillz 1 → 7" in lines["Florence"][0], lines["Florence"][1]) == (True, "Changes back")
    assert lines["Bob"][1] == lines["Mud1 against Mud2"][1] == "Goes away"
    user.click("Restore everything")
    assert (heroes(user), reasons(user)[0]) == ({"Florence": 7}, Reason.RESTORE)
    assert user.ask(lambda library: library.listed_battles()) == []
    user.click(user.window.toast.offer)
    assert heroes(user) == {"Florence": 1, "Bob": 7}
    assert len(user.ask(lambda library: library.listed_battles())) == 1


def test_one_sheet_is_restored_by_itself_and_undone(user, mistake):
    user.type("flor", into=user.dialog.finder)
    user.click("Restore only this")
    assert (heroes(user), user.page.accessibleName()) == ({"Florence": 7, "Bob": 7}, "Roster")
    user.press("Ctrl+Z")
    assert heroes(user) == {"Florence": 1, "Bob": 7}


def test_a_damaged_backup_says_so_and_cannot_be_restored(user):
    user.sample("mud")
    user.restart()
    next(user.folder.glob("backups/*.gz")).write_bytes(b"x")
    user.window.window_actions.open_backups()
    user.wait()
    assert not user.dialog.all.isEnabled()
    user.click("Back up now")
    assert [under for _, under, _ in user.dialog.backups.rows] == ["Made by you", "Automatic"]


@pytest.mark.parametrize("pattern", ["rosters/mud/*.json", "battles/*.json"])
def test_the_warning_about_a_damaged_file_offers_its_last_backup(user, pattern):
    user.sample("mud")
    user.press("Space", "Space")
    played = user.log
    user.close()
    (file := next(user.folder.glob(pattern))).write_bytes(file.read_bytes()[:200])
    user.open()
    user.go("roster", "mud")
    assert user.window.warnings.restore_button.text().startswith("Restore from Today")
    user.click(user.window.warnings.restore_button)
    assert (len(user.ask(lambda library: library.roster("mud").entries())), user.window.warnings.isVisible()) == (
        2,
        False,
    )
    user.go("battle", user.ask(lambda library: library.listed_battles())[0].id)
    assert user.log == played


def test_with_no_backup_of_a_damaged_file_none_is_offered(user):
    user.close()
    (user.folder / "dice.json").write_bytes(b"")
    user.open()
    user.go("dice")
    assert (user.window.warnings.isVisible(), user.window.warnings.restore_button.isVisible()) == (True, False)


def test_backups_are_made_during_play_off_the_windows_thread_and_nothing_runs_at_rest(user, monkeypatch):
    threads, store = set(), blob_store.BlobStore.store
    monkeypatch.setattr(
        blob_store.BlobStore, "store", lambda *given: threads.add(threading.current_thread()) or store(*given)
    )
    monkeypatch.setattr(backups, "EVERY", timedelta(milliseconds=20))
    monkeypatch.setattr("claysim.library.backups.EVERY", backups.EVERY)
    scheduler = user.window.backup_scheduler
    user.go("settings")
    assert not scheduler.soon.isActive()
    assert not scheduler.later.isActive()
    user.sample("mud")
    user.press("Space")
    wait_until(lambda: not (scheduler.soon.isActive() or scheduler.later.isActive() or user.context.busy))
    user.window.window_actions.open_backups()
    user.wait()
    assert (set(reasons(user)), user.dialog.changes.rows) == ({Reason.ROUTINE}, [])
    assert [thread.name for thread in threads] == ["library_0"]


def test_an_import_in_the_window_comes_after_a_backup(user, tmp_path):
    (file := tmp_path / "heroes.csv").write_text("name,skill,health\nAnn,8,12\n")
    user.window.window_actions.open_file(file)
    user.wait()
    user.click(user.dialog.yes)
    assert (heroes(user), reasons(user)) == ({"Ann": 8}, [Reason.IMPORT])
