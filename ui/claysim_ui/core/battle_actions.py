"""Things that several pages do with a battle: copy its log, start a rematch, or play a bout."""

from PySide6.QtGui import QGuiApplication

from claysim.engine.steps import Seat
from claysim.library import Library
from claysim.library.transfer.files import PostFormat, export_battle
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import BattleRoute, TournamentRoute

POST_NAMES = {
    PostFormat.TEXT: "Text",
    PostFormat.MARKDOWN: "Markdown",
    PostFormat.BBCODE: "BBCode",
    PostFormat.HTML: "HTML",
    PostFormat.DISCORD: "Discord",
}
ENDINGS = {"txt": PostFormat.TEXT, "md": PostFormat.MARKDOWN, "bbcode": PostFormat.BBCODE, "html": PostFormat.HTML}


def usual_format(context: AppContext) -> PostFormat:
    return next((kind for kind in PostFormat if kind == context.settings.post_format), PostFormat.BBCODE)


async def copy_battle(context: AppContext, battle: str, kind: PostFormat = PostFormat.TEXT) -> None:
    text = await context.call(lambda library: export_battle(library.battles.open(battle), kind))
    QGuiApplication.clipboard().setText(text)
    context.toast("The log is copied.")


async def rematch(context: AppContext, battle: str) -> None:
    context.go(BattleRoute(await context.call(lambda library: library.battles.rematch(battle).id)))


async def go_to_bout(context: AppContext, tournament: str, number: int | None, *, watch: bool) -> None:
    """Open a bout, or with no number the next that is ready. If none is left, show the tournament."""
    seat = Seat(bot=True) if watch else Seat(own_dice=context.settings.own_dice)

    def begin(library: Library) -> str | None:
        opened = library.tournaments.open(tournament)
        bout = opened.view().next_bout if number is None else opened.bouts()[number]
        return None if bout is None else opened.play(bout.number, seat)

    if (battle := await context.call(begin)) is None:
        context.go(TournamentRoute(tournament))
    else:
        context.go(BattleRoute(battle))
