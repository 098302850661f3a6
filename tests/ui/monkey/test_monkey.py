"""For a long run, name the seeds and the steps for each: `CLAYSIM_MONKEY=1-20x1000 pytest tests/ui/monkey`."""

import json
import logging
import os
import random
import re
import shutil

import pytest
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices, QImage

from claysim import dice
from claysim.library import Library
from claysim.library.battles.lineup import sample
from claysim.library.transfer import export_library, files
from claysim.rulesets import RULESETS
from claysim.store.document import FORMAT
from claysim.store.settings import DiceSpeed
from claysim_ui.dialogs.printing import dialog as printing
from claysim_ui.shell.page_registry import PAGES
from tests.garbling import garbled_json
from tests.samples.make_library import SAMPLES
from tests.store.disks import held
from tests.ui.monkey.monkey import Monkey

FIRST, LAST, STEPS = map(int, re.split("[-x]", os.environ.get("CLAYSIM_MONKEY", "0-5x40")))


@pytest.fixture(scope="module")
def things_to_import(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    with Library(tmp_path_factory.mktemp("other")) as other:
        for number, ruleset in enumerate(RULESETS):
            other.battles.start(sample(other.roster(ruleset)), seed=1).play_out(actions=5)
            kind = ("csv", "json", "xlsx")[number % 3]
            (folder / f"{ruleset}.{kind}").write_bytes(files.export_roster(other.roster(ruleset), kind))
        export_library.pack(other, folder / "other.claysim")
    picture = QImage(40, 30, QImage.Format.Format_RGB32)
    picture.fill(0x336699)
    assert picture.save(str(folder / "photo.png"))
    return folder


class Doorstep(QObject):
    @Slot(QUrl)
    def drop(self, url):
        pass


@pytest.fixture(autouse=True)
def _kept_indoors(monkeypatch):
    """It reaches no printer and starts no other program."""
    monkeypatch.setattr(printing.PrintDialog, "_ask_for_printer", lambda self: None)
    doorstep, schemes = Doorstep(), ("file", "http", "https", "mailto")
    for scheme in schemes:
        QDesktopServices.setUrlHandler(scheme, doorstep, "drop")
    yield
    for scheme in schemes:
        QDesktopServices.unsetUrlHandler(scheme)


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_nothing_that_a_user_does_raises_an_error_or_a_qt_warning(user, things_to_import, monkeypatch, caplog, seed):
    seeds = random.Random(seed)
    monkeypatch.setattr(dice, "new_seed", lambda: seeds.randrange(10**9))
    user.sample(list(RULESETS)[seed % len(RULESETS)])
    user.context.change_settings(speed=DiceSpeed.FAST if seed % 2 else DiceSpeed.INSTANT)
    monkey = Monkey(user, seed, shutil.copytree(things_to_import, user.folder.with_name("files")))
    for _ in range(STEPS):
        monkey.step()
    monkey.reopen()
    print("Visited:", *sorted(monkey.visited))
    # asyncio only logs an error that nobody awaited.
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING] == []


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1, 6 if STEPS < 100 else 1))
def test_a_library_with_a_wrong_value_in_every_file_opens_on_every_page(user, seed):
    user.close()
    shutil.rmtree(user.folder)
    shutil.copytree(SAMPLES / f"format-{FORMAT}" / "library", user.folder)
    chance = random.Random(seed)
    for name in sorted(held(user.folder)):
        file = user.folder / name
        file.write_text(json.dumps(garbled_json(json.loads(file.read_bytes()), chance)))
    user.open()
    user.context.change_settings(speed=DiceSpeed.INSTANT, coach=False)
    for page in PAGES:
        user.go(page)
    for ruleset in RULESETS:
        for entry in user.ask(lambda library, key=ruleset: library.roster(key).entries())[:3]:
            user.go("roster", ruleset, (entry.id,))
    for tournament in user.ask(lambda library: library.tournaments.names()):
        user.go("tournament", tournament)
    for summary in user.ask(lambda library: library.listed_battles()):
        user.go("battle", summary.id)
        user.press("Ctrl+Z", "Space")
