"""Kills a Claysim at seeded moments while it plays, edits, imports and restores: `python -m tests.store.kills 1000`.

The victim says what it is about to do, and then what it would have shown as saved. After each kill the library must
open without a notice, hold all that was shown, and have each finished battle's wounds on the sheet exactly once.
"""

import argparse
import multiprocessing
import random
import tempfile
import time
import zlib
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import msgspec

from claysim.library import Library
from claysim.library.backups import restoring
from claysim.library.battles.lineup import line_up, sample
from claysim.library.transfer import export_library, files, merging
from claysim.rulesets import RULESETS
from claysim.store import backups
from claysim.store.backups import Reason
from claysim.store.folder import Folder
from tests.fighters import hero
from tests.store.disks import content_of, held

HEALTH = 9_000
KILLS_A_LIBRARY = 20
MOST_SAID, LONGEST_WAIT = 40, 0.05  # the second in seconds


def played(battle):
    record = battle.record
    steps = msgspec.json.encode(record.steps).replace(b".0", b"")  # a spot at 7 is read back as 7.0
    return record.position, len(record.steps), zlib.crc32(steps)


def florence(library):
    return library.roster("gamebook").by_name()["florence"]


def shown(library):
    battles = {summary.id: played(library.battles.open(summary.id)) for summary in library.listed_battles()}
    return battles | {"notes": florence(library).sheet.notes, "armies": len(library.roster("warlord").entries())}


class Victim:
    def __init__(self, root, archive, seed, pipe):
        self.root, self.archive, self.chance, self.pipe = root, archive, random.Random(seed), pipe
        backups.EVERY = timedelta(0)
        self.doing("open")
        self.open()
        ways = {self.play: 30, self.undo: 8, self.start: 5, self.edit: 10, self.back_up: 3, self.reopen: 1}
        ways |= {self.import_rows: 2, self.import_library: 0.5, self.restore: 1, self.restore_sheet: 1}
        while True:
            saved = self.chance.choices(list(ways), list(ways.values()))[0]()
            assert not self.library.folder.save_error
            pipe.send(("saved", saved or {}))

    def doing(self, what, *details):
        self.pipe.send((what, *details))

    def open(self):
        self.library = Library(self.root)
        self.library.backups.watch()

    def reopen(self):
        self.doing("open")
        self.library.close()
        self.open()

    def battle(self):
        # Only the latest few, so that each is finished, undone and finished again.
        return self.library.battles.open(self.chance.choice(self.library.listed_battles()[:3]).id)

    def start(self):
        roster = self.library.roster(self.chance.choice([*RULESETS, *["gamebook"] * 12]))
        foe = f"Orc 7 {self.chance.choice([2, 2, 4, 30])}"
        lineup = line_up(roster, ["Florence", foe], [], {}) if roster.ruleset.id == "gamebook" else sample(roster)
        self.doing("start")
        battle = self.library.battles.start(lineup, seed=self.chance.randrange(10**9))
        return {battle.id: played(battle), "armies": len(self.library.roster("warlord").entries())}

    def play(self):
        battle = self.battle()
        self.doing("play", battle.id)
        battle.play_out(actions=self.chance.choice([1, 1, 1, 5, 40]))
        return {battle.id: played(battle)}

    def undo(self):
        battle = self.battle()
        self.doing("undo", battle.id)
        self.chance.choice([battle.undo, battle.undo, battle.redo, lambda: battle.go_back(5)])()
        return {battle.id: played(battle)}

    def edit(self):
        self.doing("edit", notes := f"Note {self.chance.random()}")
        self.library.roster("gamebook").edit(florence(self.library).id, "notes", notes)
        return {"notes": notes}

    def import_rows(self):
        self.doing("import")
        rows = (f"Land {self.chance.random()},4" for _ in range(self.chance.choice([3, 250])))
        roster, _ = files.import_text(self.library, "\n".join(["name,armies", *rows]), "warlord")
        return {"armies": len(roster.entries())}

    def import_library(self):
        self.doing("import")
        merging.merge(self.library, self.archive)
        return shown(self.library)

    def back_up(self):
        self.doing("back up")
        if self.library.backups.work(0.002):
            self.library.backups.begin()

    def restore_sheet(self):
        backup, sheet = self.chance.choice(self.library.backups.all()), florence(self.library).id
        self.doing("restore a sheet")
        return {"notes": restoring.restore_sheet(self.library, backup, "gamebook", sheet).sheet.notes}

    def restore(self):
        self.library.backups.work()
        backup = self.chance.choice(self.library.backups.all())
        self.doing("restore", held(self.root), content_of(self.library, backup))
        self.library.backups.restore(backup)
        self.library.close()
        self.open()
        self.pipe.send(("replaced", shown(self.library)))


def kill_one(root, archive, chance, ledger):
    """Returns what the victim was in the middle of."""
    context = multiprocessing.get_context("fork" if "fork" in multiprocessing.get_all_start_methods() else "spawn")
    hearing, telling = context.Pipe(duplex=False)
    victim = context.Process(target=Victim, args=(root, archive, chance.random(), telling))
    victim.start()
    telling.close()
    with hearing:
        try:
            # Counting what it says, not seconds, lets it get as far on a busy machine as on an idle one.
            said = [hearing.recv() for _ in range(chance.randint(1, MOST_SAID))]
            time.sleep(LONGEST_WAIT * 0.01 ** chance.random())
            assert victim.is_alive(), "it died by itself"
        finally:
            victim.kill()
            victim.join()
        with suppress(EOFError, OSError):
            while True:
                said.append(hearing.recv())
    for what, *details in said:
        if what == "replaced":
            ledger.clear()
        if what in ("saved", "replaced"):
            ledger |= details[0]
    return ("nothing",) if said[-1][0] in ("saved", "replaced") else said[-1]


def check(root, ledger, what, *details):
    """Returns what is there now."""
    if what == "restore":
        Folder(root).close()
        assert held(root) in details, "half of a restore"
        ledger = ledger if held(root) == details[0] else {}
    with Library(root) as library:
        now = shown(library)
        for key, was in ledger.items():
            assert key in now, f"{key} is missing"
            assert now[key] == was or _was_changing(key, was, now[key], what, *details), (key, was, now[key])
        _check_wounds(library)
        for backup in library.backups.all()[:2]:
            assert content_of(library, backup)
        for ruleset in RULESETS:
            library.roster(ruleset)
        assert library.folder.problems == []
    return now


def _was_changing(key, was, now, what, *details):
    match what:
        case "play" if key == details[0]:
            return now[0] > was[0]
        case "undo" if key == details[0]:
            return now[1:] == was[1:]
        case "edit":
            return (key, now) == ("notes", details[0])
        case "import" | "start":
            return key == "armies" and now > was
    return (what, key) == ("restore a sheet", "notes")


def _check_wounds(library):
    wounds, entry = {}, florence(library)
    for summary in library.listed_battles():
        if summary.finished and entry.id in summary.sheets:
            battle = library.battles.open(summary.id)
            wounds[summary.id] = battle.record.opening.entrants[0].sheet["health"] - battle.view().scene.cards[0].health
    assert entry.sheet.health == HEALTH - sum(wounds.values()), "a wound was lost or doubled"
    assert Counter(note.battle for note in entry.journal) == Counter(wounds.keys())


def begin(root):
    with Library(root) as library:
        library.roster("gamebook").add(hero(health=HEALTH))
        library.battles.start(line_up(library.roster("gamebook"), ["Florence", "Orc 7 4"], [], {}), seed=1)
        library.backups.make(Reason.ASKED)
        return shown(library)


def run(kills, seed):
    chance, struck = random.Random(seed), Counter()
    for first in range(0, kills, KILLS_A_LIBRARY):
        with tempfile.TemporaryDirectory(prefix="claysim-kills-") as scratch:
            root, archive = Path(scratch, "library"), Path(scratch, "other.claysim")
            with Library(Path(scratch, "other")) as other:
                other.battles.fight(line_up(other.roster("mud"), ["Mud1", "Mud2"], [], {"hit_points": "400"}), seed=1)
                export_library.pack(other, archive)
            ledger = begin(root)
            for _ in range(min(KILLS_A_LIBRARY, kills - first)):
                doing = kill_one(root, archive, chance, ledger)
                ledger = check(root, ledger, *doing)
                struck[doing[0]] += 1
    return struck


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kills", type=int)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    struck = run(arguments.kills, arguments.seed)
    print(f"{struck.total():,} kills, and nothing lost. What each cut short:")
    print(*(f"{count:6,}  {what}" for what, count in struck.most_common()), sep="\n")
