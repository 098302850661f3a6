"""A double-clicked library file reaches the window by whichever way the system sends it."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from claysim.library import Library
from claysim.library.transfer import export_library
from claysim_ui.app import accept_files
from claysim_ui.shell import single_instance
from tests.fighters import hero
from tests.ui.driving import wait_until

# Starts Claysim with no standard streams, as Windows does, and writes down the first dialog that shows.
WATCHED = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QDialog
from claysim_ui import app, main

way, file, seen = sys.argv[1:]

class Watched(app.Application):
    def __init__(self):
        super().__init__()
        if way == "event":
            self.sendEvent(self, QFileOpenEvent(file))
        QTimer(self, interval=20, timeout=self.look).start()

    def look(self):
        for dialog in self.topLevelWidgets():
            if isinstance(dialog, QDialog) and dialog.isVisible() and "Reading" not in dialog.summary.text():
                Path(seen).write_text(dialog.windowTitle() + dialog.summary.text(), encoding="utf-8")
                dialog.close()
                dialog.parent().close()

app.Application, sys.stdout, sys.stderr = Watched, None, None
sys.argv[1:] = ["--data", seen + "-library", *[file] * (way == "argument")]
main.main()
"""


@pytest.fixture
def parcel(tmp_path):
    path, library = tmp_path / "鹅 & Zoë's.claysim", Library(tmp_path / "theirs")
    library.roster("gamebook").add(hero())
    export_library.pack(library, path)
    library.close()
    return path


@pytest.mark.parametrize("way", ["argument", "event"])
def test_a_file_that_starts_claysim_is_offered_for_import(way, parcel, tmp_path):
    seen = tmp_path / "seen"
    subprocess.run([sys.executable, "-c", WATCHED, way, parcel, seen], check=True, timeout=120)
    assert parcel.name in seen.read_text(encoding="utf-8")
    assert "It brings 1 sheet" in seen.read_text(encoding="utf-8")


def test_a_second_claysim_hands_its_file_to_the_first(user, parcel):
    accept_files(user.window)
    command = [sys.executable, "-P", "-m", "claysim_ui", "--data", user.folder, parcel.name]
    with ThreadPoolExecutor() as beside:
        second = beside.submit(subprocess.run, command, cwd=parcel.parent, timeout=120)
        wait_until(second.done, 120)
    user.wait()
    user.click("Import")
    assert second.result().returncode == 0
    assert [entry.sheet for entry in user.ask(lambda library: library.roster("gamebook").entries())] == [hero()]
    assert list(user.folder.glob("*.knock*")) == []


def test_a_file_that_is_gone_is_named(user, tmp_path):
    accept_files(user.window)
    with ThreadPoolExecutor() as beside:
        wait_until(beside.submit(single_instance.ask_running_instance, user.folder, tmp_path / "Gone.claysim").done)
    user.wait()
    assert "Gone.claysim" in user.dialog.problem.text()
    assert not user.dialog.yes.isEnabled()


def test_a_request_that_nobody_answers_leaves_no_note(tmp_path, monkeypatch):
    monkeypatch.setattr(single_instance, "_TIMEOUT", 0.05)
    assert not single_instance.ask_running_instance(tmp_path, tmp_path / "theirs.claysim")
    assert list(tmp_path.iterdir()) == []
