"""What merging another library into this one would do. Nothing here changes either."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.backups.comparing import ChangeKind, describe, sheet_details
from claysim.library.changes import SETTINGS
from claysim.library.rosters.edits import AnyEntry
from claysim.library.rosters.results import with_play_of, with_summaries
from claysim.library.rosters.roster import free_name, name_key, new_id
from claysim.library.transfer.importing import Existing, Imported
from claysim.library.transfer.joining import Join
from claysim.rulesets import RULESETS
from claysim.sheets.difference import to_plain
from claysim.store import archive, battles, campaigns, tournaments
from claysim.store.battles import Summary
from claysim.store.document import encoded, opened

_QUOTED_ID = re.compile(rb'"([0-9a-f]{10})"')


@dataclass(frozen=True)
class MergeItem:
    """One thing in the other library that is new, or that differs from ours."""

    name: str
    kind: str  # "sheet", "battle", "tournament" or "other item"
    is_new: bool
    taken: bool  # whether the merge changes anything here for it
    details: tuple[str, ...] = ()

    @property
    def change_kind(self) -> ChangeKind:
        return ChangeKind.NEW if self.is_new else ChangeKind.UPDATED if self.taken else ChangeKind.DIFFERS

    def __str__(self) -> str:
        return f"{self.change_kind}: {self.name} ({self.kind}). {'; '.join(self.details)}".strip()


class MergePlan:
    def __init__(self, library: Library, other: Library, existing: Existing) -> None:
        self.items: list[MergeItem] = []
        self.files: dict[str, bytes | None] = {}  # to write, or with None to remove
        self.sheets: dict[str, Imported] = {}  # by ruleset
        self._library, self._other, self._existing = library, other, existing
        self._ids: dict[str, str] = {}  # of their sheets that take another id here
        self._arriving = list(self._further_battles())
        for ruleset in RULESETS:
            self.sheets[ruleset] = self._plan_sheets(ruleset)
        for summary in self._arriving:
            self._take_whole(battles.file_name(summary.id))
        self._plan_tournaments()
        for name in archive.names_in(other.folder):
            if "/" not in name or name.startswith(f"{campaigns.FOLDER}/"):
                self._join(name)
            elif name.startswith("rosters/") and name.split("/")[1] not in RULESETS:
                self._plan_missing_ruleset(name)
        self.items.sort(key=lambda item: item.kind != "sheet")

    def _further_battles(self) -> Iterator[Summary]:
        """Yield their battles that are new, and with `UPDATE` those that they have played further."""
        listed = {summary.id for summary in self._other.listed_battles()}
        for theirs in self._other.battles.every_summary():
            ours = self._library.battles.summary(theirs.id)
            if ours is None and self._library.folder.read(battles.file_name(theirs.id)) is None:
                if theirs.id in listed or theirs.deleted:
                    self.items.append(MergeItem(theirs.title, "battle", True, True, (theirs.standing,)))
                yield theirs
            elif ours is not None and ours.played != theirs.played:
                here, there = (_battle_progress(each, theirs.id) for each in (self._library, self._other))
                taken = self._existing == Existing.UPDATE and there > here
                if here != there or ours.standing != theirs.standing:
                    details = f"here {ours.standing}", f"in the file {theirs.standing}"
                    self.items.append(MergeItem(ours.title, "battle", False, taken, details))
                if taken:
                    yield theirs

    def _plan_sheets(self, ruleset: str) -> Imported:
        roster, theirs = self._library.roster(ruleset), self._other.roster(ruleset)
        by_id, by_name = {entry.id: entry for entry in (*roster.bin(), *roster.entries())}, roster.by_name()
        their_ids = {entry.id for entry in theirs.entries()}
        namesakes = {key: entry for key, entry in by_name.items() if entry.id not in their_ids}
        taken: list[AnyEntry] = []
        skipped: list[AnyEntry] = []
        for entry in theirs.entries():
            twin = by_id.get(entry.id) or namesakes.get(name_key(entry.sheet.name))
            new = entry if twin is None else self._version_to_take(twin, entry)
            if new is None:
                assert twin is not None
                skipped.append(twin)
                continue
            if twin is not None and twin.id == new.id and not twin.deleted:
                by_name.pop(name_key(twin.sheet.name), None)
            new = new.but(sheet=new.sheet.but(name=free_name(new.sheet.name, by_name)))
            by_name[name_key(new.sheet.name)] = new
            taken.append(new)
            if twin is None or twin.id != new.id:
                self.items.append(MergeItem(new.sheet.name, "sheet", True, True))
        for entry in theirs.bin():
            if entry.id not in by_id:
                taken.append(entry)
                self.items.append(MergeItem(entry.sheet.name, "sheet", True, True, ("in the bin",)))
        return Imported(tuple(taken), tuple(skipped), ())

    def _version_to_take(self, ours: AnyEntry, theirs: AnyEntry) -> AnyEntry | None:
        """Return what to save for a sheet that both libraries have, or None to leave ours."""
        if _same(ours, theirs):
            return None
        if self._existing == Existing.KEEP:
            self._ids[theirs.id] = new_id() if theirs.id == ours.id else theirs.id
            return theirs.but(id=self._ids[theirs.id])
        update = self._existing == Existing.UPDATE
        arriving = self._arriving_for(theirs.id, ours.id) if update or theirs.id == ours.id else []
        present = (each for each in reversed(self._library.battles.every_summary()) if ours.id in each.results)
        battles = {summary.id: summary for summary in (*present, *arriving)}.values()
        updated = with_summaries(with_play_of(ours, theirs.but(id=ours.id)), battles)
        after = updated if update else with_summaries(ours, arriving)
        details = list(sheet_details(ours, after))
        if not _same(after, updated):
            details.append(f"skipped: {', '.join(sheet_details(after, updated)) or 'its being out of the bin'}")
        if details or not _same(ours, after):
            self.items.append(MergeItem(ours.sheet.name, "sheet", False, not _same(ours, after), tuple(details)))
        if update:
            self._ids[theirs.id] = ours.id
        return updated if update and not _same(ours, updated) else None

    def _arriving_for(self, their_id: str, our_id: str) -> list[Summary]:
        fought = (summary for summary in reversed(self._arriving) if their_id in summary.results)
        return [msgspec.structs.replace(each, results={our_id: each.results[their_id]}) for each in fought]

    def _plan_tournaments(self) -> None:
        ours = {each.id: each for each in tournaments.stored(self._library.folder)}
        for theirs in tournaments.stored(self._other.folder):
            name = tournaments.file_name(theirs.id)
            if self._library.folder.read(name) is None:
                self.items.append(MergeItem(theirs.head.name, "tournament", True, True))
                self._take_whole(name)
            elif theirs.id in ours:
                here, there = (_tournament_progress(each, theirs.id) for each in (self._library, self._other))
                taken = self._existing == Existing.UPDATE and there[:3] > here[:3]
                if here != there:
                    details = f"bouts decided here {here[0]}", f"in the file {there[0]}"
                    self.items.append(MergeItem(ours[theirs.id].head.name, "tournament", False, taken, details))
                if taken:
                    self._take_whole(name)

    def _plan_missing_ruleset(self, name: str) -> None:
        if (ours := self._library.folder.read(name)) != self._other.folder.read(name):
            details = (f"its ruleset, {name.split('/')[1]}, is not installed",)
            self.items.append(MergeItem(name, "other item", ours is None, ours is None, details))
            if ours is None:
                self._take_whole(name)

    def _take_whole(self, name: str) -> None:
        self.files |= dict.fromkeys(archive.with_chunks(self._library.folder, name)[:-1])
        for each, content in archive.contents(self._other.folder, archive.with_chunks(self._other.folder, name)):
            self.files[each] = self._with_our_ids(content)

    def _with_our_ids(self, content: bytes) -> bytes:
        """Make a file refer to their sheets by the ids that those have here."""
        return _QUOTED_ID.sub(lambda id: b'"%s"' % self._ids.get(id[1].decode(), id[1].decode()).encode(), content)

    def _join(self, name: str) -> None:
        table = campaigns.TABLE if "/" in name else name.removesuffix(".json")
        ours, theirs = opened(self._library.folder, name), opened(self._other.folder, name)
        if ours is None or theirs is None or not (stored := theirs.numbered(table).get(1)):
            return
        own = to_plain(ours.numbered(table).get(1, {}))
        value = msgspec.json.decode(self._with_our_ids(msgspec.json.encode(stored)))
        title = (describe(self._other.folder, name) or (name, ""))[0]
        if table == SETTINGS:
            # The rest of the settings belong to one computer.
            title, value = "House rules", {"house_rules": rules} if (rules := value.get("house_rules")) else {}
        join = Join(update=self._existing == Existing.UPDATE)
        if (joined := join(own, value, title)) != own:
            self.files[name] = encoded({table: {"1": joined}})
        self.items += (MergeItem(each, "other item", True, True) for each in dict.fromkeys(join.new))
        taken = self._existing == Existing.UPDATE
        self.items += (MergeItem(each, "other item", False, taken) for each in dict.fromkeys(join.differing))


def _same(ours: AnyEntry, theirs: AnyEntry) -> bool:
    def content(entry: AnyEntry) -> object:
        return entry.sheet, entry.deleted, {note.battle or note.when: note.lines for note in entry.journal}

    return content(ours) == content(theirs)


def _battle_progress(library: Library, battle: str) -> tuple[bool, int]:
    """Return how far a battle has been played: a finished one is further than any unfinished one."""
    try:
        record = library.battles.open(battle).record
    except Refused:
        return False, 0
    return record.outcome is not None, record.position


def _tournament_progress(library: Library, tournament: str) -> tuple[int, int, int, str, list[int | None]]:
    view = library.tournaments.open(tournament).view()
    fought = [bout for bout in view.bouts if bout.fights]
    changes = (not view.awaits_word) + sum(bool(each.joined) + bool(each.left) for each in view.entrants)
    return view.played, len(fought), changes, view.head.name, [bout.winner for bout in fought]
