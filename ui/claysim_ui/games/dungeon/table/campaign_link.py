"""What a fight's campaign adds at the table: the encounter's notes, and taking back an award on undo."""

from claysim.campaigns.dungeon import awards, campaigns
from claysim_ui.core.context import AppContext
from claysim_ui.games.dungeon.table.stage import TableStage


def link(context: AppContext, stage: TableStage, battle: str) -> None:
    async def show_notes() -> None:
        entry = await context.call(lambda library: campaigns.log_files(library).get(battle))
        stage.show_notes("" if entry is None else entry.notes)

    async def withdraw() -> None:
        if await context.call(lambda library: awards.withdraw(library, battle)):
            context.toast("The fight goes on, so its experience and gold are taken back. A level gained is kept.")

    context.spawn(show_notes(), owner=stage)
    stage.reopened.connect(lambda: context.spawn(withdraw()))
