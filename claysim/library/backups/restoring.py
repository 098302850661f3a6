"""Restoring one sheet or file from a backup. For a whole backup, see `Backups.restore`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.backups.comparing import sheets_in
from claysim.library.rosters.edits import AnyEntry
from claysim.library.rosters.results import with_result, with_results_of
from claysim.library.rosters.roster import free_name, name_key
from claysim.rulesets import RULESETS
from claysim.store import battles, transaction
from claysim.store.backups import Backup
from claysim.store.backups.backup_folder import BackupFolder
from claysim.store.backups.blob_store import Copy
from claysim.store.document import Document
from claysim.store.folder import Folder
from claysim.store.rosters import RosterFiles


@dataclass(frozen=True)
class Remedy:
    """The latest backup that has a sound copy of a damaged file."""

    name: str
    backup: Backup


def restore_sheet(library: Library, backup: Backup, ruleset: str, sheet_id: str) -> AnyEntry:
    """Restore one sheet, as an edit that can be undone. Battles are not restored, so their wounds stay."""
    old = sheets_in(_past(library, backup), ruleset).get(sheet_id)
    if old is None:
        raise Refused("That backup does not have the sheet.")
    library.backups.before_restoring(backup)
    if library.roster(ruleset).file_of(sheet_id):
        # The backup may be from a line of play that another restore has since taken back.
        known = {note.battle for note in library.roster(ruleset).entry(sheet_id).journal}
        for battle in (note.battle for note in old.journal if note.battle and note.battle not in known):
            old = with_result(old, battle, None)
    bring_back(library, ruleset, [old.but(deleted=False, binned=False)], f"Restore {old.sheet.name}")
    return library.roster(ruleset).entry(sheet_id)


def remedy(library: Library, name: str) -> Remedy | None:
    """Find the backup that can repair a file. None if no backup has it, or nothing is missing any more."""
    tried: list[dict[str, str]] = []
    for backup in library.backups.all():
        with suppress(Refused):
            copies = _copies_of(name, library.backups.blob_store.copies(backup))
            if name in copies and (digests := {key: copy.digest for key, copy in copies.items()}) not in tried:
                tried.append(digests)
                past = BackupFolder(library.backups.blob_store, copies)
                check_readable(past, name)
                wanted = _lost(library, past, name) if ruleset_of(name) else name in library.backups.differing(copies)
                return Remedy(name, backup) if wanted or (battle_of(name) and _is_broken(library, name)) else None
    return None


def restore_file(library: Library, backup: Backup, name: str) -> None:
    """Restore one file, or a roster file's missing sheets. After any but a roster's, open the library again."""
    copies = _copies_of(name, library.backups.blob_store.copies(backup))
    past = BackupFolder(library.backups.blob_store, copies)
    if name not in copies:
        raise Refused(f"That backup does not have {name}.")
    check_readable(past, name)
    library.backups.before_restoring(backup)
    if ruleset := ruleset_of(name):
        bring_back(library, ruleset, _lost(library, past, name), "Restore from a backup")
        library.dismiss([name])
        return
    try:
        transaction.commit(library.folder.root, ((each, past.read(each) or b"") for each in copies))
    except OSError as error:
        raise Refused(f"{name} was not restored: {error.strerror or error}. Nothing was changed.") from None
    transaction.finish(library.folder.root)
    library.folder.dismiss([name])
    library.reload()


def battle_of(name: str) -> str:
    within, _, rest = name.partition("/")
    return rest.partition("/")[0].removesuffix(".json") if within == battles.FOLDER else ""


def ruleset_of(name: str) -> str:
    return name.split("/")[1] if name.startswith("rosters/") and name.split("/")[1] in RULESETS else ""


def _past(library: Library, backup: Backup) -> BackupFolder:
    return BackupFolder(library.backups.blob_store, library.backups.blob_store.copies(backup))


def _copies_of(name: str, copies: dict[str, Copy]) -> dict[str, Copy]:
    """Return the backup's copy of a file, and for a battle the copies of all its files."""
    battle = battle_of(name)
    return {each: copy for each, copy in copies.items() if each == name or (battle and battle_of(each) == battle)}


def check_readable(past: Folder, name: str) -> None:
    """Refuse unless a folder has a sound version of a file."""
    if battle := battle_of(name):
        battles.BattleFiles(past, battle).load()
    elif ruleset := ruleset_of(name):
        sheets_in(past, ruleset)
    else:
        Document(past, name)
    if past.problems:
        raise Refused(str(past.problems[0]))


def _is_broken(library: Library, name: str) -> bool:
    with suppress(Refused):
        battles.BattleFiles(library.folder, battle_of(name)).load()
        return False
    return True


def _lost(library: Library, past: BackupFolder, name: str) -> list[AnyEntry]:
    """Return the backup's sheets that the roster lacks, and those that are later than an outdated file's."""
    roster = library.roster(ruleset_of(name))
    files = RosterFiles(past, roster.ruleset.id, roster.ruleset.sheet)
    later = name in roster.outdated and files.saves.get(name, 0) > roster.outdated[name]

    def is_lost(old: AnyEntry) -> bool:
        if not roster.file_of(old.id):
            return later or name not in roster.outdated
        return later and with_results_of(now := roster.entry(old.id), old).sheet != now.sheet

    return list(filter(is_lost, files.entries.values()))


def bring_back(library: Library, ruleset: str, olds: Sequence[AnyEntry], label: str) -> None:
    """Save other versions of sheets as one edit. Each keeps the result of every battle, exactly once."""
    roster = library.roster(ruleset)
    lost = {old.id for old in olds if not roster.file_of(old.id)}
    ids = {old.id for old in olds}
    taken = {key for key, entry in roster.by_name().items() if entry.id not in ids}
    entries = []
    for old in olds:
        entry = old if old.id in lost else with_results_of(roster.entry(old.id), old)
        entries.append(entry.but(sheet=entry.sheet.but(name=free_name(entry.sheet.name, taken))))
        taken.add(name_key(entries[-1].sheet.name))
    roster.put(label, entries)
    roster.write_back(library.battles.every_summary())
