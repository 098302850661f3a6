"""What restoring a backup would change."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from claysim.errors import quoted
from claysim.library import Library
from claysim.library.rosters.edits import AnyEntry
from claysim.rulesets import RULESETS
from claysim.store import battles, campaigns, tournaments
from claysim.store.backups import Backup
from claysim.store.backups.backup_folder import BackupFolder
from claysim.store.document import Document, Unreadable
from claysim.store.folder import Folder
from claysim.store.rosters import RosterFiles


class ChangeKind(StrEnum):
    RETURNS = "Comes back"
    REVERTS = "Changes back"
    LEAVES = "Goes away"
    # In the preview of a merge:
    NEW = "New"
    UPDATED = "Updated"
    DIFFERS = "Yours stays"


@dataclass(frozen=True)
class BackupChange:
    name: str
    kind: str  # a ruleset's name for a sheet, or "Battle" and the like
    change_kind: ChangeKind
    details: tuple[str, ...] = ()  # each from now to then
    sheet: tuple[str, str] | None = None  # its ruleset and id, if it can be restored by itself
    file: str = ""  # the same, for anything else


@dataclass(frozen=True)
class Comparison:
    backup: Backup
    changes: tuple[BackupChange, ...]


def compare(library: Library, backup: Backup) -> Comparison:
    """List what restoring a backup would change. Only the files that differ are read."""
    copies = library.backups.blob_store.copies(backup)
    names = library.backups.differing(copies)
    past = BackupFolder(library.backups.blob_store, {name: copies[name] for name in names if name in copies})
    rulesets = [key for key in RULESETS if any(name.startswith(f"rosters/{key}/") for name in names)]
    changes = [change for key in rulesets for change in _sheets(library, past, key, names)]
    whole = (name for name in names if name.count("/") < 2 or name.startswith(f"{campaigns.FOLDER}/"))
    changes += (_file(library.folder, past, name) for name in whole)
    return Comparison(backup, tuple(changes))


def sheets_in(folder: Folder, ruleset: str) -> dict[str, AnyEntry]:
    return RosterFiles(folder, ruleset, RULESETS[ruleset].sheet).entries


def _sheets(library: Library, past: BackupFolder, ruleset: str, names: list[str]) -> Iterator[BackupChange]:
    roster, then = library.roster(ruleset), sheets_in(past, ruleset)
    now, kind = {entry.id: entry for entry in roster.entries()}, roster.ruleset.name
    for old in then.values():
        new = now.get(old.id)
        if new is None and not old.deleted:
            listed = (key for key, slot in old.sheet.slots().items() if slot.field.listed and key != "name")
            details = tuple(f"{old.sheet.label(key)} {old.sheet.cell(key)}" for key in listed if old.sheet.cell(key))
            yield BackupChange(old.sheet.name, kind, ChangeKind.RETURNS, details, (ruleset, old.id))
        elif new is not None and not old.deleted and (new.sheet, new.journal) != (old.sheet, old.journal):
            yield BackupChange(
                old.sheet.name, kind, ChangeKind.REVERTS, tuple(sheet_details(new, old)), (ruleset, old.id)
            )
    differing = set(names)
    for new in now.values():
        if roster.file_of(new.id) in differing and (new.id not in then or then[new.id].deleted):
            yield BackupChange(new.sheet.name, kind, ChangeKind.LEAVES)


def sheet_details(new: AnyEntry, old: AnyEntry) -> Iterator[str]:
    """Yield each difference between two versions of a sheet in words, from the first to the second."""
    for key, was in old.sheet.cells().items():
        if was != (now := new.sheet.cell(key)):
            yield f"{old.sheet.label(key)} {'changes' if key == 'photo' else f'{_shown(now)} → {_shown(was)}'}"
    if len(new.journal) != len(old.journal):
        yield f"Notes in the journal {len(new.journal)} → {len(old.journal)}"


def _shown(cell: str) -> str:
    return cell if cell.isdecimal() else quoted(cell, 200) if cell else "nothing"


def _file(folder: Folder, past: BackupFolder, name: str) -> BackupChange:
    kind = {battles.FOLDER: "Battle", tournaments.FOLDER: "Tournament"}.get(name.split("/")[0], "File")
    now, then = describe(folder, name), describe(past, name)
    if then is None:
        return BackupChange(name if now is None else now[0], kind, ChangeKind.LEAVES)
    if now is None:
        return BackupChange(then[0], kind, ChangeKind.RETURNS, (then[1],) if then[1] else (), file=name)
    return BackupChange(then[0], kind, ChangeKind.REVERTS, (f"{now[1]} → {then[1]}",) if now[1] != then[1] else ())


def describe(folder: Folder, name: str) -> tuple[str, str] | None:
    """Return a file's title and state in words, or None if it is missing or unreadable."""
    within, _, stem = name.removesuffix(".json").rpartition("/")
    try:
        if folder.read(name) is None:
            return None
        if within == battles.FOLDER:
            summary = battles.BattleFiles(folder, stem).summary()
            return summary.title, "Deleted" if summary.deleted else summary.standing
        Document(folder, name)
        if within == tournaments.FOLDER:
            held = tournaments.TournamentFile(folder, stem)
            return held.head.name, "Deleted" if held.head.deleted else f"Bouts begun: {len(held.fights)}"
        if within.startswith(campaigns.FOLDER):
            value, kind = (
                Document(folder, name).numbered(campaigns.TABLE).get(1, {}),
                stem.partition("-")[0].capitalize(),
            )
            return str(value.get("name") or value.get("title") or kind), ""
    except (OSError, Unreadable):
        return None
    return f"{RULESETS[stem].name} notebook" if stem in RULESETS else stem.capitalize(), ""
