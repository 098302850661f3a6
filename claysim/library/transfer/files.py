"""Importing files and pasted text, and exporting rosters and battles."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from claysim.errors import Refused, quoted
from claysim.exchange import posts, reading, writing
from claysim.exchange.posts import PostFormat
from claysim.exchange.writing import RosterFormat
from claysim.library import Library
from claysim.library.battles.open_battle import OpenBattle
from claysim.library.battles.post import battle_post
from claysim.library.rosters.roster import Roster
from claysim.library.transfer import previews
from claysim.library.transfer.importing import Existing, Imported, apply_import
from claysim.rulesets import ruleset_named
from claysim.store.backups import Reason
from claysim.store.disk import write_atomically

__all__ = [
    "PostFormat",
    "RosterFormat",
    "export_battle",
    "export_roster",
    "export_template",
    "import_file",
    "import_text",
    "save_as",
]

E = TypeVar("E", bound=StrEnum)


def import_file(
    library: Library,
    path: Path,
    ruleset: str | None = None,
    existing: Existing = Existing.SKIP,
    encoding: str | None = None,
) -> tuple[Roster, Imported]:
    """Import a table, stat blocks or a saved forum thread. The ruleset and encoding are guessed if not given."""
    return _import(library, str(path), lambda: reading.file_source(Path(path), encoding), ruleset, existing)


def import_text(
    library: Library, text: str, ruleset: str | None = None, existing: Existing = Existing.SKIP
) -> tuple[Roster, Imported]:
    """Import a pasted table, or forms as people post them, which are numbered from 1 in place of rows."""
    return _import(library, "The text", lambda: reading.text_source(text), ruleset, existing)


def export_roster(roster: Roster, format: RosterFormat | str) -> bytes:
    sheets = [entry.sheet for entry in roster.entries()]
    return writing.written(roster.ruleset, sheets, _format(RosterFormat, format))


def export_template(ruleset: str, format: RosterFormat | str) -> bytes:
    return writing.template(ruleset_named(ruleset), _format(RosterFormat, format))


def export_battle(battle: OpenBattle, format: PostFormat | str, round: int | None = None) -> str:
    """Return the whole log as a post, or the report of one round."""
    return posts.written(battle_post(battle, round), _format(PostFormat, format))


def save_as(path: Path, content: bytes) -> None:
    """Write a file atomically: one that is already there is replaced whole or not at all."""
    path = Path(path)
    try:
        if path.is_dir():
            raise Refused(f"{path} is a folder. Give the file a name.")
        if not path.parent.is_dir():
            raise Refused(f"{path} was not saved: there is no folder {path.parent}.")
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a pipe or a device, which must not be replaced
            return
        if path.exists():
            path.open("ab").close()  # replacing would pass over a file's being read-only
        write_atomically(path.resolve(), content)
    except OSError as error:
        hint = " Is it read-only, or open in another program?" if isinstance(error, PermissionError) else ""
        raise Refused(f"{path} was not saved: {error.strerror or error}.{hint}") from None


def _format(among: type[E], name: str) -> E:
    try:
        return among(name.casefold())
    except ValueError:
        raise Refused(f"{quoted(name)} is not one of {', '.join(among)}.") from None


def _import(
    library: Library, name: str, read: Callable[[], reading.Source], ruleset: str | None, existing: Existing
) -> tuple[Roster, Imported]:
    chosen = None if ruleset is None else ruleset_named(ruleset)
    with previews.naming(name):
        source = read()
        taken = previews.guessed(source, chosen)
        if chosen is None and existing == Existing.UPDATE:
            taken = previews.for_update(library, source, taken)
        roster = library.roster(taken.ruleset.id)
        imported = previews.preview(library, source, taken, existing)
        if imported.entries and not library.folder.read_only:
            library.backups.make(Reason.IMPORT)
        return roster, apply_import(roster, imported)
