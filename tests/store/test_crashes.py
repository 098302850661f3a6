"""Kills, full disks and second writers."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.lineup import line_up
from claysim.store import folder
from claysim.store.lock import InUse
from tests.fighters import hero

TOUGH = hero(health=200)


def ogre_fight(library):
    return line_up(library.roster("gamebook"), ["Florence", "Ogre 7 50"], [], {})


@pytest.fixture
def path(tmp_path):
    with Library(tmp_path / "library") as library:
        library.roster("gamebook").add(TOUGH)
    return tmp_path / "library"


def florence(library):
    return library.roster("gamebook").entries()[0]


@pytest.mark.parametrize("moment", ["before", "after"])
@pytest.mark.parametrize("file", ["main", "chunk", "roster"])
def test_killed_in_the_middle_of_a_save_it_opens_with_every_step_shown(path, tmp_path, file, moment):
    """Scenario 2."""
    with Library(shutil.copytree(path, tmp_path / "spared")) as spared:
        whole = spared.battles.start(ogre_fight(spared), seed=1)
        while whole.advance().scene.outcome is None:
            pass
        wounded = florence(spared).sheet
    command = [sys.executable, "-m", "tests.store.killed", path, file, moment]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]) as app:
        try:
            shown = 0
            while (said := app.stdout.readline().strip()) != "saving":
                shown = int(said)
            with pytest.raises(InUse):
                Library(path)
        finally:
            app.kill()
    with Library(path) as library:
        battle = library.battles.open(library.listed_battles()[0].id)
        assert battle.record.position >= shown > 0
        while battle.record.outcome is None:
            battle.advance()
        assert battle.record.steps == whole.record.steps
        assert (florence(library).sheet, len(florence(library).journal), library.folder.problems) == (wounded, 1, [])


class Disk:
    """Takes so many more writes, and is then full."""

    def __init__(self, monkeypatch):
        self.room, self._write = None, folder.write_atomically
        monkeypatch.setattr(folder, "write_atomically", self.write)

    def write(self, path, content):
        if self.room == 0:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        self.room = self.room and self.room - 1
        self._write(path, content)


def test_play_goes_on_through_a_full_disk_and_is_saved_when_there_is_room(path, monkeypatch):
    disk = Disk(monkeypatch)
    with Library(path) as library:
        disk.room = 0
        battle = library.battles.start(ogre_fight(library), seed=1)
        battle.play_out()
        assert "No space left" in library.folder.save_error
        view, sheet = battle.view(), florence(library).sheet
        disk.room = None
        library.folder.flush()
        assert library.folder.save_error == ""
    with Library(path) as library:
        assert (library.battles.open(battle.id).view(), florence(library).sheet) == (view, sheet)


@pytest.mark.parametrize("room", range(8))
def test_however_few_of_the_waiting_saves_get_through_the_battle_is_whole(path, monkeypatch, room):
    disk = Disk(monkeypatch)
    with Library(path) as library:
        battle = library.battles.fight(ogre_fight(library), seed=1)
        disk.room = 0
        battle.go_back(10)
        battle.act(lambda playing: playing.correct(0, "health", 150))
        battle.play_out()
        battle.undo()
        battle.redo()
        disk.room = room
        library.folder.flush()
        disk.room = 0
    disk.room = None
    with Library(path) as library:
        card = library.battles.open(battle.id).view().scene.cards[0]
        assert (florence(library).sheet.health, library.folder.problems) == (card.health, [])


def test_chunks_of_an_abandoned_line_of_play_are_removed(path):
    with Library(path) as library:
        battle = library.battles.fight(ogre_fight(library), seed=1)
        assert list((path / "battles" / battle.id).iterdir())
        battle.go_back(1)
        battle.advance()
        assert list((path / "battles" / battle.id).iterdir()) == []


def test_a_failed_write_leaves_the_old_file_and_nothing_beside_it(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.EIO, "Input/output error")

    (file := tmp_path / "file.json").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="Input/output"):
        folder.write_atomically(file, b"new")
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], b"old")


def test_a_file_held_for_a_moment_is_waited_for(tmp_path, monkeypatch):
    holds, replace = [PermissionError()] * 2, Path.replace

    def held(beside, path):
        if holds:
            raise holds.pop()
        return replace(beside, path)

    monkeypatch.setattr(Path, "replace", held)
    folder.write_atomically(tmp_path / "file.json", b"new")
    assert (tmp_path / "file.json").read_bytes() == b"new"


def test_there_is_one_writer_and_any_number_of_readers(path):
    with Library(path):
        with pytest.raises(InUse, match="in use"):
            Library(path)
        with Library(path, read_only=True) as reader:
            assert florence(reader).sheet == TOUGH
    Library(path).close()


def test_reading_a_library_that_is_not_there_makes_nothing(tmp_path):
    with Library(tmp_path / "none", read_only=True) as library:
        assert library.listed_battles() == library.roster("mud").entries() == []
    assert list(tmp_path.iterdir()) == []


def test_a_file_is_not_a_library(path):
    with pytest.raises(Refused, match="is a file"):
        Library(path / "rosters/gamebook/0001.json")
