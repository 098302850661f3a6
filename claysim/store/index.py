"""What the library held when it was last used: the battles' summaries, as a cache, and the state of each roster file.

Whatever it lacks or has wrong about a battle is read again from the battle's own file. A file that has since gone,
or a roster file that has gone back in time, is reported.
"""

from collections.abc import Mapping
from contextlib import suppress

import msgspec

from claysim.store import battles
from claysim.store.battles import BattleFiles, Summary
from claysim.store.document import Damaged, Document, Unreadable, report_unreadable
from claysim.store.folder import Folder
from claysim.store.layout import INDEX
from claysim.store.problems import FileProblem, ProblemKind


class _BattleEntry(msgspec.Struct):
    fingerprint: str = msgspec.field(name="stamp")
    summary: Summary


class _RosterEntry(msgspec.Struct):
    name: str
    fingerprint: str = ""
    saves: int = 0


class Index:
    def __init__(self, folder: Folder) -> None:
        self.summaries: dict[str, Summary] = {}
        self.changed: list[str] = []  # the battles that changed since the index was written, the earliest first
        self._folder = folder
        self._fingerprints: dict[str, str] = {}
        self._rosters: dict[str, _RosterEntry] = {}
        self._writable, self._was_read = True, False

    def read(self) -> None:
        """Fill `summaries` and `changed`, and report roster files that are missing."""
        stored, rosters = self._stored()
        listed = {battles.file_name(entry.summary.id): entry for entry in stored}
        self._fingerprints = {name: entry.fingerprint for name, entry in listed.items()}
        self.summaries, changed = {}, []
        for name, fingerprint in (on_disk := self._folder.fingerprints(battles.FOLDER)).items():
            if self._fingerprints.get(name) == fingerprint:
                self.summaries[listed[name].summary.id] = listed[name].summary
            elif (summary := self._summary(name)) is not None:
                self.summaries[summary.id] = summary
                changed.append(summary.id)
        self.changed = sorted(changed, key=lambda battle: self.summaries[battle].played)
        self._rosters = {entry.name: entry for entry in rosters}
        if not self._was_read:
            self._was_read = True
            self._report_missing()
            for name in sorted(listed.keys() - on_disk.keys() - {problem.name for problem in self._folder.problems}):
                message = f"{name} is missing. It held {listed[name].summary.title}, whose result stays on the sheets."
                self._folder.report(FileProblem(ProblemKind.MISSING, name, message))

    def rulesets_to_check(self) -> set[str]:
        """Return the rulesets whose roster files, or whose battles' results, changed since the index was written."""
        known = {(entry.name, entry.fingerprint) for entry in self._rosters.values()}
        files = {name.split("/")[1] for name, _ in self._roster_files().items() - known}
        return files | {self.summaries[battle].ruleset for battle in self.changed if self.summaries[battle].results}

    def saves_of(self, name: str) -> int:
        """Return how many times a roster file had been saved when it was last seen."""
        return self._rosters[name].saves if name in self._rosters else 0

    def write(self, saves: Mapping[str, int]) -> None:
        """Save the index, given the count of saves of each roster file that has been read."""
        on_disk = self._folder.fingerprints(battles.FOLDER)
        listed = {
            name: _BattleEntry(on_disk[name], summary)
            for battle, summary in self.summaries.items()
            if (name := battles.file_name(battle)) in on_disk
        }
        fingerprints = {name: entry.fingerprint for name, entry in listed.items()}
        # A missing file stays listed, and so is reported at each start, until it is restored or dismissed.
        rosters = {name: self._rosters[name] for name in self._folder.damaged if name in self._rosters}
        for name, fingerprint in self._roster_files().items():
            rosters[name] = _RosterEntry(name, fingerprint, saves.get(name, self.saves_of(name)))
        if (
            not self._writable
            or self._folder.save_error
            or (fingerprints, rosters) == (self._fingerprints, self._rosters)
        ):
            return
        with suppress(Unreadable), (document := Document(self._folder, INDEX)).saving():
            for table, entries in (("battles", listed), ("rosters", rosters)):
                document.clear(table)
                document.put(table, dict(enumerate(entries.values(), 1)))
        self._fingerprints, self._rosters = fingerprints, rosters

    def _summary(self, name: str) -> Summary | None:
        battle = name.removeprefix(f"{battles.FOLDER}/").removesuffix(".json")
        try:
            summary = BattleFiles(self._folder, battle).summary()
        except Unreadable as error:
            report_unreadable(self._folder, error)
            return None
        if summary.id != battle:
            self._folder.report(FileProblem.conflict_copy(name, battles.file_name(summary.id)))
            return None
        return summary

    def _roster_files(self) -> dict[str, str]:
        folders = map(self._folder.fingerprints, self._folder.folders("rosters"))
        return {name: fingerprint for files in folders for name, fingerprint in files.items()}

    def _report_missing(self) -> None:
        present = self._roster_files()
        # A battle that is new to the index shows that its ruleset had a roster, even if the index never saw one.
        fought = {self.summaries[battle].ruleset for battle in self.changed if self.summaries[battle].sheets}
        for ruleset in fought - {name.split("/")[1] for name in (*present, *self._rosters)}:
            first = f"rosters/{ruleset}/0001.json"
            self._rosters[first] = _RosterEntry(first)
        unreadable = {problem.name for problem in self._folder.problems}
        for name in sorted(self._rosters.keys() - present.keys() - unreadable):
            if not unreadable & {"rosters", name.rpartition("/")[0]}:
                message = f"{name} is missing, so its sheets are not in the roster. A backup may have them."
                self._folder.report(FileProblem(ProblemKind.MISSING, name, message))

    def _stored(self) -> tuple[list[_BattleEntry], list[_RosterEntry]]:
        try:
            document = Document(self._folder, INDEX)
            return document.all("battles", _BattleEntry), document.all("rosters", _RosterEntry)
        except Damaged:
            self._folder.write(INDEX, None)
        except Unreadable:
            self._writable = False
        return [], []
