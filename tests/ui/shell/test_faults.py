"""What the window says when the system itself refuses."""

import asyncio
import multiprocessing
import os
import sys
import threading

import pytest
from PySide6.QtWidgets import QApplication

from claysim.analysis.process_pool import SHARED_POOL
from claysim.library import Library
from claysim.store.backups import Reason
from claysim.store.settings import DiceSpeed
from claysim_ui import app
from claysim_ui.core.background import in_solver
from claysim_ui.dialogs.backups.restoring import restore_all
from claysim_ui.kit.dialogs import Message
from claysim_ui.shell.window import Window
from tests.store.disks import forbidden, full_disk, held, public_folder
from tests.ui.driving import User, finish, wait_until


@pytest.mark.parametrize("fault", [lambda _: full_disk(), forbidden], ids=["full", "read-only"])
def test_it_opens_on_a_disk_that_refuses_and_saves_once_that_is_mended(qt_loop, qtbot, fault):
    with public_folder() as folder:
        user = User(folder)
        user.context.change_settings(speed=DiceSpeed.INSTANT, coach=False)
        user.sample("mud")
        user.press("Space")
        user.close()
        before = held(folder)
        with fault(folder):
            user.open()
            user.press("Space", "Space")
            said = user.window.warnings.words.text()
        assert (said.startswith("Could not save"), "kept in memory" in said, held(folder)) == (True, True, before)
        played = user.log
        user.window.warnings.retry()
        user.wait()
        user.restart()
        assert (user.log, user.window.warnings.isVisible()) == (played, False)
        user.close()


def test_the_coach_goes_on_when_its_process_dies(user):
    SHARED_POOL.close()  # an earlier test may have started it
    user.sample("gamebook")
    pid = finish(in_solver(os.getpid))
    solver = next(child for child in multiprocessing.active_children() if child.pid == pid)
    solver.kill()
    solver.join()
    user.press("A")
    user.sample("mud")
    assert (user.remarks, user.dialog, finish(in_solver(os.getpid)) != pid) == ([], None, True)


def test_an_error_before_the_window_is_ready_is_told_and_logged(qt_loop, qtbot, tmp_path, monkeypatch):
    def shown():
        return [each for each in QApplication.topLevelWidgets() if isinstance(each, Message) and each.isVisible()]

    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(Window, "build", lambda *_: 1 / 0)
    playing = asyncio.ensure_future(app._run_until_quit(tmp_path, None))
    wait_until(shown)
    assert "errors.log" in shown()[0].text.text()
    shown()[0].reject()
    wait_until(playing.done)
    assert (playing.result(), "ZeroDivisionError" in (tmp_path / "errors.log").read_text(encoding="utf-8")) == (1, True)


def test_the_app_opens_its_window_again_after_a_restore(qt_loop, qtbot, tmp_path, monkeypatch):
    def windows():
        shown = (each for each in QApplication.topLevelWidgets() if isinstance(each, Window) and each.isVisible())
        return [each for each in shown if each.built and not each.context.busy]

    with Library(tmp_path) as library:
        backup = library.backups.make(Reason.ASKED)
        library.dice.roll("d6")
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    playing = asyncio.ensure_future(app._run_until_quit(tmp_path, None))
    wait_until(windows)
    (first,) = windows()
    first.context.spawn(restore_all(first.context, backup))
    wait_until(lambda: any(each is not first and each.toast.isVisible() for each in windows()))
    (second,) = windows()
    assert (second.toast.offer.text(), (tmp_path / "dice.json").exists()) == ("Undo", False)
    second.close()
    wait_until(playing.done)
    assert playing.result() == 0


def test_an_error_in_work_that_nobody_waits_for_any_more_is_still_told(user):
    gate = threading.Event()
    job = user.context.spawn(user.context.call(lambda library: gate.wait() / 0))
    job.cancel()
    user.wait()
    gate.set()
    wait_until(lambda: user.errors)
    assert isinstance(user.errors.pop(), ZeroDivisionError)


@pytest.mark.parametrize("size", [0, -1, 10**30])
def test_a_text_size_that_nobody_could_read_is_set_aside(user, size):
    user.close()
    file = user.folder / "settings.json"
    file.write_bytes(file.read_bytes().replace(b'"text_size":100', b'"text_size":%d' % size))
    user.open()
    assert (user.context.settings.text_size, "settings.json" in user.window.warnings.words.text()) == (100, True)
