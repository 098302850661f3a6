"""The way that any migration is carried out, tried with made-up formats. `tests/samples` has the real ones."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.backups.comparing import compare
from claysim.library.battles.lineup import line_up, sample
from claysim.library.transfer import export_library, merging
from claysim.store import document
from claysim.store.backups import Reason
from claysim.store.folder import Folder
from tests.fighters import hero
from tests.store.disks import content_of, full_disk, held
from tests.store.halted import shouting


@pytest.fixture
def path(tmp_path, update):
    update()
    with Library(tmp_path / "library") as library:
        library.roster("gamebook").add(hero(notes="long " * 900))
        library.battles.fight(line_up(library.roster("mud"), ["Mud1", "Mud2"], [], {}), seed=1)
    return tmp_path / "library"


@pytest.fixture
def update(monkeypatch):
    def update(*upgrades):
        monkeypatch.setattr(document, "FORMAT", 1 + len(upgrades))
        monkeypatch.setattr(document, "UPGRADES", dict(enumerate(upgrades, 1)))

    return update


def names(library):
    return [entry.sheet.name for key in ("gamebook", "mud") for entry in library.roster(key).entries()]


def killed(work, path):
    if not hasattr(os, "fork"):
        pytest.skip("this system cannot fork")
    command = [sys.executable, "-m", "tests.store.halted", work, path]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2], check=True)
    return [Path(line) for line in ran.stdout.splitlines()]


def test_every_older_format_has_its_upgrade():
    assert list(document.UPGRADES) == list(range(1, document.FORMAT))


def test_each_step_is_done_once_after_a_backup(path, update):
    old = held(path)
    update(shouting, shouting)
    for _ in range(2):
        with Library(path) as library:
            assert names(library) == ["Florence!!", "Mud1!!", "Mud2!!"]
            assert library.battles.open(library.listed_battles()[0].id).view().log
            assert [(each.reason, content_of(library, each)) for each in library.backups.all()] == [
                (Reason.MIGRATION, old)
            ]
    assert all(b'"format":3' in content for content in held(path).values())


def test_one_that_fails_halfway_leaves_the_old_files_untouched_and_a_copy(path, update):
    """Scenario 3."""
    old, done = held(path), []

    def faulty(name, tables):
        done.append(name)
        return shouting(name, tables) if len(done) < 3 else tables["nonsense"]

    update(faulty)
    with pytest.raises(Refused, match=r"(?s)\.json could not be read from format 1.*untouched"):
        Library(path)
    update()
    with Library(path) as library:
        assert (held(path), content_of(library, *library.backups.all())) == (old, old)
        assert names(library) == ["Florence", "Mud1", "Mud2"]


@pytest.mark.parametrize("room", [64, 4_000], ids=["for the backup", "for the new files"])
def test_with_no_room_it_does_not_begin(path, update, room):
    old = held(path)
    update(shouting)
    with full_disk(room), pytest.raises(Refused, match="untouched"):
        Library(path)
    assert held(path) == old


def test_killed_at_each_point_the_files_are_all_old_or_all_new(path, update):
    old, left = held(path), killed("migrate", path)
    new, fates = held(left[-1]), []
    update(shouting)
    for root in left:
        Folder(root).close()
        fates.append([old, new].index(held(root)))
        with Library(root) as library:
            assert (names(library), content_of(library, library.backups.all()[-1])) == (
                ["Florence!", "Mud1!", "Mud2!"],
                old,
            )
    assert (fates, fates.count(0) > 3, fates.count(1) > 3) == (sorted(fates), True, True)


def test_a_restore_killed_at_each_point_is_whole_or_not_at_all(path):
    with Library(path) as library:
        library.backups.make(Reason.ASKED)
        then = held(path)
        library.roster("gamebook").add(hero("Bob"))
        library.battles.open(library.listed_battles()[0].id).undo()
        library.dice.roll("d6")
    now, fates = held(path), []
    for root in killed("restore", path):
        if held(root) not in (now, then):
            with pytest.raises(Refused, match="being replaced"):
                Library(root, read_only=True)
        Library(root).close()
        fates.append([now, then].index(held(root)))
    assert (fates, fates.count(0) > 3, fates.count(1) > 3) == (sorted(fates), True, True)


@pytest.mark.parametrize(("work", "whole"), [("merge", (2, 2)), ("import_rows", (450, 1))])
def test_an_import_killed_at_each_point_is_whole_or_not_at_all(path, work, whole):
    with Library(path.with_name("other")) as other:
        other.battles.fight(sample(other.roster("warlord")), seed=1)
        export_library.pack(other, path.with_name("other.claysim"))
    fates = []
    for root in killed(work, path):
        with Library(root) as library:
            counts = len(library.roster("warlord").entries()), len(library.listed_battles())
            fates.append([(0, 1), whole].index(counts))
            assert library.folder.problems == []
    assert (fates, fates.count(0) > 2, fates.count(1) > 2) == (sorted(fates), True, True)


def test_a_damaged_or_newer_file_does_not_stop_it_and_stays_as_it_is(path, update):
    odd = {"dice.json": b"{", "later.json": b'{"claysim": {"1": {"format": 9}}}'}
    for name, content in odd.items():
        (path / name).write_bytes(content)
    update(shouting)
    with Library(path) as library:
        assert (names(library)[0], odd.items() <= held(path).items()) == ("Florence!", True)


def test_a_reader_an_archive_and_an_old_backup_are_upgraded_as_they_are_read(path, tmp_path, update):
    with Library(path) as library:
        export_library.pack(library, archive := tmp_path / "old.claysim")
    old = held(path)
    update(shouting)
    with Library(path, read_only=True) as reader:
        assert (names(reader)[0], held(path)) == ("Florence!", old)
    with Library(tmp_path / "new") as library:
        merging.merge(library, archive)
        assert names(library)[0] == "Florence!"
    with Library(path) as library:
        assert [change for change in compare(library, *library.backups.all()).changes if change.sheet] == []
        library.backups.restore(*library.backups.all())
    with Library(path) as library:
        assert names(library) == ["Florence!", "Mud1!", "Mud2!"]
