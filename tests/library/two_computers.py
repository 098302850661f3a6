"""Checks that a sheet is its owner's edits plus each finished battle's result, exactly once.

`python -m tests.library.two_computers 10000` takes that many random steps in two libraries: it plays, edits, undoes,
copies files, packs and merges. After each step it compares every sheet with a model. The model takes wounds from the
battles' last scenes, not from their stored results.
"""

import argparse
import random
import shutil
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from claysim.library import Library
from claysim.library.backups import conflict_copies
from claysim.library.battles.lineup import line_up
from claysim.library.transfer import export_library, files, merging
from claysim.library.transfer.importing import Existing
from claysim.store.layout import files_in
from tests.fighters import hero

HEALTH, STEPS_A_PAIR = 5_000, 100
COPY_NAMES = ("{} (conflicted copy)", "{}-LAPTOP", "{}.sync-conflict-20261225-101500-ABCDEFG", "Copy of {}", "{} 2")


class Computer:
    def __init__(self, root):
        self.root, self.library = root, Library(root)
        self.edits = {}  # for each sheet, by how much each of its owner's edits changed its health
        self.copies = {}  # each conflict copy, with its content
        self.old_roster = None

    @property
    def heroes(self):
        return self.library.roster("gamebook")

    def restart(self):
        self.library.close()
        self.library = Library(self.root)

    def sheets(self):
        return {entry.id: entry.sheet for entry in self.heroes.entries()}

    def progress(self):
        records = {each.id: self.library.battles.open(each.id).record for each in self.library.battles.every_summary()}
        return {id: (record.outcome is not None, record.position) for id, record in records.items()}

    def check(self):
        before = self.sheets()
        assert before.keys() == self.edits.keys()
        fought = {id: {} for id in before}
        for summary in self.library.battles.every_summary():
            battle = self.library.battles.open(summary.id)
            own = battle.record.opening.entrants[0]
            wounds = own.sheet["health"] - battle.view().scene.cards[0].health
            fought.get(own.sheet_id, {})[summary.id] = wounds if battle.record.outcome else None
        for entry in self.heroes.entries():
            notes = [note for note in entry.journal if note.battle]
            noted = {note.battle: -sum(each.by for each in note.owed if each.key == "health") for note in notes}
            assert len(noted) == len(notes), "a result is in the journal twice"
            assert {battle: noted.get(battle) for battle in fought[entry.id]} == fought[entry.id]
            # A copy that was kept in a merge also has the wounds of the battles from before it was one.
            assert entry.sheet.health == HEALTH + sum(self.edits[entry.id]) - sum(noted.values())
        assert self.sheets() == before, "opening the battles changed a sheet"
        assert {path: path.read_bytes() for path in self.copies} == self.copies, "a conflict copy was written to"


class TwoComputers:
    def __init__(self, folder, chance):
        self.chance, self.packed = chance, folder / "packed.claysim"
        self.both = [Computer(folder / "desktop"), Computer(folder / "laptop")]
        self.here, self.there = self.both
        self.add()
        self.merge(self.there, self.here)

    def step(self):
        self.here, self.there = self.chance.sample(self.both, 2)
        ways = {self.start: 10, self.play: 25, self.undo: 12, self.edit: 12, self.add: 1, self.bin: 2, self.export: 2}
        ways |= {self.restart: 5, self.copy_a_file: 4, self.settle_a_copy: 3, self.go_back_in_time: 4, self.merge: 10}
        (way,) = self.chance.choices(list(ways), list(ways.values()))
        if not self.here.edits or (way in (self.play, self.undo, self.bin) and not self.here.progress()):
            way = self.start if self.here.edits else self.add
        way()
        self.here.check()
        return way.__name__

    def sheet(self):
        return self.chance.choice(self.here.heroes.entries())

    def battle(self):
        return self.here.library.battles.open(self.chance.choice(self.here.library.battles.every_summary()[:4]).id)

    def add(self):
        sheet = hero(self.chance.choice(["Ann", "Bob"]), health=HEALTH, initial_health=9_999)
        self.here.edits[self.here.heroes.add(sheet).id] = []

    def start(self):
        lineup = line_up(self.here.heroes, [self.sheet().sheet.name, f"Orc 8 {self.chance.choice([2, 4])}"], [], {})
        self.here.library.battles.start(lineup, seed=self.chance.randrange(10**9))

    def play(self):
        self.battle().play_out(actions=self.chance.choice([1, 3, 99]))

    def undo(self):
        battle = self.battle()
        self.chance.choice([battle.undo, battle.undo, battle.redo, lambda: battle.go_back(0)])()

    def edit(self):
        entry, by = self.sheet(), self.chance.choice([-1, 1]) * self.chance.randint(30, 60)
        self.here.heroes.edit(entry.id, "health", str(entry.sheet.health + by))
        self.here.edits[entry.id] = [*self.here.edits[entry.id], by]
        if self.chance.random() < 0.2:
            self.here.heroes.undo()
            self.here.edits[entry.id].append(-by)

    def bin(self):
        self.here.library.battles.set_deleted(self.battle().id, self.chance.random() < 0.6)

    def export(self):
        assert files.export_roster(self.here.heroes, "csv").count(b"\n") > len(self.here.edits)

    def restart(self):
        if self.chance.random() < 0.3:
            self.here.library.close()
            (self.here.root / "index.json").unlink(missing_ok=True)
            self.here.library = Library(self.here.root)
        self.here.restart()

    def copy_a_file(self):
        original = self.here.root / self.chance.choice(sorted(files_in(self.here.root), key=lambda name: name[:3]))
        if original.parent.parent.name != "battles":
            copy = original.with_stem(self.chance.choice(COPY_NAMES).format(original.stem))
            self.here.copies[copy] = shutil.copy(original, copy).read_bytes()
            self.here.restart()
            assert copy.name in " ".join(map(str, self.here.library.folder.problems))

    def settle_a_copy(self):
        for copy in conflict_copies.copies(self.here.library)[:1]:
            # Keeping a roster's copy takes its edits too, which the model follows in `go_back_in_time`.
            the_copy = copy.name.startswith("battles/") and self.chance.random() < 0.5
            conflict_copies.keep(self.here.library, copy, the_copy=the_copy)
            del self.here.copies[self.here.root / copy.name]

    def go_back_in_time(self):
        """Remember the roster file, or put the remembered one back."""
        here, file = self.here, self.here.root / "rosters/gamebook/0001.json"
        if here.old_roster is None:
            here.old_roster = file.read_bytes(), dict(here.edits)
            return
        here.library.close()
        (content, here.edits), here.old_roster = here.old_roster, None
        file.write_bytes(content)
        here.library = Library(here.root)

    def merge(self, here=None, there=None):
        here, there, existing = here or self.here, there or self.there, self.chance.choice([*Existing, Existing.UPDATE])
        export_library.pack(there.library, self.packed)
        ours, theirs, progress = here.sheets(), there.sheets(), (here.progress(), there.progress())
        alike = {id for id in ours.keys() & theirs.keys() if _played(here, id) == _played(there, id)}
        preview = merging.merge(here.library, self.packed, existing, dry_run=True)
        assert here.sheets() == ours
        merged = merging.merge(here.library, self.packed, existing)
        assert preview.items == merged.items
        if str(merged) == "nothing new":
            assert (here.sheets(), here.progress()) == (ours, progress[0])
        best = max if existing == Existing.UPDATE else lambda own, other: own
        both = {id: best(own, progress[1].get(id, own)) for id, own in progress[0].items()}
        assert here.progress() == progress[1] | both
        self._follow_edits(here, there, ours, theirs, existing, alike)

    def _follow_edits(self, here, there, ours, theirs, existing, alike):
        namesakes = {sheet.name: id for id, sheet in ours.items() if id not in theirs}
        renumbered = iter([id for id in here.sheets() if id not in ours and id not in theirs])
        for id, sheet in theirs.items():
            twin = id if id in ours else namesakes.get(sheet.name)
            if id not in ours and id in here.sheets():
                here.edits[id] = there.edits[id]
            elif existing == Existing.UPDATE:
                # The file's edits, and then ours from the first battle that only we have.
                own, now = here.edits[twin], self._edited_by(here, twin) - sum(there.edits[id])
                kept = next((own[at:] for at in range(len(own) + 1) if sum(own[at:]) == now), None)
                assert kept is not None, "an edit was made up or doubled"
                here.edits[twin] = [*there.edits[id], *kept]
            elif existing == Existing.KEEP and twin == id and id not in alike:
                here.edits[next(renumbered)] = there.edits[id]

    @staticmethod
    def _edited_by(computer, id):
        entry = computer.heroes.entry(id)
        wounds = sum(each.by for note in entry.journal for each in note.owed if each.key == "health")
        return entry.sheet.health - HEALTH - wounds


def _played(computer, id):
    entry = computer.heroes.entry(id)
    return entry.sheet, {note.battle: note.lines for note in entry.journal}


def run(steps, seed):
    chance, taken = random.Random(seed), Counter()
    for first in range(0, steps, STEPS_A_PAIR):
        with tempfile.TemporaryDirectory(prefix="claysim-model-") as scratch:
            model = TwoComputers(Path(scratch), chance)
            try:
                taken.update(model.step() for _ in range(min(STEPS_A_PAIR, steps - first)))
            finally:
                for computer in model.both:
                    with suppress(OSError):
                        computer.library.close()
    return taken


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("steps", type=int)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    taken = run(arguments.steps, arguments.seed)
    print(f"{taken.total():,} steps, and every sheet right after each. They were:")
    print(*(f"{count:6,}  {what}" for what, count in taken.most_common()), sep="\n")
