"""The `backup`, `backups` and `restore` commands."""

from typing import Annotated

import typer

from claysim.cli import console
from claysim.cli.library_access import opened
from claysim.errors import Refused, quoted
from claysim.library.backups import restoring
from claysim.library.backups.comparing import BackupChange, compare
from claysim.library.rosters.roster import name_key
from claysim.store.backups import Reason

Id = Annotated[str, typer.Argument(metavar="BACKUP", help="Its id, or enough of the start of it.")]


def backup(context: typer.Context) -> None:
    """Back up the library now, and print the backup's id."""
    with opened(context, read_only=False) as library, console.working("Backing up"):
        made = library.backups.make(Reason.ASKED)
    console.say(made.id)


def backups(context: typer.Context, as_json: console.AsJson = False) -> None:
    """List the backups, the latest first."""
    with opened(context, read_only=True) as library:
        found = library.backups.all()
    if as_json:
        console.say_json([{"backup": each.id, "when": each.when.isoformat(), "reason": each.reason} for each in found])
    elif found:
        console.say_table([[each.id, f"{each.when.astimezone():%Y-%m-%d %H:%M}", each.reason.label] for each in found])
    else:
        console.say("There are no backups yet.")


def restore(
    context: typer.Context,
    id: Id,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="Only this sheet, as the backup names it.")] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Only say what would change.")] = False,
) -> None:
    """Put the library back as it was. The present is backed up first."""
    with opened(context, read_only=preview) as library, console.working("Restoring"):
        wanted = library.backups.named(id)
        changes = compare(library, wanted).changes if preview or sheet is not None else ()
        if sheet is not None:
            changes = (_the_sheet(changes, sheet),)
        if preview:
            told = [f"{c.change_kind}: {c.name} ({c.kind}). {'; '.join(c.details)}".strip() for c in changes]
        elif changes and changes[0].sheet is not None:
            told = [f"Restored {restoring.restore_sheet(library, wanted, *changes[0].sheet).sheet.name}."]
        else:
            told = [f"Restored. To undo that, restore {library.backups.restore(wanted).id}."]
    console.say(*told or ["Nothing would change."])


def _the_sheet(changes: tuple[BackupChange, ...], name: str) -> BackupChange:
    found = [each for each in changes if each.sheet is not None and name_key(each.name) == name_key(name)]
    if not found:
        raise Refused(f"That backup has no sheet called {quoted(name)} that differs from the present one.")
    if len(found) > 1:
        raise Refused(f"{quoted(name)} is in {' and '.join(each.kind for each in found)}. Restore it in the window.")
    return found[0]
