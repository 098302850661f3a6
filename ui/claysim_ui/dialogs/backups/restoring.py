"""Each kind of restore, with what the window does after it."""

import asyncio
from functools import partial

from claysim.library import Library
from claysim.library.backups import Backup, restoring
from claysim.library.backups.restoring import Remedy
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import RosterRoute
from claysim_ui.kit.times import day_name


def backup_time(backup: Backup) -> str:
    return f"{day_name(backup.when)}, {backup.when.astimezone():%H:%M}"


async def restore_all(context: AppContext, backup: Backup) -> None:
    # Opening again must follow even if the dialog that asked is closed meanwhile.
    await asyncio.shield(_restore_all(context, backup))


async def _restore_all(context: AppContext, backup: Backup) -> None:
    before = await context.call(lambda library: library.backups.restore(backup))

    def offer_undo(new: AppContext) -> None:
        words = f"The library is as it was: {backup_time(backup)}."
        new.toast(words, "Undo", lambda: new.spawn(restore_all(new, before)))

    context.reopening.emit(offer_undo)


async def restore_sheet(context: AppContext, backup: Backup, ruleset: str, sheet: str) -> None:
    await context.call(lambda library: restoring.restore_sheet(library, backup, ruleset, sheet))
    context.go(RosterRoute(ruleset, (sheet,)))


async def restore_files(context: AppContext, remedies: list[Remedy]) -> None:
    await asyncio.shield(_restore_files(context, remedies))


async def _restore_files(context: AppContext, remedies: list[Remedy]) -> None:
    def restore(library: Library) -> None:
        for each in remedies:
            restoring.restore_file(library, each.backup, each.name)
        library.folder.flush()
        library.folder.read_only = not library.folder.save_error  # the pages still hold what was there before

    await context.call(restore)
    if not context.save_status.trouble:
        words = f"Brought back as it was: {backup_time(min(each.backup for each in remedies))}."
        context.reopening.emit(partial(AppContext.toast, text=words))


def remedies_for(library: Library, names: tuple[str, ...]) -> list[Remedy]:
    return [found for name in names if (found := restoring.remedy(library, name)) is not None]
