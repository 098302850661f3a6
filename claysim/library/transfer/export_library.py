"""Exporting a library, or part of it, as one archive."""

import tempfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from claysim.library import Library
from claysim.library.changes import campaign_topic
from claysim.rulesets import RULESETS
from claysim.store import archive, battles, tournaments
from claysim.store.archive import EXTENSION as EXTENSION
from claysim.store.folder import Folder
from claysim.store.rosters import RosterFiles


@dataclass(frozen=True)
class ExportSelection:
    rulesets: Collection[str]
    battles: bool = True  # and tournaments
    sheets: Collection[str] | None = None  # by id, if not all; only their battles go with them


def pack(library: Library, path: Path, part: ExportSelection | None = None) -> None:
    """Write an archive. If a roster that belongs in it cannot be read, refuse, and leave any old file as it is."""
    library.require_whole(RULESETS if part is None else part.rulesets, Path(path).name)
    if part is None:
        pack_as_it_is(library, path)
    else:
        archive.pack(path, _files_of(library, part))


def pack_as_it_is(library: Library, path: Path) -> None:
    """Write all the files to an archive, including those that could not be saved in the library's own folder."""
    archive.pack(path, archive.contents(library.folder, archive.names_in(library.folder)))


def _files_of(library: Library, part: ExportSelection) -> Iterator[tuple[str, bytes]]:
    with tempfile.TemporaryDirectory(prefix="claysim-") as scratch:
        rosters = Folder(Path(scratch))
        for roster in map(library.roster, part.rulesets):
            entries = (entry for entry in roster.entries() if part.sheets is None or entry.id in part.sheets)
            RosterFiles(rosters, roster.ruleset.id, roster.ruleset.sheet).put(entries)
        rosters.close()
        yield from archive.contents(rosters, archive.names_in(rosters))
    folder = library.folder
    if part.sheets is None:
        for ruleset in part.rulesets:
            yield from archive.contents(folder, (f"{ruleset}.json", *folder.fingerprints(campaign_topic(ruleset))))
    if not part.battles:
        return
    for summary in library.listed_battles():
        if summary.ruleset in part.rulesets and (part.sheets is None or summary.sheets.keys() & set(part.sheets)):
            yield from archive.contents(folder, archive.with_chunks(folder, battles.file_name(summary.id)))
    if part.sheets is None:
        held = (each for each in tournaments.stored(folder) if each.head.ruleset in part.rulesets)
        for name in (tournaments.file_name(each.id) for each in held if not each.head.deleted):
            yield from archive.contents(folder, archive.with_chunks(folder, name))
